#include "core/explanation/refusals.h"

#include "core/analysis/cause_words.h"
#include "core/explanation/waterfall.h"
#include "core/prose/prose.h"

#include <algorithm>

namespace quotalab {
namespace {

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

std::string partsOf(const Split& split, const CycleTrace& trace) {
    std::vector<Split::Part> parts(split.begin(), split.end());
    std::ranges::stable_sort(parts, std::greater(), &Split::Part::amount);
    std::vector<std::string> words;
    for (const auto [cause, amount] : parts) {
        if (amount >= split.total() / 20) {
            words.push_back(prose::figure(amount) + " for " + labelOf(cause, trace.resources));
        }
    }
    return prose::listed(words);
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

std::string holdupSentence(const CycleTrace& trace, GroupId group, const WaitingBatch& batch) {
    switch (kindOf(batch.holdup)) {
    case CauseKind::Unmatchable:
        return "no machine in the pool would take such a job, even when empty (Requirements, START).";
    case CauseKind::NoSurplus:
        if (trace.tree.hasGroups()) {
            return bestRoundOf(trace, group).standings[group].allocated > 0 ? "the group is at its limit."
                                                                            : "the group is allocated nothing.";
        }
        [[fallthrough]];
    case CauseKind::RunningJobs:
        return "no slot was left." + whoHasTheSlots(trace, group);
    case CauseKind::Rounding:
        return "too little is left of the submitter's share for another slot.";
    case CauseKind::Fragmentation:
        return "the free cores are scattered: no one machine has enough for a job." + whoHasTheSlots(trace, group);
    case CauseKind::NoJobMayRun:
        return "no free slot fits (Requirements, START)." + whoHasTheSlots(trace, group);
    default:
        return "of " + labelOf(batch.holdup, trace.resources) + ". " + explanationOf(batch.holdup, trace.resources);
    }
}

std::vector<std::string> refusalSentences(const CycleTrace& trace, GroupId group) {
    std::map<Cause, WaitingBatch> byHoldup;
    for (const WaitingBatch& batch : trace.groups[group].waiting) {
        byHoldup.try_emplace(batch.holdup, WaitingBatch{.holdup = batch.holdup}).first->second.jobs += batch.jobs;
    }
    std::vector<std::string> sentences;
    sentences.reserve(byHoldup.size());
    for (const auto& [holdup, all] : byHoldup) {
        sentences.push_back(prose::figure(static_cast<double>(all.jobs)) +
                            (all.jobs == 1 ? " job waits" : " jobs wait") + " because " +
                            holdupSentence(trace, group, all));
    }
    const prose::Unit unit(trace.settings);
    const GroupEntry& entry = trace.groups[group].entry;
    constexpr double leastWorthAWord = 0.05;
    if (entry.shortfall.total() >= leastWorthAWord) {
        sentences.push_back("Up to the next cycle the group lacks " + prose::figure(entry.shortfall.total()) +
                            " of the " + unit(entry.due) + " that it is due: " + partsOf(entry.shortfall, trace) + ".");
    }
    if (!byHoldup.empty() && trace.unused.total() >= 1) {
        sentences.push_back("Meanwhile the pool leaves " + unit(trace.unused.total()) +
                            " unused: " + partsOf(trace.unused, trace) + ".");
    }
    return sentences;
}

} // namespace quotalab
