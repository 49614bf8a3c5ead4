#include "core/findings/kinds.h"

#include <array>
#include <cassert>

namespace quotalab {
namespace {

struct FindingWords {
    FindingKind kind;
    std::string_view code;
    std::string_view title;
};

constexpr auto findingWords = [] {
    using enum FindingKind;
    return std::to_array<FindingWords>({
        {RemainderStarvation, "remainder-starvation", "A fraction is lost in every cycle"},
        {StrandedSlots, "stranded-slots", "Rounding leaves slots unclaimed"},
        {StaticQuotaStarvation, "static-quota-starvation", "Starved by a static quota"},
        {StaticQuotaCliff, "static-quota-cliff", "A cliff near the pool's size"},
        {OverlapStarvation, "overlap-starvation", "Others take the machines it needs"},
        {MulticoreStarvation, "multicore-starvation", "Multi-core jobs do not start"},
        {UnmatchableDemand, "unmatchable-demand", "Jobs that match nothing hold quota"},
        {StaleAds, "stale-ads", "Outdated ads cost throughput"},
        {OverQuota, "over-quota", "Over its quota through leftovers"},
        {UngroupedStarvation, "ungrouped-starvation", "Nothing for users without a group"},
        {SlowReclaim, "slow-reclaim", "A long wait for its share"},
        {OversubscribedStarvation, "oversubscribed-starvation", "The pool is full before its turn"},
        {UnusedCapacity, "unused-capacity", "Capacity is unused while jobs wait"},
        {NoQuota, "no-quota-starvation", "Starved for want of a quota"},
        {PreemptionStarvation, "preemption-starvation", "Its share is preempted away"},
        {ScarceResource, "scarce-resource", "Too few of the machines or resources that it needs"},
        {HeldBack, "held-back", "Held below its share"},
        {LostWork, "lost-work", "Evicted jobs lose their work"},
        {EmptyPool, "empty-pool", "The pool is empty"},
        {NoCompetition, "no-competition", "The quotas were not put to the test"},
        {Unexplained, "unexplained", "A loss with no known cause"},
    });
}();

static_assert(findingWords.size() == static_cast<std::size_t>(FindingKind::Unexplained) + 1 &&
              std::ranges::is_sorted(findingWords, {}, &FindingWords::kind));

std::vector<CauseRule> makeCauseRules() {
    using enum Change;
    using C = CauseKind;
    using F = FindingKind;
    return {
        {.cause = C::NoJobs, .ofShortfall = F::NoCompetition},
        {.cause = C::NoJobMayRun,
         .ofShortfall = F::ScarceResource,
         .advice = "Mend those machines or the jobs' requirements, or leave the machines out of the pool's size with "
                   "NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT."},
        {.cause = C::Unmatchable,
         .ofShortfall = F::UnmatchableDemand,
         .ofUnused = F::UnmatchableDemand,
         .changes = {AddRounds, RegroupAll},
         .advice = "Mend those jobs' requirements, or put the jobs on hold.",
         .leastOfPool = 0.02,
         .countsInSpells = true},
        {.cause = C::Fragmentation,
         .ofShortfall = F::MulticoreStarvation,
         .changes = {DenyRivalsSurplus, ShortenClaims, StopLeftovers, Drain},
         .advice = "Keep some machines for multi-core jobs, with START."},
        {.cause = C::NoSurplus, .ofShortfall = F::HeldBack, .changes = {AcceptSurplus}},
        {.cause = C::Cap, .ofShortfall = F::HeldBack, .changes = {AcceptSurplus}},
        {.cause = C::Rounding,
         .ofShortfall = F::RemainderStarvation,
         .ofUnused = F::StrandedSlots,
         .changes = {RegroupHarmed, RoundQuotaUp, RegroupAll, CountSlots},
         .leastOfShare = 0.05,
         .leastOfPool = 0.02},
        {.cause = C::HeldQuota, .ofShortfall = F::HeldBack, .changes = {RegroupHarmed, AddRounds, RegroupAll}},
        {.cause = C::Draining, .ofShortfall = F::HeldBack, .changes = {DrainLess}},
        {.cause = C::Delay,
         .ofShortfall = F::HeldBack,
         .changes = {LengthenClaims, AllowLeftovers},
         .advice = "If the pool starts empty, give the scenario a warm-up, so that its filling does not count.",
         .leastOfPool = 0.05},
        {.cause = C::StaleAds,
         .ofShortfall = F::StaleAds,
         .ofUnused = F::StaleAds,
         .changes = {LengthenClaims, AddRounds, RegroupAll},
         .advice = "Have the daemons update the collector sooner, and shorten the scenario's stale ads to match.",
         .countsInSpells = true},
        {.cause = C::ScheddLimit, .ofShortfall = F::HeldBack, .changes = {RaiseScheddLimit}},
        {.cause = C::LateMaterialization, .ofShortfall = F::HeldBack, .advice = "Raise max_idle for those jobs."},
        {.cause = C::ConcurrencyLimit, .ofShortfall = F::HeldBack, .advice = "Raise the limit, unless it is meant."},
        {.cause = C::Ceiling, .ofShortfall = F::HeldBack, .advice = "Raise the ceiling, unless it is meant."},
        {.cause = C::NegotiatorConstraint, .ofShortfall = F::HeldBack, .advice = "Widen one of the constraints."},
        {.cause = C::JobWeights, .ofShortfall = F::HeldBack, .changes = {CountCoresAsDemand}},
        {.cause = C::StaticQuotas,
         .ofShortfall = F::StaticQuotaStarvation,
         .changes = {RemoveJoblessQuotas, DenyRivalsSurplus, ShrinkStaticQuotas, WidenParent, SwitchOversubscription}},
        {.cause = C::NoQuota, .ofShortfall = F::NoQuota, .changes = {GiveQuota}},
        {.cause = C::Oversubscription,
         .ofShortfall = F::OversubscribedStarvation,
         .changes = {SwitchOversubscription, TakeTurnsInSteps}},
        {.cause = C::RunningJobs,
         .ofShortfall = F::SlowReclaim,
         .changes = {ShortenClaims, DenyRivalsSurplus, PreemptOverQuota}},
        {.cause = C::Leftovers,
         .ofShortfall = F::OverQuota,
         .changes = {StopLeftovers, PreemptOverQuota},
         .advice = "A consumption policy lets a machine take many jobs a cycle, once leftovers are off.",
         .leastOfShare = 0.05},
        {.cause = C::Overlap,
         .ofShortfall = F::OverlapStarvation,
         .changes = {TakeTurnsInSteps, DenyRivalsSurplus, ShortenClaims},
         .advice = "Keep other jobs off those machines with START, or make them prefer others with "
                   "NEGOTIATOR_PRE_JOB_RANK."},
        {.cause = C::RankPreemption,
         .ofShortfall = F::PreemptionStarvation,
         .changes = {LetJobsRetire, StopPreemption}},
        {.cause = C::PriorityPreemption,
         .ofShortfall = F::PreemptionStarvation,
         .changes = {PreemptOverQuota, LetJobsRetire, StopPreemption}},
        {.cause = C::Unexplained, .ofShortfall = F::Unexplained, .ofUnused = F::Unexplained},
        {.cause = C::ScarceResource,
         .ofShortfall = F::ScarceResource,
         .advice = "Add more of it to the machines, or have the jobs ask for less."},
    };
}

} // namespace

std::string_view codeOf(FindingKind kind) {
    return findingWords.at(static_cast<std::size_t>(kind)).code;
}

std::string_view titleOf(FindingKind kind) {
    return findingWords.at(static_cast<std::size_t>(kind)).title;
}

std::vector<Change> changesFor(FindingKind kind) {
    using enum Change;
    if (kind == FindingKind::StaticQuotaCliff) {
        return {RemoveJoblessQuotas, ShrinkStaticQuotas, WidenParent, EvenFractions, SwitchOversubscription};
    }
    return kind == FindingKind::LostWork ? std::vector{LetJobsRetire, DrainLess, StopPreemption}
                                         : std::vector<Change>();
}

bool isBeyondReach(Cause cause) {
    return cause.valid() && (kindOf(cause) == CauseKind::NoJobMayRun || kindOf(cause) == CauseKind::ScarceResource);
}

const CauseRule& ruleOf(Cause cause) {
    static const std::vector<CauseRule> rules = makeCauseRules();
    const CauseRule& rule = rules.at(static_cast<std::size_t>(kindOf(cause)));
    assert(rule.cause == kindOf(cause));
    return rule;
}

} // namespace quotalab
