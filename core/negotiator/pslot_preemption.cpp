#include "core/negotiator/pslot_preemption.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Adds the dynamic slots to their parent, those with the lowest CurrentRank first, until the request matches.
std::optional<PslotPreemption> makeRoom(Cycle& cycle, RequestId request, SlotId parent, std::vector<SlotId>& parts,
                                        bool byPriority) {
    Matcher& matcher = cycle.matcher;
    const SlotAds& ads = cycle.slotAds;
    PslotPreemption found{parent, ads.adOf(parent)};
    if (matcher.matches(request, found.ad)) {
        return std::nullopt;
    }
    const double newRank = matcher.slotRank(request, found.ad).value_or(0);
    const auto rankOf = [&](SlotId part) { return ads.classOf(part).sample.claim.currentRank; };
    if (!std::ranges::is_sorted(parts, {}, rankOf)) {
        std::ranges::stable_sort(parts, {}, rankOf);
    }
    for (const SlotId part : parts) {
        const Slot& sample = ads.classOf(part).sample;
        if (rankOf(part) > newRank) {
            break;
        }
        if (rankOf(part) == newRank) {
            if (!byPriority || matcher.catalogue().incumbentOf(sample) == matcher.catalogue().submitterOf(request) ||
                !matcher.allowsPreemption(request, ads.adOf(part))) {
                continue;
            }
            found.kind = OfferKind::PreemptByPriority;
        }
        found.victims.push_back(part);
        found.ad.resources += sample.resources;
        if (matcher.matches(request, found.ad)) {
            found.ad.hasVictimsAdded = true;
            return found;
        }
    }
    return std::nullopt;
}

bool mayPreemptByRank(const Cycle& cycle) {
    const auto isOutranked = [&](OfferClassId id) {
        const Slot& sample = cycle.slotAds[id].sample;
        return cycle.plan.machineOf(sample).constantRank > sample.claim.currentRank;
    };
    return !cycle.slotAds.classes(true, false).empty() ||
           std::ranges::any_of(cycle.slotAds.classes(true, true), isOutranked);
}

} // namespace

std::vector<PslotPreemption> findPslotPreemptions(Cycle& cycle, RequestId request, bool rankOnly) {
    // Here, unlike for a single slot, no PREEMPTION_REQUIREMENTS means no preemption.
    const bool byPriority = !rankOnly && cycle.plan.mayPreemptByPriority &&
                            cycle.plan.settings.preemptionRequirements && cycle.matcher.allowsPreemptionAtAll(request);
    std::vector<PslotPreemption> all;
    if (!byPriority && !mayPreemptByRank(cycle)) {
        return all;
    }
    const std::map<PoolPosition, SlotId>& inPoolOrder = cycle.slotAds.partsOfMachines();
    std::vector<SlotId> parts;
    for (auto next = inPoolOrder.begin(); next != inPoolOrder.end();) {
        const auto [machine, parent] = *next++;
        parts.clear();
        for (; next != inPoolOrder.end() && next->first.machineClass == machine.machineClass &&
               next->first.machine == machine.machine;
             ++next) {
            if (cycle.slotAds.isOnOffer(next->second) && !cycle.spentVictims.contains(next->second)) {
                parts.push_back(next->second);
            }
        }
        cycle.matcher.meter().tick(1 + std::ssize(parts) / 8);
        if (machine.dynamic != 0 || parts.empty() || !cycle.slotAds.isOnOffer(parent)) {
            continue;
        }
        if (std::optional<PslotPreemption> found = makeRoom(cycle, request, parent, parts, byPriority)) {
            cycle.spentVictims.insert(found->victims.begin(), found->victims.end());
            all.push_back(std::move(*found));
        }
    }
    return all;
}

} // namespace quotalab
