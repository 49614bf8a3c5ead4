#include "core/analysis/series.h"
#include "core/findings/detectors.h"

#include <algorithm>
#include <cmath>

namespace quotalab::detect {
namespace {

using prose::figure;

/// Whether the group has idle jobs, uses all of its allocation, and misses its fair share only by rounding.
bool isDecidedByRounding(const ConfigPeriod& period, GroupId group, std::size_t cycle) {
    const GroupResult& row = period[group];
    // The whole-slot experiment rounds once at each level.
    const auto roundings = period.result.rules.remainders == RemainderRule::WholeSlot
                               ? 1 + std::ranges::count(period.nameOf(group), '.')
                               : 1;
    return period.waits(group, cycle) && row.fairShare[cycle] > negligible &&
           std::abs(period.shortfall(group, cycle)) <=
               static_cast<double>(roundings) * period.grainOf(group) + negligible &&
           row.usage[cycle] + period.grainOf(group) - 1 >= std::floor(row.allocated[cycle]);
}

std::string roundingCause(const ConfigPeriod& period, GroupId group) {
    if (const double grain = period.grainOf(group); grain > 1) {
        return "Its slots come in steps of " + period.unit(grain) +
               ", and one is matched only if all of it fits within the group's share. Nobody gets what is left over.";
    }
    switch (period.result.rules.remainders) {
    case RemainderRule::WholeSlot:
        return "The whole-slot experiment rounds down at every level of the tree, so a deep group is rounded often.";
    case RemainderRule::Carry:
        return "The carry experiment did not make up for the rounding within this run.";
    case RemainderRule::HTCondor:
        break;
    }
    return std::string("In every cycle HTCondor rounds each group's share down to a whole number. ") +
           (period.settings.negotiator.useSlotWeights
                ? "With slot weights on, nobody gets the fractions (NEGOTIATOR_USE_SLOT_WEIGHTS)."
                : "The spare slots rotate evenly among the groups that accept surplus, whatever each one lost, and "
                  "fractions that add up to just under a slot go to nobody.");
}

void remainderStarvation(const ConfigPeriod& period, GroupId group, std::vector<Finding>& findings) {
    Tally lost;
    Tally earned;
    for (const std::size_t cycle : period.cycles()) {
        if (isDecidedByRounding(period, group, cycle)) {
            lost.add(cycle, period.shortfall(group, cycle));
            earned.add(cycle, period[group].fairShare[cycle]);
        }
    }
    const bool steady = 2 * lost.count() >= period.waitingCycles(group) && lost.sum() > 1;
    // Ungrouped users with less than a slot have a finding of their own.
    if (!steady || lost.sum() < mattersToGroup * earned.sum() || (group == GroupTree::root && earned.mean() < 1)) {
        return;
    }
    const std::string& name = period.nameOf(group);
    const double got = earned.mean() - lost.mean();
    findings.push_back(
        {FindingKind::RemainderStarvation,
         name,
         name,
         lost.mean(),
         prose::capitalised(prose::group(name)) + " earned a fair share of " + period.unit(earned.mean()) +
             " but got " +
             (got < negligible ? "nothing"
                               : figure(got) + " on average, a loss of " + prose::percent(lost.sum() / earned.sum())) +
             ". " + roundingCause(period, group),
         {EvidencePlot::Fairness, lost.span()}});
}

void strandedSlots(const ConfigPeriod& period, std::vector<Finding>& findings) {
    Tally stranded;
    Table<GroupId, double> losses(period.tree.size());
    for (const std::size_t cycle : period.cycles()) {
        period.stopIfCancelled();
        double fractions = 0;
        for (const GroupId group : period.tree.ids()) {
            if (isDecidedByRounding(period, group, cycle)) {
                fractions += std::max(0.0, period.shortfall(group, cycle));
                losses[group] += period.shortfall(group, cycle);
            }
        }
        if (const double idle = std::min(period.result.idle[cycle], std::round(fractions)); idle >= 1) {
            stranded.add(cycle, idle);
        }
    }
    const double pool = meanOver(period.result.poolSize, stranded.span());
    if (4 * stranded.count() < period.span.size() || stranded.mean() < mattersToPool * pool) {
        return;
    }
    const GroupId loser = largestOf(losses);
    const std::string& name = period.nameOf(loser);
    findings.push_back({FindingKind::StrandedSlots,
                        name,
                        name,
                        stranded.mean(),
                        "Jobs waited while " + figure(stranded.mean()) + " of the pool's " + period.unit(pool) +
                            " stayed idle. No one lost more by it than " + prose::group(name) + ". " +
                            roundingCause(period, loser),
                        {EvidencePlot::Timeline, stranded.span()}});
}

} // namespace

void lostFractions(const ConfigPeriod& period, std::vector<Finding>& findings) {
    if (!period.tree.hasGroups()) {
        return;
    }
    for (const GroupId group : period.tree.ids()) {
        period.stopIfCancelled();
        remainderStarvation(period, group, findings);
    }
    strandedSlots(period, findings);
}

} // namespace quotalab::detect
