#include "core/explanation/refusals.h"

#include "core/explanation/waterfall.h"
#include "core/prose/prose.h"

#include <algorithm>

namespace quotalab {
namespace {

enum class Holdup { NoMachine, ConcurrencyLimit, Ceiling, GroupLimit, Allowance, Scattered, NoneFits, Taken };

/// The weight of the unclaimed slots that no one was matched to.
double weightLeftOnOffer(const CycleTrace& trace) {
    const std::vector<bool> taken = slotsMatchedIn(trace);
    double weight = 0;
    for (std::size_t index = 0; index < taken.size(); ++index) {
        const TracedSlot& slot = trace.slotsBefore[index];
        weight += slot.visible && !slot.holder.valid() && !taken[index] && slot.cpus > 0 ? slot.weight : 0;
    }
    return weight;
}

Holdup holdupOf(const WaitingBatch& batch, bool atLimit, bool offersLeft) {
    if (!batch.fitsAMachine) {
        return Holdup::NoMachine;
    }
    if (batch.refusal == Refusal::ConcurrencyLimit || batch.refusal == Refusal::Ceiling) {
        return batch.refusal == Refusal::Ceiling ? Holdup::Ceiling : Holdup::ConcurrencyLimit;
    }
    if (atLimit) {
        return Holdup::GroupLimit;
    }
    if (batch.coresAreScattered) {
        return Holdup::Scattered;
    }
    if (batch.refusal == Refusal::SubmitterLimit || (!batch.refusal && offersLeft)) {
        return Holdup::Allowance;
    }
    return offersLeft ? Holdup::NoneFits : Holdup::Taken;
}

/// The other groups with some of this amount, the most first.
std::vector<std::string> othersBy(const CycleTrace& trace, GroupId group, const Table<GroupId, double>& amounts) {
    std::vector<GroupId> others;
    for (const GroupId other : trace.tree.ids()) {
        if (other != group && amounts[other] > 0) {
            others.push_back(other);
        }
    }
    std::ranges::stable_sort(others, std::greater(), [&](GroupId other) { return amounts[other]; });
    std::vector<std::string> names;
    std::ranges::transform(others, std::back_inserter(names),
                           [&](GroupId other) { return trace.tree[other].settings.name; });
    return names;
}

std::string whoHasTheSlots(const CycleTrace& trace, GroupId group) {
    Table<GroupId, double> matched(trace.tree.size());
    for (const TracedMatch& match : trace.matches) {
        matched[match.group] += match.cost;
    }
    if (const auto winners = othersBy(trace, group, matched); !winners.empty()) {
        return " The other matches of this cycle went to " + prose::groups(winners) + ".";
    }
    const auto holders = othersBy(trace, group, trace.negotiation.heldBefore);
    return holders.empty() ? ""
                           : " Slots that were matched earlier stay with " + prose::groups(holders) +
                                 " until those claims end (CLAIM_WORKLIFE).";
}

std::string causeOf(Holdup holdup, const CycleTrace& trace, GroupId group) {
    switch (holdup) {
    case Holdup::NoMachine:
        return "no machine in the pool would take such a job, even when empty (Requirements, START).";
    case Holdup::ConcurrencyLimit:
        return "a concurrency limit is used up (ConcurrencyLimits).";
    case Holdup::Ceiling:
        return "the submitter is at its ceiling (condor_userprio -setceil).";
    case Holdup::GroupLimit:
        return bestRoundOf(trace, group).standings[group].allocated > 0 ? "the group is at its limit."
                                                                        : "the group is allocated nothing.";
    case Holdup::Allowance:
        return "too little is left of the submitter's share for another slot.";
    case Holdup::Scattered:
        return "the free cores are scattered: there are enough for a job, but not on any one machine.";
    case Holdup::NoneFits:
        return "no free slot fits, although " + prose::Unit(trace.settings)(weightLeftOnOffer(trace)) +
               " stayed unclaimed." + whoHasTheSlots(trace, group);
    case Holdup::Taken:
        break;
    }
    return "no slot was left." + whoHasTheSlots(trace, group);
}

} // namespace

bool reachedItsLimit(const CycleTrace& trace, GroupId group) {
    if (!trace.tree.hasGroups()) {
        return false;
    }
    const Standing& best = bestRoundOf(trace, group).standings[group];
    return best.allocated <= 0 ||
           trace.negotiation.heldBefore[group] + tallyMatches(trace, group).inOwnTurns >= best.limit.whole - negligible;
}

std::vector<std::string> refusalSentences(const CycleTrace& trace, GroupId group) {
    const bool atLimit = reachedItsLimit(trace, group);
    const bool offersLeft = weightLeftOnOffer(trace) > 0;
    std::map<Holdup, double> jobs;
    for (const WaitingBatch& batch : trace.groups[group].waiting) {
        jobs[holdupOf(batch, atLimit, offersLeft)] += static_cast<double>(batch.jobs);
    }
    std::vector<std::string> sentences;
    sentences.reserve(jobs.size());
    for (const auto& [holdup, count] : jobs) {
        sentences.push_back(prose::figure(count) + (count == 1 ? " job waits" : " jobs wait") + " because " +
                            causeOf(holdup, trace, group));
    }
    return sentences;
}

} // namespace quotalab
