#pragma once

#include "core/match/slot_table.h"

#include <limits>

namespace quotalab {

class Pairing;

/// How an offer can be had, from the least wanted to the most.
enum class OfferKind { PreemptByPriority, PreemptByRank, Unclaimed };

inline constexpr float lowestRank = -std::numeric_limits<float>::infinity();

/// Offers are taken in descending order of these.
struct OfferRanks {
    float preJob = lowestRank;
    double job = 0;
    float postJob = lowestRank;
    OfferKind kind = OfferKind::Unclaimed;
    float preemption = lowestRank;

    auto operator<=>(const OfferRanks&) const = default;
};

/// What a class of job makes of a class of slot.
struct Verdict {
    bool matches = false;
    /// It matches, and it is unclaimed or its Rank lets this job displace the one there.
    bool obtainable = false;
    double slotRank = 0;
    /// Only if obtainable. The preemption rank is left out, because it differs from slot to slot.
    OfferRanks ranks;
    /// Of a slot with a consumption policy, the fall in its weight. Any other costs its weight.
    std::optional<double> consumptionCost;
};

/// A class of slots that a class of job may obtain.
struct Prospect {
    SlotClassId slotClass;
    OfferRanks ranks;
    double cost = 0;
    bool consumes = false;
};

/// Evaluates jobs against slots once for each pair of classes, and again only when something that was read has changed.
class Matcher {
public:
    /// All must outlive it.
    Matcher(const Catalogue& catalogue, const Settings& settings, const Classifier& classifier,
            const SlotTable& slotTable, Moment& moment);

    /// After the settings and the classifier have changed.
    void forget();

    Verdict verdict(BatchId batch, SlotClassId slotClass);
    /// Nothing unless the slots are visible and obtainable.
    std::optional<Prospect> prospect(BatchId batch, SlotClassId slotClass);

    /// The prospects among all classes, some of which may have no offers left. Valid until the next call.
    const std::vector<Prospect>& prospects(BatchId batch);
    /// Only those of kind PreemptByRank.
    const std::vector<Prospect>& prospectsByRank(BatchId batch);

    /// PREEMPTION_REQUIREMENTS.
    bool mayPreemptByPriority(BatchId batch, SlotClassId slotClass);
    float preemptionRank(BatchId batch, SlotId slot);

    /// What the job takes of a partitionable slot that it matches.
    Resources portion(BatchId batch, SlotId slot);

private:
    struct Memo {
        std::uint64_t generation = 0;
        JobClassId jobClass;
        Cached<Verdict> verdict;
        Cached<bool> mayPreempt;
    };
    struct Shortlist {
        std::vector<Prospect> all;
        std::vector<Prospect> byRank;
    };
    struct JobClassMemory {
        Resources leastRequest;
        Cached<Shortlist> shortlist;
        std::uint64_t shortlistRevision = 0;
    };

    Pairing pair(BatchId batch, const Slot& slot);
    Memo& memo(BatchId batch, SlotClassId slotClass);
    const Cached<Verdict>& cachedVerdict(BatchId batch, SlotClassId slotClass);
    std::optional<Prospect> prospect(BatchId batch, SlotClassId slotClass, Lifetime& lifetime);
    bool isTooSmall(const Slot& slot, const Resources& leastRequest) const;
    Verdict judge(Pairing& pairing, const Slot& slot) const;
    const Shortlist& shortlist(BatchId batch);
    Lifetime keptFor(const Pairing& pairing) const;

    const Catalogue& m_catalogue;
    const Settings& m_settings;
    const Classifier& m_classifier;
    const SlotTable& m_slots;
    Moment& m_moment;
    Table<JobClassId, JobClassMemory> m_memory;
    /// Each pair of classes has one place, which in a large run it shares with others.
    std::vector<Memo> m_memos;
    std::size_t m_memosAJobClass = 0;
};

} // namespace quotalab
