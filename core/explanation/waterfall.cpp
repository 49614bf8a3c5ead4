#include "core/explanation/waterfall.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace quotalab {
namespace {

struct StepWords {
    std::string_view code;
    std::string_view label;
};

/// In the order of StepKind.
constexpr std::array<StepWords, 22> stepWords{{
    {"configured", "Configured quota"},
    {"static-siblings", "Taken by static siblings"},
    {"rescaled", "Rescaled"},
    {"subgroups", "Handed to subgroups"},
    {"unused", "Not needed"},
    {"surplus", "Surplus received"},
    {"remainder", "Rounded to whole slots"},
    {"later-rounds", "Passed on by others"},
    {"capped", "Capped by a quota"},
    {"fraction-cut", "Fraction cut off"},
    {"unmatched", "Not matched"},
    {"kept", "Kept from before"},
    {"overshoot", "Matched past the limit"},
    {"autoregroup", "Left over (autoregroup)"},
    {"preempted", "Preempted"},
    {"awaits-retirement", "Waiting for retirement"},
    {"stale-claims", "Claims with no job"},
    {"leftovers", "Filled in by the schedd"},
    {"charged-whole", "Charged but not taken"},
    {"reweighed", "Weighed differently"},
    {"charged-to-old-group", "Charged to its old group"},
    {"other-negotiators", "From other negotiators"},
}};
static_assert(stepWords.size() == static_cast<std::size_t>(StepKind::OtherNegotiators) + 1 &&
              !stepWords.back().code.empty());

class Waterfall {
public:
    double level() const { return m_steps.empty() ? 0 : m_steps.back().total; }

    void moveTo(StepKind kind, double total) {
        if (m_steps.empty() || std::abs(total - level()) > negligible * 10) {
            m_steps.push_back({kind, total - level(), total});
        }
    }
    void add(StepKind kind, double change) { moveTo(kind, level() + change); }
    void lowerTo(StepKind kind, double most) { moveTo(kind, std::min(level(), most)); }
    void raiseTo(StepKind kind, double least) { moveTo(kind, std::max(level(), least)); }

