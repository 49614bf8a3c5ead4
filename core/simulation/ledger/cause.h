#pragma once

#include "core/base/id.h"

namespace quotalab {

/// Why capacity runs no job, or why a waiting group has less than it is due. docs/findings.md explains each.
enum class CauseKind : std::uint8_t {
    NoJobs,
    NoJobMayRun,
    Unmatchable,
    Fragmentation,
    NoSurplus,
    Cap,
    Rounding,
    HeldQuota,
    Draining,
    Delay,
    StaleAds,
    ScheddLimit,
    LateMaterialization,
    ConcurrencyLimit,
    Ceiling,
    NegotiatorConstraint,
    JobWeights,
    StaticQuotas,
    NoQuota,
    Oversubscription,
    RunningJobs,
    Leftovers,
    Overlap,
    RankPreemption,
    PriorityPreemption,
    Unexplained,
    ScarceResource, ///< It must stay last, because it stands for one cause for each resource.
};

/// A kind of cause or, for a scarce resource, one resource.
using Cause = Id<struct CauseTag>;

constexpr Cause causeOf(CauseKind kind) {
    return Cause(static_cast<std::size_t>(kind));
}

/// The resource is an index in Ledger::resources.
constexpr Cause scarcityOf(std::size_t resource) {
    return Cause(causeOf(CauseKind::ScarceResource).index() + resource);
}

constexpr CauseKind kindOf(Cause cause) {
    return static_cast<CauseKind>(std::min(cause, scarcityOf(0)).index());
}

/// An amount, split among its causes.
class Split {
public:
    struct Part {
        Cause cause;
        double amount = 0;

        bool operator==(const Part&) const = default;
    };

    void add(Cause cause, double amount) {
        if (!(amount > 0)) {
            return;
        }
        const auto known = std::ranges::find(m_parts, cause, &Part::cause);
        (known != m_parts.end() ? *known : m_parts.emplace_back(Part{cause})).amount += amount;
    }
    void add(CauseKind kind, double amount) { add(causeOf(kind), amount); }

    double total() const {
        double sum = 0;
        for (const Part& part : m_parts) {
            sum += part.amount;
        }
        return sum;
    }
    double of(Cause cause) const {
        const auto known = std::ranges::find(m_parts, cause, &Part::cause);
        return known != m_parts.end() ? known->amount : 0;
    }
    double of(CauseKind kind) const { return of(causeOf(kind)); }

    /// Shrinks all parts alike, if they come to more than this.
    void limitTo(double most) {
        const double sum = total();
        if (most <= 0) {
            m_parts.clear();
        }
        for (Part& part : m_parts) {
            part.amount *= sum > most ? most / sum : 1;
        }
    }
    void clear() { m_parts.clear(); }

    auto begin() const { return m_parts.begin(); }
    auto end() const { return m_parts.end(); }
    bool operator==(const Split&) const = default;

private:
    std::vector<Part> m_parts;
};

} // namespace quotalab
