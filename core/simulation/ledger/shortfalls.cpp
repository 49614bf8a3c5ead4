#include "core/simulation/ledger/shortfalls.h"

namespace quotalab {
namespace {

/// Jobs that fit less than this part of the pool gain nothing from what comes free elsewhere.
constexpr double confinedBelow = 0.5;

/// Walks down from what a group is due to what it has, and books each step to its cause.
class Descent {
public:
    Descent(double due, double usage, Split& shortfall) : m_level(due), m_usage(usage), m_shortfall(shortfall) {}

    double left() const { return m_level - m_usage; }
    /// Returns the height of the step to this level.
    double stepTo(double level) {
        const double reached = std::clamp(level, m_usage, m_level);
        return std::exchange(m_level, reached) - reached;
    }
    void lowerTo(double level, Cause cause) { m_shortfall.add(cause, stepTo(level)); }
    void lowerTo(double level, CauseKind kind) { lowerTo(level, causeOf(kind)); }

private:
    double m_level;
    double m_usage;
    Split& m_shortfall;
};

class ShortfallSplitter {
public:
    ShortfallSplitter(const CycleFacts& facts, const std::vector<Backstory>& stories, LedgerEntry& entry)
        : m_facts(facts), m_stories(stories), m_entry(entry) {
        for (const Backstory& story : stories) {
            for (const auto [cause, amount] : story.excess) {
                m_allExcess.add(cause, amount);
            }
        }
        m_wastedCapacity = entry.unused.total() - entry.unused.of(CauseKind::NoJobs);
        for (const GroupFacts& group : facts.groups) {
            if (group.mainBatch) {
                m_sharesByKind[facts.idle[*group.mainBatch].kind] += group.fairShare;
            }
        }
    }

    void split(std::size_t row) {
        const GroupFacts& group = m_facts.groups[row];
        const TurnFacts& turns = group.turns;
        GroupEntry& entry = m_entry.groups[row];
        entry.due = std::min(group.demand, std::max(group.fairShare, turns.written));
        if (entry.due <= group.usage + negligible) {
            return;
        }
        Descent descent(entry.due, group.usage, entry.shortfall);
        // Jobs that cannot start would not use a larger quota either, so they come first.
        const double obstructed = descent.stepTo(group.usage + group.startable);
        for (const auto [cause, weight] : group.obstructed) {
            entry.shortfall.add(cause, obstructed * weight / group.obstructed.total());
        }
        if (!group.mainBatch) {
            return;
        }
        const IdleBatch& batch = m_facts.idle[*group.mainBatch];
        const JobKindReach& reach = reachOf(batch.kind);
        const bool isConfined = reach.usage < confinedBelow * m_facts.pool.size;
        const double itsPart = fairPartOfItsMachines(group, batch.kind);
        descent.lowerTo(isConfined ? itsPart : reach.usage, reach.limitedBy);
        descent.lowerTo(group.fairShare, turns.lacksQuota ? CauseKind::NoQuota : CauseKind::StaticQuotas);
        descent.lowerTo(itsPart, reach.limitedBy);
        if (m_facts.groups.size() > 1 && !turns.regroups) {
            lowerToItsLimit(group, descent);
        }
        if (descent.left() > 0) {
            splitUnmatched(batch, isConfined, itsPart < group.fairShare, descent.left(), entry.shortfall);
        }
    }

    Cause holdupOf(const IdleBatch& batch) {
        const GroupFacts& group = m_facts.groups[batch.row];
        const JobKindReach& reach = reachOf(batch.kind);
        if (batch.obstacle.valid()) {
            return batch.obstacle;
        }
        const Cause handicap = handicapOf(batch);
        if (m_sightings[batch.kind].hasMatch || kindOf(batch.passedOver) == CauseKind::JobWeights ||
            (kindOf(batch.passedOver) == CauseKind::NoSurplus && m_facts.groups.size() > 1)) {
            return batch.passedOver;
        }
        if (kindOf(reach.limitedBy) == CauseKind::ScarceResource && group.usage >= reach.usage - negligible) {
            return reach.limitedBy;
        }
        const bool coresAreFree =
            std::ranges::any_of(m_facts.free, [&](const FreeSlots& those) { return m_facts.fits(batch.kind, those); });
        if (handicap.valid() && (coresAreFree || m_stories[batch.row].wasPassedOver)) {
            return handicap;
        }
        return causeOf(m_entry.unused.of(CauseKind::Draining) > 0                             ? CauseKind::Draining
                       : reach.size < m_facts.pool.size - negligible && !m_facts.free.empty() ? CauseKind::NoJobMayRun
                                                                                              : CauseKind::RunningJobs);
    }

private:
    const JobKindReach& reachOf(JobKindId kind) {
        const auto [known, isNew] = m_reaches.try_emplace(kind);
        if (isNew) {
            m_facts.matchers.front().meter().tick(1 + std::ssize(m_facts.kinds.all[kind].fits) / 64);
            known->second = m_facts.kinds.reachOf(kind, m_facts.state.pool.startds);
        }
        return known->second;
    }

