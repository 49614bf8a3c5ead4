#pragma once

#include "core/negotiator/cycle.h"

namespace quotalab {

/// What a submitter may spend in one serving, and has.
struct Budget {
    double allowance = 0;
    double spent = 0;

    /// The first match may overshoot by any amount.
    bool affords(double cost) const { return spent + cost <= allowance || (spent <= 0 && allowance > 0); }
};

struct Budgets {
    Budget all;
    Budget unclaimed; ///< The part that may go to slots which nobody has claimed.
};

struct Candidate {
    Prospect prospect;
    PoolPosition position;
    SlotId slot;
    /// It stands for all the offers of its class, and `slot` is the first of them.
    bool wholeClass = false;
};

/// The offers that one request could have when a serving first searched for it, best first. They are held by class,
/// and a class is opened into slots only as far as the serving gets.
class Candidates {
public:
    /// `market` must outlive it, and nothing but this serving may change the slots meanwhile.
    Candidates(const Market& market, BatchId batch, const Budgets& budgets, bool rankOnly);

    /// Removes and returns the best. The caller must withdraw or change its slot before the next call.
    std::optional<Candidate> takeFirst();
    /// Likewise, after dropping those in front that the budgets no longer afford.
    std::optional<Candidate> takeAffordable(const Budgets& budgets);

    /// Puts back a slot with a consumption policy that was just matched, if it still matches.
    void offerAgain(SlotId slot);

    /// Whether the allowance alone has ruled out an offer.
    bool limitedByAllowance() const { return m_limitedByAllowance; }

private:
    bool isEligible(const Prospect& prospect, const Budgets& budgets);
    void pushClass(const Prospect& prospect);
    void appendMembers(const Prospect& prospect);
    std::optional<Candidate> pop();

    const Market& m_market;
    BatchId m_batch;
    /// A heap with the best on top or, once it is `m_listed`, a list with the best at the back.
    std::vector<Candidate> m_queue;
    bool m_listed = false;
    /// The class of the last candidate taken, whose next slot has yet to join the queue.
    std::optional<Prospect> m_resume;
    bool m_limitedByAllowance = false;
};

} // namespace quotalab
