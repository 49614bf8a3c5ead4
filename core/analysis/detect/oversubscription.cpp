#include "core/analysis/detect/detectors.h"
#include "core/analysis/series.h"

#include <algorithm>
#include <cmath>

namespace quotalab::detect {
namespace {

/// In each cycle, how far beyond their fair shares those groups end up that are given new matches.
Series overtakingIn(const Era& era) {
    Series excess(era.span.last + 1);
    for (const GroupId group : era.tree.ids()) {
        for (const std::size_t cycle : era.cycles()) {
            excess[cycle] += era[group].matches[cycle] > 0 ? std::max(0.0, -era.shortfall(group, cycle)) : 0;
        }
    }
    return excess;
}

/// What it lacks, if it starves in a full pool for most of the time that it waits.
std::optional<Tally> starvationOf(const Era& era, GroupId group, const Series& allocations, const Series& overtaking) {
    Tally lacking;
    double passedOver = 0;
    for (const std::size_t cycle : era.cycles()) {
        const double pool = era.result.poolSize[cycle];
        if (era.waits(group, cycle) && era.result.idle[cycle] < 1 && allocations[cycle] > (1 + mattersToPool) * pool &&
            era.shortfall(group, cycle) >= std::max(1.0, (1 - wellBelow) * era[group].fairShare[cycle])) {
            lacking.add(cycle, era.shortfall(group, cycle));
            passedOver = std::max(passedOver, overtaking[cycle]);
        }
    }
    const bool lasts = era.lasts(lacking.count(), 3) && 2 * lacking.count() >= era.waitingCycles(group);
    return lasts && passedOver >= lacking.mean() / 2 ? std::optional(lacking) : std::nullopt;
}

} // namespace

void oversubscribedStarvation(const Era& era, std::vector<Finding>& findings) {
    if (!era.settings.negotiator.allowOversubscription) {
        return;
    }
    const Series allocations = seriesOf(era.result, 0, &GroupResult::allocated, Extent::Subtree);
    const Series overtaking = overtakingIn(era);
    std::vector<std::pair<GroupId, Tally>> starved;
    for (const GroupId group : era.tree.ids()) {
        const bool isExplained = std::ranges::any_of(findings, [&](const Finding& finding) {
            return finding.group == era.nameOf(group) &&
                   (finding.kind == FindingKind::MulticoreStarvation ||
                    finding.kind == FindingKind::OverlapStarvation || finding.kind == FindingKind::SlowReclaim);
        });
        if (const auto lacking = isExplained ? std::nullopt : starvationOf(era, group, allocations, overtaking)) {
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
