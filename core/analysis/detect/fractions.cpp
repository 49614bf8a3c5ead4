#include "core/analysis/detect/detectors.h"
#include "core/analysis/series.h"

#include <algorithm>
#include <cmath>

namespace quotalab::detect {
namespace {

using prose::figure;

/// It waits with all that its allocation allows, and is as near to its fair share as rounding explains.
bool isDecidedByRounding(const Era& era, GroupId group, std::size_t cycle) {
    const GroupResult& row = era[group];
    // The whole-slot experiment rounds once at each level.
    const auto roundings =
        era.result.rules.remainders == RemainderRule::WholeSlot ? 1 + std::ranges::count(era.nameOf(group), '.') : 1;
    return era.waits(group, cycle) && row.fairShare[cycle] > negligible &&
           std::abs(era.shortfall(group, cycle)) <= static_cast<double>(roundings) * era.grainOf(group) + negligible &&
           row.usage[cycle] + era.grainOf(group) - 1 >= std::floor(row.allocated[cycle]);
}

std::string roundingCause(const Era& era, GroupId group) {
    if (const double grain = era.grainOf(group); grain > 1) {
        return "Its slots come in steps of " + era.unit(grain) +
               ", and one is matched only if all of it fits within the group's share. Nobody gets what is left over.";
    }
    switch (era.result.rules.remainders) {
    case RemainderRule::WholeSlot:
        return "The whole-slot experiment rounds down at every level of the tree, so a deep group is rounded often.";
    case RemainderRule::Carry:
        return "The carry experiment did not make up for the rounding within this run.";
    case RemainderRule::HTCondor:
        break;
    }
    return std::string("In every cycle HTCondor rounds each group's share down to a whole number. ") +
           (era.settings.negotiator.useSlotWeights
                ? "With slot weights on, nobody gets the fractions (NEGOTIATOR_USE_SLOT_WEIGHTS)."
                : "The spare slots rotate evenly among the groups that accept surplus, whatever each one lost, and "
                  "fractions that add up to just under a slot go to nobody.");
}

void remainderStarvation(const Era& era, GroupId group, std::vector<Finding>& findings) {
    Tally lost;
    Tally earned;
    for (const std::size_t cycle : era.cycles()) {
        if (isDecidedByRounding(era, group, cycle)) {
            lost.add(cycle, era.shortfall(group, cycle));
            earned.add(cycle, era[group].fairShare[cycle]);
        }
    }
    const bool steady = 2 * lost.count() >= era.waitingCycles(group) && lost.sum() > 1;
    // Ungrouped users with less than a slot have a finding of their own.
    if (!steady || lost.sum() < mattersToGroup * earned.sum() || (group == GroupTree::root && earned.mean() < 1)) {
        return;
    }
    const std::string& name = era.nameOf(group);
    const double got = earned.mean() - lost.mean();
    findings.push_back(
        {FindingKind::RemainderStarvation,
         name,
         name,
         lost.mean(),
         prose::capitalised(prose::group(name)) + " earned a fair share of " + era.unit(earned.mean()) + " but got " +
             (got < negligible ? "nothing"
                               : figure(got) + " on average, a loss of " + prose::percent(lost.sum() / earned.sum())) +
             ". " + roundingCause(era, group),
         {EvidencePlot::Fairness, lost.span()}});
}

void strandedSlots(const Era& era, std::vector<Finding>& findings) {
    Tally stranded;
    Table<GroupId, double> losses(era.tree.size());
    for (const std::size_t cycle : era.cycles()) {
        double fractions = 0;
        for (const GroupId group : era.tree.ids()) {
            if (isDecidedByRounding(era, group, cycle)) {
                fractions += std::max(0.0, era.shortfall(group, cycle));
                losses[group] += era.shortfall(group, cycle);
            }
        }
        if (const double idle = std::min(era.result.idle[cycle], std::round(fractions)); idle >= 1) {
            stranded.add(cycle, idle);
        }
    }
    const double pool = meanOver(era.result.poolSize, stranded.span());
    if (4 * stranded.count() < era.span.size() || stranded.mean() < mattersToPool * pool) {
        return;
    }
    const GroupId loser = largestOf(losses);
    const std::string& name = era.nameOf(loser);
    findings.push_back({FindingKind::StrandedSlots,
                        name,
                        name,
                        stranded.mean(),
                        "Jobs waited while " + figure(stranded.mean()) + " of the pool's " + era.unit(pool) +
                            " stayed idle. No one lost more by it than " + prose::group(name) + ". " +
                            roundingCause(era, loser),
                        {EvidencePlot::Timeline, stranded.span()}});
}

} // namespace

void lostFractions(const Era& era, std::vector<Finding>& findings) {
    if (!era.tree.hasGroups()) {
        return;
    }
    for (const GroupId group : era.tree.ids()) {
        remainderStarvation(era, group, findings);
    }
    strandedSlots(era, findings);
}

} // namespace quotalab::detect
