#pragma once

#include "core/match/memo.h"

#include <algorithm>
#include <limits>

namespace quotalab {

/// How an offer can be had, from the least wanted to the most.
enum class OfferKind : std::uint8_t { PreemptByPriority, PreemptByRank, Unclaimed };

inline constexpr float lowestRank = -std::numeric_limits<float>::infinity();

/// A request takes the offers in descending order of these.
struct OfferRanks {
    float preJob = lowestRank;
    double job = 0;
    float postJob = lowestRank;
    OfferKind kind = OfferKind::Unclaimed;
    float preemption = lowestRank;

    auto operator<=>(const OfferRanks&) const = default;
};

enum class Matching {
    Yes,
    NotThisRequest,
    NotThisLane, ///< Nor does any other request of its lane match the slot.
};

/// What a negotiator makes of a slot without a job.
struct SlotFacts {
    double weight = 1;      ///< This is its SlotWeight, or 1 without slot weights.
    bool visible = true;    ///< It passes NEGOTIATOR_SLOT_CONSTRAINT.
    bool inPoolSize = true; ///< It passes NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT.
};

/// Returns the number, or 1 for a weight that is negative or no number.
double usableWeight(const classad::Value& weight);
/// Whether any sum of such weights is exact, whatever its order.
bool isWholeWeight(double weight);
/// Returns a request as a whole amount, or 0 if it is no positive number.
std::int64_t requestedAmount(const classad::Value& request);

/// Answers every question about a slot and a job that takes an expression. It evaluates each policy once for each
/// combination of what the policy reads. Its answers never depend on what it was asked before, so it is no part of a
/// run's state. It belongs to one thread.
class Matcher {
public:
    /// Both must outlive it.
    Matcher(const MatchPlan& plan, Meter& meter);

    const MatchPlan& plan() const { return m_plan; }
    const Catalogue& catalogue() const { return m_catalogue; }
    Meter& meter() const { return m_meter; }

    double now() const { return m_now; }
    void setTime(double now) { m_now = now; }
    /// Adds the negotiator's figures to the ads, or takes them away again if it is null.
    void setCycle(const CycleFigures* cycle) { m_cycle = cycle; }
    /// Returns the two ads, for a question that has no function here.
    AdPair pair(const Slot& slot, RequestId request = {}) const { return {at(slot, request), m_meter}; }

    /// Returns its SlotWeight.
    double weightOf(const Slot& slot);
    SlotFacts factsOf(const Slot& slot);
    /// Whether the weights and facts given so far may change while their slots stay as they are.
    bool factsMayLapse() const;

    /// Offers have the same key if no job's Requirements or ranks can tell them apart, PREEMPTION_RANK aside.
    std::uint64_t classKeyOf(const Slot& slot) const;

    /// Tests both Requirements, and whether the slot holds enough.
    Matching match(RequestId request, const Slot& slot);
    bool matches(RequestId request, const Slot& slot) { return match(request, slot) == Matching::Yes; }
    /// Whether, all through this cycle, the slot refuses every request of this one's autocluster and size.
    bool refusesAllLike(RequestId request, const Slot& slot) {
        return match(request, slot) == Matching::NotThisLane && !m_requirements.hasRead(inputs::ofOneSearch);
    }
    /// Returns what the startd gives the job of the slot, if it holds enough. A static or dynamic slot is taken whole.
    std::optional<Resources> portion(RequestId request, const Slot& slot) const;
    /// Returns what the negotiator takes off the ad of a slot with a consumption policy. It does not know how the
    /// startd modifies requests.
    std::optional<Resources> consumption(RequestId request, const Slot& slot) const;
    bool passesJobConstraint(RequestId request);
    /// Returns the fall in the weight of a slot with a consumption policy that matches.
    double consumptionCost(RequestId request, const Slot& slot);

    /// Returns the slot's Rank for the job, if that is a number.
    std::optional<double> slotRank(RequestId request, const Slot& slot);
    /// Returns nothing for a claimed slot whose Rank keeps this job out.
    std::optional<OfferKind> offerKind(RequestId request, const Slot& slot);
    /// It leaves out the preemption rank, which differs from slot to slot.
    OfferRanks ranks(RequestId request, const Slot& slot, OfferKind kind);
    float preemptionRank(RequestId request, const Slot& slot);
    /// Whether the clauses of PREEMPTION_REQUIREMENTS that read nothing of the slot are true.
    bool allowsPreemptionAtAll(RequestId request);
    /// A job can preempt a slot by priority only if the first of these is at least the second.
    double thresholdLevelOf(const Slot& slot);
    double thresholdOf(RequestId request);
    /// Whether all of PREEMPTION_REQUIREMENTS is true.
    bool allowsPreemption(RequestId request, const Slot& slot);
    /// Whether all of these clauses of PREEMPTION_REQUIREMENTS are true.
    bool allowsPreemption(const std::vector<std::size_t>& clauses, RequestId request, const Slot& slot) {
        return std::ranges::all_of(clauses, [&](std::size_t clause) { return holds(clause, request, slot); });
    }

private:
    AdSources at(const Slot& slot, RequestId request) const {
        return {m_catalogue, m_plan, m_now, m_cycle, slot, request};
    }
    template <typename Evaluate>
    double recall(Memo& memo, const Slot& slot, RequestId request, Evaluate evaluate) {
        return memo.get(at(slot, request), m_meter, evaluate);
    }
    Memo newMemo() { return Memo(++m_memoCount); }

    bool passes(Memo& memo, const std::optional<classad::Expression>& constraint, const Slot& slot);
    float knobRank(Memo& memo, const std::optional<classad::Expression>& knob, RequestId request, const Slot& slot);
    bool holds(std::size_t preemptionClause, RequestId request, const Slot& slot);
    bool matchesWhole(RequestId request, const Slot& slot);
    Resources requestIn(AdPair& ads, RequestId request) const;
    bool holdsEnough(AdPair& ads, RequestId request, const Slot& slot) const;

    const MatchPlan& m_plan;
    const Catalogue& m_catalogue;
    Meter& m_meter;
    double m_now = 0;
    const CycleFigures* m_cycle = nullptr;

    std::uint64_t m_memoCount = 0;
    Memo m_weight = newMemo();
    Memo m_visible = newMemo();
    Memo m_inPoolSize = newMemo();
    Memo m_requirements = newMemo();
    Memo m_wholeRequirements = m_requirements; ///< It has the same purpose, so that random() draws the same in both.
    Memo m_slotRank = newMemo();
    Memo m_jobRank = newMemo();
    Memo m_preJobRank = newMemo();
    Memo m_postJobRank = newMemo();
    Memo m_preemptionRank = newMemo();
    Memo m_thresholdLevel = newMemo();
    Memo m_threshold = newMemo();
    Memo m_jobConstraint = newMemo();
    std::vector<Memo> m_preemptionClauses;
};

} // namespace quotalab