    /// Groups that need the same machines can expect only their parts of them.
    double fairPartOfItsMachines(const GroupFacts& group, JobKindId kind) {
        const JobKindReach reach = reachOf(kind);
        const double confined = confinedBelow * m_facts.pool.size;
        if (reach.usage >= confined && reach.size >= m_facts.pool.size - negligible) {
            return reach.usage;
        }
        const auto [rivals, isNew] = m_rivalShares.try_emplace(kind);
        for (auto next = m_sharesByKind.begin(); isNew && next != m_sharesByKind.end(); ++next) {
            const auto& [other, shares] = *next;
            // Kinds that fit the same large part of the pool are taken to fit the same machines.
            const bool isRival =
                reach.usage >= confined
                    ? reachOf(other).size == reach.size
                    : reachOf(other).usage < confined && (other == kind || m_facts.kinds.shareMachines(kind, other));
            rivals->second += isRival ? shares : 0;
        }
        const double part = group.fairShare > 0 ? group.fairShare / rivals->second : 1;
        return reach.usage < confined        ? reach.usage * part
               : rivals->second > reach.size ? std::min(reach.usage, reach.size * part)
                                             : reach.usage;
    }

    void lowerToItsLimit(const GroupFacts& group, Descent& descent) const {
        const TurnFacts& turns = group.turns;
        const double offered = std::max(turns.allocation, turns.capped);
        descent.lowerTo(std::max(offered, group.freshRequest), CauseKind::JobWeights);
        descent.lowerTo(std::max(offered, turns.advertised), CauseKind::StaleAds);
        const bool isRounded =
            !m_facts.state.policy->settings.negotiator.useSlotWeights && group.fairShare - offered < 1;
        descent.lowerTo(offered, isRounded || m_facts.hasExperiments ? CauseKind::Rounding
                                 : m_facts.staleDemand > 0           ? CauseKind::StaleAds
                                 : m_facts.state.policy->settings.negotiator.allowOversubscription
                                     ? CauseKind::Oversubscription
                                     : CauseKind::JobWeights);
        // A full parent is the doing of whoever holds too much of it.
        if (!turns.isCappedAbove || m_allExcess.total() <= negligible) {
            descent.lowerTo(turns.capped, offered - turns.capped < 1 ? CauseKind::Rounding : CauseKind::Cap);
            descent.lowerTo(turns.limit, CauseKind::Rounding);
        }
    }

    /// Says what keeps the batch from the slots that come free. It is not valid if nothing about the batch does.
    Cause handicapOf(const IdleBatch& batch) {
        const JobKind& kind = m_facts.kinds.all[batch.kind];
        const auto [known, isNew] = m_sightings.try_emplace(batch.kind);
        Sighting& seen = known->second;
        for (std::size_t index = 0; isNew && index < m_facts.free.size() && !seen.hasMatch; ++index) {
            const FreeSlots& those = m_facts.free[index];
            if (m_facts.fits(batch.kind, those) && those.sample.resources.cpus >= kind.cpus) {
                seen.hasMatch = m_facts.matches(batch.request, those);
                seen.lacking = std::min(seen.lacking, lackingIn(those.sample.resources, m_facts.sizeOf(batch.request)));
            }
        }
        if (seen.hasMatch) {
            return kindOf(batch.passedOver) == CauseKind::NoSurplus ? causeOf(CauseKind::Cap) : batch.passedOver;
        }
        if (seen.lacking.valid()) {
            return seen.lacking;
        }
        return kind.cpus > 1 && kind.fitsPartitionable ? causeOf(CauseKind::Fragmentation) : Cause();
    }

