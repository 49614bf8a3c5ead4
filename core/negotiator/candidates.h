#pragma once

#include "core/negotiator/cycle.h"

#include <deque>

namespace quotalab {

/// What a submitter may spend in one serving, and has spent.
struct SubmitterLimit {
    double limit = 0;
    double spent = 0;

    /// The first match may overshoot by any amount.
    bool mayOvershoot() const { return spent <= 0 && limit > 0; }
    bool affords(double cost) const { return spent + cost <= limit || mayOvershoot(); }
};

struct SubmitterLimits {
    SubmitterLimit all;
    SubmitterLimit unclaimed; ///< This part may go to slots that nobody has claimed.
};

struct Candidate {
    OfferRanks ranks;
    PoolPosition position;
    SlotId slot{};
    double cost = 0;
    bool consumes = false; ///< The slot has a consumption policy.
    /// For a partitionable slot that fits only with some of its dynamic slots, this says which: see victimsOf().
    std::optional<std::uint32_t> victims{};
};

/// The offers that one request could have when a serving first searched for it, best first. HTCondor lists them all.
/// This looks at a class of offers, and then at its members, only once nothing else could come before them.
class Candidates {
public:
    /// Nothing but this serving may change the offers while it lasts.
    Candidates(Cycle& cycle, RequestId request, const SubmitterLimits& limits, bool rankOnly);
    Candidates(const Candidates&) = delete;
    Candidates& operator=(const Candidates&) = delete;

    /// Removes and returns the best.
    std::optional<Candidate> takeFirst();
    /// Does the same, after dropping those in front that the limits no longer afford.
    std::optional<Candidate> takeAffordable(const SubmitterLimits& limits);

    /// Lists all that are left. This must come before any slot's ad is updated.
    void listAll();
    /// Puts a slot with a consumption policy that was just matched back on the list, if it still matches.
    void offerAgain(SlotId slot, const Slot& ad);

    const std::vector<SlotId>& victimsOf(const Candidate& candidate) const { return m_victims[*candidate.victims]; }

    /// Whether the submitter limit alone has ruled out an offer. Until the candidates have run out or been listed,
    /// there may be such offers that have not been seen.
    bool wereLimited() const { return m_wereLimited; }

private:
    /// A class that has not been opened yet, or the best member left of one that has.
    struct Entry {
        Candidate candidate;
        RankedClass* ranked = nullptr;
        OfferList* list = nullptr; ///< An unopened class may stand for the rest of this list.
        std::size_t place = 0;     ///< This is its place in that list or, for a member, among the victims.
        std::map<PoolPosition, Offer>::const_iterator nextUnclaimed{};

        bool isMember() const { return candidate.slot.valid(); }
    };

    void addClasses(OfferKind kind, bool constantRank);
    void addPartitionableSlots(bool rankOnly);
    void push(const Entry& entry);
    void pushNextOf(OfferList& list, std::size_t from, OfferKind kind);
    void open(const Entry& entry);
    bool isRefusedForNow(RankedClass& ranked);
    bool admits(const Slot& slot, OfferKind kind);
    /// Makes the entry that of the first candidate in its class from where it points, if there is one.
    bool moveToMember(Entry& entry);

    Cycle& m_cycle;
    Matcher& m_matcher;
    RequestId m_request;
    SubmitterLimits m_limitsAtStart;
    SubmitterLimits m_limits;
    double m_threshold = 0;
    bool m_wereLimited = false;

    std::vector<Entry> m_heap;
    std::vector<std::vector<SlotId>> m_victims;
    std::vector<std::unique_ptr<RankedClass>> m_ownClasses; ///< They were ranked for this search alone.
    std::optional<Entry> m_lastTaken;                       ///< The rest of its class has yet to join the heap.
    std::optional<std::deque<Candidate>> m_listed;          ///< It takes the heap's place after listAll().
};

} // namespace quotalab
