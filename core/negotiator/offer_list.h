#pragma once

#include "core/base/first_fit.h"
#include "core/negotiator/slot_ads.h"

namespace quotalab {

/// A claimed offer with its PREEMPTION_RANK.
struct Victim {
    float rank = lowestRank;
    PoolPosition position;
    SlotId id;
};

/// A class of offers as a request ranks it.
struct RankedClass {
    /// None of its members has a higher preemption rank than this gives, or an earlier position.
    OfferRanks ranks;
    PoolPosition position;
    OfferClassId id;
    SubmitterId holder{};
    /// PreemptionClauses::perClass refused it when its holder and the holder's group had these usages.
    std::pair<double, double> refusedAt{-1, -1};
    /// They are ranked once a search needs them.
    std::optional<std::vector<Victim>> victims{};
    std::size_t firstVictimLeft = 0;
};

/// Returns nothing if the class has no offers left, or they are not of this kind for the request.
std::optional<RankedClass> rankClass(OfferClassId id, OfferKind kind, RequestId request, const SlotAds& slotAds,
                                     Matcher& matcher);

/// Returns the members of a claimed class that pass PreemptionClauses::perSlot, if they must, with the best first.
std::vector<Victim> rankVictims(const RankedClass& ranked, RequestId request, const SlotAds& slotAds, Matcher& matcher);

/// The classes of one kind of offer, best first, for all requests of one ranking. It holds until an ad is updated.
class OfferList {
public:
    OfferList(const std::vector<OfferClassId>& classes, OfferKind kind, RequestId request, const SlotAds& slotAds,
              Matcher& matcher);

    std::size_t size() const { return m_classes.size(); }
    RankedClass& operator[](std::size_t place) { return m_classes[place]; }

    /// What a search can tell about the offers that it wants without looking at them.
    struct Wanted {
        std::array<double, standardResources.size()> leastSize{};
        double dearest = 0;
        double leastLevel = 0; ///< See Matcher::thresholdOf().
    };
    /// Returns the first place from `from` whose class may be wanted, or size().
    std::size_t find(std::size_t from, const Wanted& wanted) const {
        const auto [cpus, memory, disk] = wanted.leastSize;
        return m_sizes.find(from, size(), {cpus, memory, disk, -wanted.dearest, wanted.leastLevel});
    }
    /// Returns the first place whose class has offers left that requests like this one may match. Without it, every
    /// search of a cycle would ask the same unwilling machines again.
    std::size_t firstUnrefused(RequestId request, const SlotAds& slotAds, Matcher& matcher);
    /// No search will find this class again.
    void drop(std::size_t place) { m_sizes.clear(place); }

private:
    std::vector<RankedClass> m_classes;
    FirstFit<standardResources.size() + 2> m_sizes;
    std::map<std::pair<AutoclusterId, Resources>, std::size_t> m_firstUnrefused;
};

} // namespace quotalab
