#include "core/analysis/detect/detectors.h"
#include "core/analysis/series.h"

#include <algorithm>
#include <cmath>

namespace quotalab::detect {
namespace {

/// In each cycle of the run; 0 outside the era.
Series totalAllocations(const Era& era) {
    Series totals(era.span.last + 1);
    for (const GroupId group : era.tree.ids()) {
        for (const std::size_t cycle : era.cycles()) {
            totals[cycle] += era[group].allocated[cycle];
        }
    }
    return totals;
}

/// The cycles in which groups that already had their fair share were given more.
std::vector<bool> cyclesOfOvertaking(const Era& era) {
    std::vector<bool> overtaken(era.span.last + 1);
    for (const GroupId group : era.tree.ids()) {
        for (const std::size_t cycle : era.cycles()) {
            if (era[group].matches[cycle] > 0 && era.shortfall(group, cycle) <= -1) {
                overtaken[cycle] = true;
            }
        }
    }
    return overtaken;
}

/// What it lacks, if it starves in a full pool for most of the time that it waits.
std::optional<Tally> starvationOf(const Era& era, GroupId group, const Series& allocations,
                                  const std::vector<bool>& overtaken) {
    Tally lacking;
    std::size_t passedOver = 0;
    for (const std::size_t cycle : era.cycles()) {
        const double pool = era.result.poolSize[cycle];
        if (era.waits(group, cycle) && era.result.idle[cycle] < 1 && allocations[cycle] > (1 + mattersToPool) * pool &&
            era.shortfall(group, cycle) >= std::max(1.0, era[group].fairShare[cycle] / 2)) {
            lacking.add(cycle, era.shortfall(group, cycle));
            passedOver += overtaken[cycle] ? 1 : 0;
        }
    }
    const bool lasts = era.lasts(passedOver, 3) && 2 * lacking.count() >= era.waitingCycles(group);
    return lasts ? std::optional(lacking) : std::nullopt;
}

} // namespace

void oversubscribedStarvation(const Era& era, std::vector<Finding>& findings) {
    if (!era.settings.allowOversubscription) {
        return;
    }
    const Series allocations = totalAllocations(era);
    const std::vector<bool> overtaken = cyclesOfOvertaking(era);
    std::vector<std::pair<GroupId, Tally>> starved;
    for (const GroupId group : era.tree.ids()) {
        const bool isExplained = std::ranges::any_of(findings, [&](const Finding& finding) {
            return finding.group == era.nameOf(group) &&
                   (finding.kind == FindingKind::MulticoreStarvation || finding.kind == FindingKind::OverlapStarvation);
        });
        if (const auto lacking = isExplained ? std::nullopt : starvationOf(era, group, allocations, overtaken)) {
            starved.emplace_back(group, *lacking);
        }
    }
    if (starved.empty()) {
        return;
    }
    std::ranges::stable_sort(starved, std::greater(), [](const auto& each) { return each.second.sum(); });
    const auto& [worst, lacking] = starved.front();
    std::vector<std::string> others;
    for (const auto& [group, tally] : starved | std::views::drop(1)) {
        others.push_back(era.nameOf(group));
    }
    const CycleSpan span = lacking.span();
    const std::string& name = era.nameOf(worst);
    findings.push_back(
        {FindingKind::OversubscribedStarvation,
         name,
         name,
         lacking.mean(),
         prose::capitalised(prose::group(name)) + " got " + prose::figure(meanOver(era[worst].usage, span)) +
             " of a fair share of " + era.unit(meanOver(era[worst].fairShare, span)) + ". The groups were allocated " +
             prose::figure(std::round(meanOver(allocations, span))) + " in a pool of " +
             prose::figure(meanOver(era.result.poolSize, span)) +
             ", so it was full before those served last had their turn. Quotas may add up to more than the pool, and "
             "a parent's counts on top of its subgroups' (NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION)." +
             (others.empty() ? "" : " The same goes for " + prose::groups(others) + "."),
         {EvidencePlot::Timeline, span}});
}

} // namespace quotalab::detect