    std::vector<Step> take() { return std::move(m_steps); }

private:
    std::vector<Step> m_steps;
};

void addQuotaSteps(const CycleTrace& trace, GroupId group, Waterfall& fall) {
    const auto& quotas = trace.negotiation.quotas;
    const GroupSettings& settings = trace.tree[group].settings;
    if (group == GroupTree::root) {
        fall.moveTo(StepKind::Configured, trace.poolSize);
    } else if (settings.quotaKind == QuotaKind::Static) {
        fall.moveTo(StepKind::Configured, settings.quota);
    } else {
        const GroupQuota& parent = quotas[trace.tree[group].parent];
        fall.moveTo(StepKind::Configured, settings.quota * parent.subtree);
        fall.moveTo(StepKind::StaticSiblings, settings.quota * parent.forDynamic);
    }
    fall.moveTo(StepKind::Rescaled, quotas[group].subtree);
    fall.moveTo(StepKind::Subgroups, quotas[group].own);
}

void addAllocationSteps(const CycleTrace& trace, GroupId group, Waterfall& fall) {
    const Standing& first = trace.negotiation.rounds.front().standings[group];
    const Standing& best = bestRoundOf(trace, group).standings[group];
    fall.lowerTo(StepKind::Unused, first.request);
    // Oversubscription can allocate more than the pool has. Surplus beyond that is only on paper, so it is no step.
    const double most = std::max(fall.level(), trace.poolSize);
    fall.raiseTo(StepKind::Surplus, std::min(first.exact, most));
    fall.moveTo(StepKind::Remainder, std::min(first.allocated, most));
    fall.moveTo(StepKind::LaterRounds, std::min(best.allocated, most));
    // With autoregroup, the root's limit is the pool's size, whatever it was allocated.
    if (best.limit.cappedBy.valid() || (best.limit.capped > 0 && best.limit.whole <= fall.level() - 1)) {
        fall.lowerTo(StepKind::Capped, best.limit.capped);
    }
    if (best.limit.capped > 0) {
        fall.lowerTo(StepKind::FractionCut, best.limit.whole);
    }
}

void addMatchSteps(const CycleTrace& trace, GroupId group, Waterfall& fall) {
    const double held = trace.negotiation.heldBefore[group];
    const MatchTally tally = tallyMatches(trace, group);
    const TracedGroup& traced = trace.groups[group];
    fall.lowerTo(trace.tree.hasGroups() || !traced.waiting.empty() ? StepKind::Unmatched : StepKind::Unused,
                 held + tally.inOwnTurns);
    fall.raiseTo(StepKind::Kept, held);
    fall.raiseTo(StepKind::Overshoot, held + tally.inOwnTurns);
    fall.add(StepKind::Autoregroup, tally.regrouped);

    std::vector<bool> taken(trace.slotsBefore.size());
    double awaited = 0;
    for (const TracedMatch& match : trace.matches) {
        taken[match.slot] = !match.awaitsRetirement;
        awaited += match.awaitsRetirement && match.group == group ? match.cost : 0;
        std::ranges::for_each(match.victims, [&](std::size_t victim) { taken[victim] = true; });
    }
    double preempted = 0;
    double jobless = 0;
    for (std::size_t index = 0; index < taken.size(); ++index) {
        if (const TracedSlot& slot = trace.slotsBefore[index]; slot.holder == group && slot.visible) {
            preempted += taken[index] ? slot.weight : 0;
            jobless += !taken[index] && !slot.running ? slot.weight : 0;
        }
    }
    // A slot may weigh more now than the accountant charged for it.
    fall.lowerTo(StepKind::Preempted, std::max(0.0, fall.level() - preempted));
    fall.lowerTo(StepKind::AwaitsRetirement, std::max(0.0, fall.level() - awaited));
    fall.lowerTo(StepKind::StaleClaims, std::max(0.0, fall.level() - jobless));

    const double own = traced.usage - traced.fromOtherNegotiators;
    const StepKind otherwise = trace.groupsHaveChanged ? StepKind::ChargedToOldGroup : StepKind::Reweighed;
    const StepKind more = trace.settings.schedd.claimPartitionableLeftovers ? StepKind::Leftovers : otherwise;
    const StepKind carving = own > fall.level() ? more : StepKind::ChargedWhole;
    fall.moveTo(tally.onPartitionable ? carving : otherwise, std::max(0.0, own));
    fall.moveTo(StepKind::OtherNegotiators, traced.usage);
}

} // namespace

std::string_view labelOf(StepKind kind) {
    return stepWords.at(static_cast<std::size_t>(kind)).label;
}

std::string_view codeOf(StepKind kind) {
    return stepWords.at(static_cast<std::size_t>(kind)).code;
}

MatchTally tallyMatches(const CycleTrace& trace, GroupId group) {
    MatchTally tally;
    for (const TurnTrace& turn : trace.negotiation.turns) {
        for (std::size_t index = turn.firstMatch; index < turn.firstMatch + turn.matchCount; ++index) {
            if (const TracedMatch& match = trace.matches[index]; match.group == group) {
                ++tally.count;
                (turn.autoregroup ? tally.regrouped : tally.inOwnTurns) += match.cost;
                tally.onPartitionable |= trace.slotsBefore[match.slot].partitionable;
            }
        }
    }
    return tally;
}

const RoundTrace& bestRoundOf(const CycleTrace& trace, GroupId group) {
    const RoundTrace* best = &trace.negotiation.rounds.front();
    for (const RoundTrace& round : trace.negotiation.rounds) {
        const Standing& standing = round.standings[group];
        if (standing.allocated > std::max(standing.held, best->standings[group].allocated)) {
            best = &round;
        }
    }
    return *best;
}

std::vector<Step> waterfallOf(const CycleTrace& trace, GroupId group) {
    Waterfall fall;
    if (trace.tree.hasGroups()) {
        addQuotaSteps(trace, group, fall);
        addAllocationSteps(trace, group, fall);
    } else {
        fall.moveTo(StepKind::Configured, trace.poolSize);
    }
    addMatchSteps(trace, group, fall);
    return fall.take();
}

} // namespace quotalab
