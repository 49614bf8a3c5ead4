#pragma once

#include "core/simulation/ledger/cause.h"

#include <span>
#include <string_view>

namespace quotalab {

enum class FindingKind {
    RemainderStarvation,
    StrandedSlots,
    StaticQuotaStarvation,
    StaticQuotaCliff,
    OverlapStarvation,
    MulticoreStarvation,
    UnmatchableDemand,
    StaleAds,
    OverQuota,
    UngroupedStarvation,
    SlowReclaim,
    OversubscribedStarvation,
    UnusedCapacity,
    NoQuota,
    PreemptionStarvation,
    ScarceResource,
    HeldBack,
    LostWork,
    EmptyPool,
    NoCompetition,
    Unexplained,
};

/// For scripts, such as "remainder-starvation".
std::string_view codeOf(FindingKind kind);
/// A few words for a list.
std::string_view titleOf(FindingKind kind);

/// A kind of change to try. core/fixes turns each into knobs.
enum class Change {
    RegroupHarmed,
    RegroupAll,
    RoundQuotaUp,
    CountSlots,
    AcceptSurplus,
    DenyRivalsSurplus,
    RemoveJoblessQuotas,
    ShrinkStaticQuotas,
    WidenParent,
    EvenFractions,
    GiveQuota,
    SwitchOversubscription,
    TakeTurnsInSteps,
    AddRounds,
    LengthenClaims,
    ShortenClaims,
    StopLeftovers,
    AllowLeftovers,
    PreemptOverQuota,
    StopPreemption,
    LetJobsRetire,
    Drain,
    DrainLess,
    RaiseScheddLimit,
    CountCoresAsDemand,
};

/// All that is particular to the findings of one cause, but for its words.
struct CauseRule {
    CauseKind cause;
    FindingKind ofShortfall;
    FindingKind ofUnused = FindingKind::UnusedCapacity;
    std::vector<Change> changes{}; ///< The least drastic comes first.
    std::string_view advice{};     ///< This is what is left to do if no knob helps.
    double leastOfShare = 0.2;     ///< A group is harmed if the cause takes this part of what it is due.
    double leastOfPool = 0.03;     ///< The pool is if the cause leaves this part of it unused.
    bool countsInSpells = false;   ///< Three cycles at a fifth of the pool are enough, however long the run.
};

const CauseRule& ruleOf(Cause cause);
/// Says whether it lies in the machines and the jobs, so that no policy could help it.
bool isBeyondReach(Cause cause);
/// Returns the changes to try for a kind of finding that has no cause in the ledger.
std::vector<Change> changesFor(FindingKind kind);

} // namespace quotalab
