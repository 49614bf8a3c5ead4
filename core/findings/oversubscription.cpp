#include "core/analysis/series.h"
#include "core/findings/detectors.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace quotalab::detect {
namespace {

/// In each cycle, how far beyond their fair shares those groups end up that are given new matches.
Series overtakingIn(const ConfigPeriod& period) {
    Series excess(period.span.last + 1);
    for (const GroupId group : period.tree.ids()) {
        for (const std::size_t cycle : period.cycles()) {
            excess[cycle] += period[group].matches[cycle] > 0 ? std::max(0.0, -period.shortfall(group, cycle)) : 0;
        }
    }
    return excess;
}

/// What it lacks, if it starves in a full pool for most of the time that it waits.
std::optional<Tally> starvationOf(const ConfigPeriod& period, GroupId group, const Series& allocations,
                                  const Series& overtaking) {
    Tally lacking;
    double passedOver = 0;
    for (const std::size_t cycle : period.cycles()) {
        const double pool = period.result.poolSize[cycle];
        if (period.waits(group, cycle) && period.result.idle[cycle] < 1 &&
            allocations[cycle] > (1 + mattersToPool) * pool &&
            period.shortfall(group, cycle) >= std::max(1.0, (1 - wellBelow) * period[group].fairShare[cycle])) {
            lacking.add(cycle, period.shortfall(group, cycle));
            passedOver = std::max(passedOver, overtaking[cycle]);
        }
    }
    const bool lasts = period.lasts(lacking.count(), 3) && 2 * lacking.count() >= period.waitingCycles(group);
    return lasts && passedOver >= lacking.mean() / 2 ? std::optional(lacking) : std::nullopt;
}

} // namespace

void oversubscribedStarvation(const ConfigPeriod& period, std::vector<Finding>& findings) {
    if (!period.settings.negotiator.allowOversubscription) {
        return;
    }
    const Series allocations = seriesOf(period.result, 0, &GroupResult::allocated, Extent::Subtree);
    const Series overtaking = overtakingIn(period);
    std::vector<std::pair<GroupId, Tally>> starved;
    std::set<std::string_view> explained;
    for (const Finding& finding : findings) {
        if (finding.kind == FindingKind::MulticoreStarvation || finding.kind == FindingKind::OverlapStarvation ||
            finding.kind == FindingKind::SlowReclaim) {
            explained.insert(finding.group);
        }
    }
    for (const GroupId group : period.tree.ids()) {
        period.stopIfCancelled();
        const bool isExplained = explained.contains(period.nameOf(group));
        if (const auto lacking = isExplained ? std::nullopt : starvationOf(period, group, allocations, overtaking)) {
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
        others.push_back(period.nameOf(group));
    }
    const CycleSpan span = lacking.span();
    const std::string& name = period.nameOf(worst);
    findings.push_back(
        {FindingKind::OversubscribedStarvation,
         name,
         name,
         lacking.mean(),
         prose::capitalised(prose::group(name)) + " got " + prose::figure(meanOver(period[worst].usage, span)) +
             " of a fair share of " + period.unit(meanOver(period[worst].fairShare, span)) +
             ". The groups were allocated " + prose::figure(std::round(meanOver(allocations, span))) +
             " in a pool of " + prose::figure(meanOver(period.result.poolSize, span)) +
             ", so it was full before those served last had their turn. Quotas may add up to more than the pool, and "
             "a parent's counts on top of its subgroups' (NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION)." +
             (others.empty() ? "" : " The same goes for " + prose::groups(others) + "."),
         {EvidencePlot::Timeline, span}});
}

} // namespace quotalab::detect