    /// The group was allowed this much more than it got. Every such core is either with a group that has more than
    /// its share, or unused, so the amount is split as those are.
    void splitUnmatched(const IdleBatch& batch, bool isConfined, bool isCrowded, double amount, Split& shortfall) {
        const Cause handicap = handicapOf(batch);
        const bool couldHaveHadOne = m_sightings[batch.kind].hasMatch;
        if (isConfined && !couldHaveHadOne) {
            shortfall.add(kindOf(handicap) == CauseKind::Fragmentation ? handicap : causeOf(CauseKind::Overlap),
                          amount);
            return;
        }
        const JobKindReach& reach = reachOf(batch.kind);
        const bool fitsEverything = reach.size >= m_facts.pool.size - negligible;
        const Cause ifUnused = handicap.valid() ? handicap
                               : isCrowded      ? causeOf(CauseKind::Overlap)
                               : fitsEverything ? causeOf(CauseKind::NoJobMayRun)
                                                : reach.limitedBy;
        Cause ifPassedOn = causeOf(CauseKind::RunningJobs);
        if (m_stories[batch.row].wasPassedOver) {
            const CauseKind otherwise = kindOf(batch.passedOver) == CauseKind::StaleAds ? CauseKind::StaleAds
                                        : fitsEverything                                ? CauseKind::Rounding
                                                                                        : CauseKind::Overlap;
            ifPassedOn = handicap.valid() ? handicap : causeOf(otherwise);
        }
        const double whole = m_allExcess.total() + m_wastedCapacity;
        if (whole <= negligible || isConfined) {
            // Without slot weights, a slot of several cores shrinks the pool that the shares were worked out for.
            const bool poolShrinks = !m_facts.state.policy->settings.negotiator.useSlotWeights;
            shortfall.add(handicap.valid() ? handicap
                                           : causeOf(poolShrinks ? CauseKind::RunningJobs : CauseKind::Unexplained),
                          amount);
            return;
        }
        // A group whose turn came and found nothing that fits would gain nothing by an earlier turn.
        const bool foundNothing = m_stories[batch.row].wasPassedOver && handicap.valid() && !couldHaveHadOne;
        for (const auto [cause, part] : m_allExcess) {
            const bool isPassedOn =
                kindOf(cause) == CauseKind::HeldQuota || (kindOf(cause) == CauseKind::Oversubscription && foundNothing);
            shortfall.add(isPassedOn ? ifPassedOn : cause, amount * part / whole);
        }
        for (const auto [cause, part] : m_entry.unused) {
            const CauseKind kind = kindOf(cause);
            const bool holdsForAll = kind == CauseKind::Draining || kind == CauseKind::StaleAds ||
                                     (kind == CauseKind::Delay && couldHaveHadOne) ||
                                     (kind == CauseKind::ScarceResource && !handicap.valid());
            shortfall.add(holdsForAll ? cause : ifUnused, kind == CauseKind::NoJobs ? 0 : amount * part / whole);
        }
    }

    /// What the free slots hold for one kind of job.
    struct Sighting {
        bool hasMatch = false;
        Cause lacking{}; ///< Where there are cores enough, this is used up.
    };

    const CycleFacts& m_facts;
    const std::vector<Backstory>& m_stories;
    LedgerEntry& m_entry;
    Split m_allExcess;
    double m_wastedCapacity = 0;
    std::map<JobKindId, double> m_sharesByKind;
    std::map<JobKindId, double> m_rivalShares;
    std::map<JobKindId, JobKindReach> m_reaches;
    std::map<JobKindId, Sighting> m_sightings;
};

} // namespace

void followBackstories(const CycleFacts& facts, std::vector<Backstory>& stories) {
    stories.resize(facts.groups.size());
    bool isPassedOn = false;
    for (std::size_t row = 0; row < stories.size(); ++row) {
        const GroupFacts& group = facts.groups[row];
        const Gains& gains = group.gains;
        Split& held = stories[row].excess;
        const double all = group.usage > group.fairShare + negligible ? group.usage - group.fairShare : 0;
        double fresh = std::min(all, gains.byRank + gains.byPriority + gains.unclaimed);
        held.limitTo(all - fresh);
        // What it had before and is now too much, it got while nobody else wanted it.
        held.add(CauseKind::RunningJobs, all - fresh - held.total());
        const auto book = [&](CauseKind kind, double most) {
            const double part = std::clamp(most, 0.0, fresh);
            held.add(kind, part);
            fresh -= part;
        };
        book(CauseKind::RankPreemption, gains.byRank);
        book(CauseKind::PriorityPreemption, gains.byPriority);
        if (!group.turns.regroups) {
            book(gains.withLeftovers ? CauseKind::Leftovers : CauseKind::Rounding,
                 group.usage - std::max(group.turns.limit, group.fairShare));
        }
        book(CauseKind::Oversubscription,
             facts.isOversubscribed && group.turns.firstAllocation > group.fairShare + negligible
                 ? group.turns.firstAllocation - group.fairShare
                 : 0);
        isPassedOn |= fresh > negligible;
        book(CauseKind::HeldQuota, fresh);
    }
    for (std::size_t row = 0; row < stories.size(); ++row) {
        const GroupFacts& group = facts.groups[row];
        const bool lacksASlot = group.usage + 1 <= group.fairShare + negligible;
        stories[row].wasPassedOver = lacksASlot && (stories[row].wasPassedOver || isPassedOn);
    }
}

std::vector<IdleBatch> withHoldups(const CycleFacts& facts, const std::vector<Backstory>& stories, LedgerEntry& entry) {
    ShortfallSplitter splitter(facts, stories, entry);
    std::vector<IdleBatch> batches = facts.idle;
    for (IdleBatch& batch : batches) {
        batch.holdup = splitter.holdupOf(batch);
    }
    return batches;
}

void splitShortfalls(const CycleFacts& facts, const std::vector<Backstory>& stories, LedgerEntry& entry) {
    ShortfallSplitter splitter(facts, stories, entry);
    for (std::size_t row = 0; row < facts.groups.size(); ++row) {
        if (facts.groups[row].demand > facts.groups[row].usage) {
            splitter.split(row);
        }
    }
}

} // namespace quotalab
