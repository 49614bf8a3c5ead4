#include "core/analysis/refusals.h"

#include "core/analysis/prose.h"
#include "core/analysis/waterfall.h"

#include <algorithm>

namespace quotalab {
namespace {

enum class Holdup { NoMachine, ConcurrencyLimit, Ceiling, GroupLimit, Allowance, Scattered, Taken };

bool reachedItsLimit(const CycleTrace& trace, GroupId group) {
    if (!trace.tree.hasGroups()) {
        return false;
    }
    const Standing& best = bestRoundOf(trace, group).standings[group];
    return best.allocated <= 0 ||
           trace.negotiation.heldBefore[group] + tallyMatches(trace, group).inOwnTurns >= best.limit.whole - negligible;
}

Holdup holdupOf(const WaitingBatch& batch, bool atLimit) {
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
    return batch.refusal == Refusal::Allowance ? Holdup::Allowance : Holdup::Taken;
}

std::string takenBy(const CycleTrace& trace, GroupId group) {
    std::vector<std::pair<double, std::string>> rivals;
    Table<GroupId, double> matched(trace.tree.size());
    for (const TracedMatch& match : trace.matches) {
        matched[match.group] += match.cost;
    }
    for (const GroupId rival : trace.tree.ids()) {
        if (rival != group && matched[rival] > 0) {
            rivals.emplace_back(-matched[rival], prose::name(trace.tree[rival].settings.name));
        }
    }
    std::ranges::sort(rivals);
    std::vector<std::string> names;
    std::ranges::transform(rivals, std::back_inserter(names), &std::pair<double, std::string>::second);
    return "no slot that fits was left. " + (names.empty()
                                                 ? "Claims from earlier cycles keep theirs (CLAIM_WORKLIFE)."
                                                 : "The cycle's other matches went to " + prose::listed(names) + ".");
}

std::string causeOf(Holdup holdup, const CycleTrace& trace, GroupId group) {
    switch (holdup) {
    case Holdup::NoMachine:
        return "no machine in the pool matches, even when empty (Requirements, START).";
    case Holdup::ConcurrencyLimit:
        return "a concurrency limit is used up (ConcurrencyLimits).";
    case Holdup::Ceiling:
        return "the submitter is at its ceiling (condor_userprio -setceil).";
    case Holdup::GroupLimit:
        return bestRoundOf(trace, group).standings[group].allocated > 0 ? "the group is at its limit."
                                                                        : "the group is allocated nothing.";
    case Holdup::Allowance:
        return "the free slots that fit weigh more than is left of the submitter's share.";
    case Holdup::Scattered:
        return "enough cores are free, but not on any one machine.";
    case Holdup::Taken:
        break;
    }
    return takenBy(trace, group);
}

} // namespace

std::vector<std::string> refusalSentences(const CycleTrace& trace, GroupId group) {
    const bool atLimit = reachedItsLimit(trace, group);
    std::map<Holdup, double> jobs;
    for (const WaitingBatch& batch : trace.groups[group].waiting) {
        jobs[holdupOf(batch, atLimit)] += static_cast<double>(batch.jobs);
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
