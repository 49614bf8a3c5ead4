#include "core/simulation/ledger/unused_capacity.h"

#include "core/simulation/ledger/ledger_totals.h"

namespace quotalab {
namespace {

/// The idle jobs of one kind that were passed over for one reason.
struct Waiters {
    RequestId request;
    double weight = 0; ///< That of a backlog has no end.
    std::vector<std::size_t> rows{};
};

using WaitersKey = std::pair<Cause, JobKindId>;

/// Where several kinds of job match a free slot, the one that came closest to getting it gives the cause.
int remotenessOf(Cause passedOver) {
    constexpr std::array closestFirst{CauseKind::Delay, CauseKind::StaleAds, CauseKind::Rounding, CauseKind::NoSurplus};
    return static_cast<int>(std::ranges::find(closestFirst, kindOf(passedOver)) - closestFirst.begin());
}

class FreeCapacitySplitter {
public:
    FreeCapacitySplitter(const CycleFacts& facts, LedgerEntry& entry) : m_facts(facts), m_entry(entry) {
        for (const IdleBatch& batch : facts.idle) {
            Waiters& waiters = m_waiters.try_emplace({batch.passedOver, batch.kind}, batch.request).first->second;
            waiters.weight += batch.isBacklog ? std::numeric_limits<double>::infinity() : batch.weight;
            waiters.rows.push_back(batch.row);
        }
    }

    void run() {
        double free = 0;
        for (const FreeSlots& those : m_facts.free) {
            m_facts.matchers.front().meter().tick(1 + std::ssize(m_waiters) / 8);
            free += those.size;
            if (!blameOnMatchingJobs(those)) {
                blameOnTheSlots(those);
            }
        }
        for (auto& [cause, blame] : m_blames) {
            double wanted = 0;
            std::set<std::size_t> rows;
            for (const Waiters* waiters : blame.waiters) {
                wanted += waiters->weight;
                rows.insert(waiters->rows.begin(), waiters->rows.end());
            }
            // What the waiting jobs could not fill anyway lacks only jobs.
            const double amount = std::min(blame.amount, wanted);
            if (kindOf(cause) == CauseKind::NoSurplus) {
                splitForbidden(amount, rows);
            } else {
                book(cause, amount, rows);
            }
        }
        m_entry.unused.add(CauseKind::NoJobs, free - m_entry.unused.total());
    }

private:
    struct Blame {
        double amount = 0;
        std::set<const Waiters*> waiters;
    };

    bool blameOnMatchingJobs(const FreeSlots& those) {
        Cause closest;
        for (const auto& [key, waiters] : m_waiters) {
            const Cause cause = key.first;
            const bool isAsClose = !closest.valid() || cause == closest || remotenessOf(cause) < remotenessOf(closest);
            if (isAsClose && m_facts.matches(waiters.request, those)) {
                closest = cause;
                m_blames[cause].waiters.insert(&waiters);
            }
        }
        if (closest.valid()) {
            m_blames[closest].amount += those.size;
        }
        return closest.valid();
    }

