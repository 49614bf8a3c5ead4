#pragma once

#include "core/base/calendar.h"
#include "core/base/id_set.h"
#include "core/match/matcher.h"

#include <cassert>
#include <map>
#include <span>
#include <unordered_map>

namespace quotalab {

using OfferClassId = Id<struct OfferClassKind>;

/// A slot that is unclaimed or might be preempted, with all in which it may differ from the others of its class.
struct Offer {
    SlotId id; ///< In a list of claimed ones, it is not valid once the slot is off the offers.
    PoolPosition position;
    double stateSince = 0;
    double activitySince = 0;

    /// Turns the ad of another member of its class into one that no expression can tell from its own.
    void applyTo(Slot& member) const {
        member.position = position;
        member.stateSince = stateSince;
        member.activitySince = activitySince;
    }
};

/// Offers that neither the Requirements nor the ranks of any job can tell apart, the preemption policies aside.
struct OfferClass {
    /// No member's time is outside of it.
    struct Period {
        double earliest = std::numeric_limits<double>::infinity();
        double latest = -std::numeric_limits<double>::infinity();
    };

    std::uint64_t key = 0;
    double weight = 0;
    Slot sample; ///< It is the ad of a slot that is, or was, a member.
    std::size_t size = 0;
    // The members are in one of these two. Claimed ones come in the order in which their ads came.
    std::map<PoolPosition, Offer> unclaimed{};
    std::vector<Offer> claimed{};
    Period stateSince{};
    Period activitySince{};
};

/// The pool as a cycle finds it.
struct PoolMeasure {
    double weight = 0;
    double size = 0;      ///< The root group receives this.
    double unclaimed = 0; ///< This is the part of the size that no claim holds.
    double lightest = std::numeric_limits<double>::max();
};

/// A negotiator's own copy of the slots' ads, as it would get them from a collector. It files the offers by class and
/// keeps the pool's totals, so that a change to a slot costs the same however large the pool is.
class SlotAds {
public:
    /// What the accountant must know of a slot.
    struct Holding {
        ClaimantId claimant{}; ///< It is not valid unless the slot is claimed and visible.
        double weight = 0;
    };

    /// Takes a slot's new ad, or drops its ad if `slot` is null.
    void update(SlotId id, const Slot* slot, Matcher& matcher);
    /// Takes a matched slot off the offers until its next update.
    void withdraw(SlotId id);
    void withdrawAll();
    /// Returns the slots that were updated since the last call.
    std::vector<SlotId> takeUpdated() { return m_updated.take(); }

    /// Whether the id has passed from one slot to another, or to none, since the last call.
    bool takeWasDropped(SlotId id) { return std::exchange(m_ads[id].wasDropped, false); }
    /// Returns the slots whose retirement time may be up by now, so that their ads must be sent again.
    std::vector<SlotId> takeRetired(double now);

    /// Whether the weights or constraints read the clock, so that every ad must be sent again for each cycle.
    bool lapse() const { return m_lapse; }
    /// Whether the totals are exact to the last bit. If not, recount() makes them so.
    bool totalsAreExact() const { return m_weightsAreWhole; }
    void recount(std::span<const SlotId> inPoolOrder);
    PoolMeasure measure(bool useSlotWeights) const;
    /// Returns what the slot adds to PoolMeasure::size, if it counts.
    std::optional<double> sizeOf(SlotId id, bool useSlotWeights) const {
        const Ad& ad = m_ads[id];
        return ad.inPoolSize ? std::optional(useSlotWeights ? ad.weight : ad.slotCount) : std::nullopt;
    }

    Holding holdingOf(SlotId id) const { return {m_ads[id].claimant, m_ads[id].weight}; }
    std::size_t offerCount() const { return m_offerCount; }
    bool isOnOffer(SlotId id) const { return m_ads[id].offerClass.valid(); }
    /// For both of these, the slot must be on offer.
    const OfferClass& classOf(SlotId id) const {
        assert(isOnOffer(id));
        return m_classes[m_ads[id].offerClass];
    }
    Slot adOf(SlotId id) const;
    /// Says that the slot will soon be asked about.
    void prefetch(SlotId id) const { m_ads.prefetch(id); }

    /// Some of them may have run out of offers since the last update.
    const std::vector<OfferClassId>& classes(bool claimed, bool constantRank) const {
        return m_shelves[shelfOf(claimed, constantRank)].members();
    }
    const OfferClass& operator[](OfferClassId id) const { return m_classes[id]; }
    /// With ALLOW_PSLOT_PREEMPTION, this has the partitionable slots that were on offer when their ads came, each
    /// followed by those of its dynamic slots that were too and had no retirement time left.
    const std::map<PoolPosition, SlotId>& partsOfMachines() const { return m_partsOfMachines; }

private:
    struct Ad {
        bool isVisible = false;
        bool inPoolSize = false;
        bool wasDropped = false;
        ClaimantId claimant{};
        OfferClassId offerClass{};
        PoolPosition position{};
        std::uint32_t place = 0;    ///< This is its index in OfferClass::claimed.
        std::int32_t slotCount = 0; ///< A partitionable slot counts as its free cores.
        double weight = 0;
    };
    struct Reminder {
        double time = 0;
        SlotId slot;

        auto operator<=>(const Reminder&) const = default;
    };
    struct Totals {
        double weight = 0;
        double slotCount = 0;
    };

    static std::size_t shelfOf(bool claimed, bool constantRank) { return (claimed ? 2 : 0) + (constantRank ? 1 : 0); }
    void count(const Ad& ad, int times);
    void offer(SlotId id, const Slot& slot, const Matcher& matcher);
    void file(SlotId id, const Slot& slot, const Matcher& matcher);
    void closeGaps(OfferClass& offers);
    void forgetEmptiedClasses();

    Table<SlotId, Ad> m_ads;
    IdCollector<SlotId> m_updated;
    Totals m_pool;
    Totals m_unclaimed;
    std::map<double, std::int64_t> m_slotsByWeight;
    bool m_weightsAreWhole = true;
    bool m_lapse = false;

    Table<OfferClassId, OfferClass> m_classes;
    std::unordered_map<std::uint64_t, OfferClassId> m_classesByKey;
    std::array<IdSet<OfferClassId>, 4> m_shelves;
    std::vector<OfferClassId> m_emptiedClasses;
    std::vector<OfferClassId> m_freeClasses;
    std::size_t m_offerCount = 0;
    std::map<PoolPosition, SlotId> m_partsOfMachines;

    Calendar<Reminder> m_reminders;
    /// A slot gets no reminder for later than this, since that one will bring its ad again anyway.
    Table<SlotId, std::optional<double>> m_nextReminders;
};

} // namespace quotalab
