#include "core/analysis/detect/detectors.h"
#include "core/analysis/series.h"

namespace quotalab::detect {
namespace {

using prose::figure;

/// It waits with all that its allocation allows, within a slot of its fair share.
bool isDecidedByRounding(const Era& era, GroupId group, std::size_t cycle) {
    const GroupResult& row = era[group];
    return era.waits(group, cycle) && row.fairShare[cycle] > negligible &&
           std::abs(era.shortfall(group, cycle)) <= 1 + negligible &&
           row.usage[cycle] >= std::floor(row.allocated[cycle]);
}

std::string roundingCause(const Era& era) {
    if (era.result.rules.remainders == RemainderRule::WholeSlot) {
        return "The whole-slot experiment rounds down at every level of the tree.";
    }
    return era.settings.useSlotWeights
               ? "A group's limit is cut to a whole number, and with NEGOTIATOR_USE_SLOT_WEIGHTS on, the fractions are "
                 "never dealt out."
               : "With NEGOTIATOR_USE_SLOT_WEIGHTS off, spare slots rotate evenly whatever the size of the fractions, "
                 "and fractions that add up to just under a slot are lost.";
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
         "The fair share of " + inSentence({name}) + " is " + era.unit(earned.mean()) + ", but it gets " +
             (got < negligible ? "nothing"
                               : figure(got) + " on average, a loss of " + prose::percent(lost.sum() / earned.sum())) +
             ". " + roundingCause(era),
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
    const std::string& name = era.nameOf(largestOf(losses));
    findings.push_back({FindingKind::StrandedSlots,
                        name,
                        name,
                        stranded.mean(),
                        "Of " + era.unit(pool) + ", " + figure(stranded.mean()) +
                            (figure(stranded.mean()) == "1" ? " stays" : " stay") +
                            " idle while jobs wait, and no group loses more by it than " + inSentence({name}) + ". " +
                            roundingCause(era),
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