    /// No waiting job matches them. Of those that the empty machine would take, the smallest gives the cause.
    void blameOnTheSlots(const FreeSlots& those) {
        const Resources& left = those.sample.resources;
        const Waiters* smallest = nullptr;
        std::int64_t fewestCpus = 0;
        for (const auto& [key, waiters] : m_waiters) {
            const std::int64_t cpus = m_facts.kinds.all[key.second].cpus;
            if (m_facts.fits(key.second, those) && (smallest == nullptr || cpus < fewestCpus)) {
                smallest = &waiters;
                fewestCpus = cpus;
            }
        }
        Cause cause = smallest == nullptr ? Cause() : lackingIn(left, m_facts.sizeOf(smallest->request));
        if (smallest != nullptr && left.cpus == 0) {
            cause = scarcityOf(resourceNamesOf(m_facts.state.policy->catalogue()).size() - 1);
        } else if (smallest != nullptr && left.cpus < fewestCpus && cause <= scarcityOf(1)) {
            cause = causeOf(CauseKind::Fragmentation);
        } else if (!cause.valid()) {
            const bool lacksCores = smallest != nullptr && left.cpus < fewestCpus;
            const bool noneMatchesAnything = std::ranges::all_of(
                m_waiters, [](const auto& each) { return kindOf(each.first.first) == CauseKind::Unmatchable; });
            cause = causeOf(lacksCores            ? CauseKind::Fragmentation
                            : noneMatchesAnything ? CauseKind::Unmatchable
                                                  : CauseKind::NoJobMayRun);
        }
        Blame& blame = m_blames[cause];
        blame.amount += those.size;
        for (const auto& [key, waiters] : m_waiters) {
            if (smallest == nullptr || m_facts.fits(key.second, those)) {
                blame.waiters.insert(&waiters);
            }
        }
    }

    /// Says why quotas keep these groups, which are at their limits, from capacity that they could use.
    void splitForbidden(double amount, const std::set<std::size_t>& rows) {
        const auto take = [&](CauseKind kind, double most) {
            const double part = std::clamp(most, 0.0, amount);
            book(causeOf(kind), part, rows);
            amount -= part;
            return part;
        };
        double fractions = 0;
        bool mayBorrow = false;
        bool acceptsSurplus = false;
        for (const std::size_t row : rows) {
            const GroupFacts& group = m_facts.groups[row];
            fractions += std::clamp(group.turns.allocation - group.usage, 0.0, 1.0);
            mayBorrow |= group.turns.mayBorrow;
            acceptsSurplus |= group.turns.acceptsSurplus;
        }
        take(CauseKind::Rounding, fractions);
        if (!mayBorrow) {
            take(acceptsSurplus ? CauseKind::Cap : CauseKind::NoSurplus, amount);
            return;
        }
        take(CauseKind::StaleAds, m_facts.staleDemand);

        // The rest was allocated to groups that could not use it, and the rounds did not pass it on.
        std::vector<Split> held(m_facts.groups.size());
        double allHeld = 0;
        for (std::size_t row = 0; row < held.size(); ++row) {
            const GroupFacts& group = m_facts.groups[row];
            const double unusable = std::min(group.turns.allocation, group.demand) - group.usage;
            const bool matchesNothing = group.obstructed.of(CauseKind::Unmatchable) > group.startable;
            held[row].add(matchesNothing ? CauseKind::Unmatchable : CauseKind::HeldQuota, unusable >= 1 ? unusable : 0);
            allHeld += held[row].total();
        }
        const double forHeld = std::min(amount, allHeld);
        for (std::size_t row = 0; row < held.size(); ++row) {
            for (const auto [cause, part] : held[row]) {
                m_entry.groups[row].excess.add(cause, part * forHeld / allHeld);
                m_held.add(cause, part * forHeld / allHeld);
            }
        }
        for (const auto [cause, part] : m_held) {
            take(kindOf(cause), part);
        }
        take(CauseKind::Rounding, amount);
    }

    void book(Cause cause, double amount, const std::set<std::size_t>& rows) {
        if (amount <= negligible) {
            return;
        }
        m_entry.unused.add(cause, amount);
        for (const std::size_t row : rows) {
            m_entry.groups[row].unused.add(cause, amount / static_cast<double>(rows.size()));
        }
    }

    const CycleFacts& m_facts;
    LedgerEntry& m_entry;
    std::map<WaitersKey, Waiters> m_waiters;
    std::map<Cause, Blame> m_blames;
    Split m_held;
};

} // namespace

void splitFreeCapacity(const CycleFacts& facts, LedgerEntry& entry) {
    if (!facts.free.empty()) {
        FreeCapacitySplitter(facts, entry).run();
    }
}

} // namespace quotalab
