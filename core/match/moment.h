#pragma once

#include "core/accountant/accountant.h"
#include "core/base/random.h"
#include "core/classad/evaluate.h"

#include <cmath>

namespace quotalab {

/// How long the result of an evaluation holds, from the longest to the shortest.
enum class Lifetime {
    Run,
    Moment, ///< It read the clock, or a figure that is fixed for one cycle.
    Once,   ///< It read live usage, the submitter being served, or random().
};

/// The turn in which a submitter is being served.
struct Serving {
    SubmitterId submitter;
    GroupId negotiatingGroup;
    bool autoregroup = false;
};

/// Everything that an ad can read besides its slot or its job.
class Moment {
public:
    Moment(const Accountant& accountant, const GroupTree& tree, std::int64_t startTime, int utcOffset,
           std::uint64_t seed)
        : accountant(accountant), tree(tree), utcOffset(utcOffset), random(seed), m_startTime(startTime) {}

    /// Seconds from the start of the run.
    double now() const { return m_now; }
    bool negotiating() const { return m_negotiating; }
    /// Changes whenever results of Lifetime::Moment lapse. It is never 0.
    std::uint64_t serial() const { return m_serial; }

    /// A time of the run as ads show it: whole seconds since 1970.
    std::int64_t timestamp(double time) const { return m_startTime + static_cast<std::int64_t>(std::floor(time)); }

    classad::Environment environment() { return {.now = timestamp(m_now), .utcOffset = utcOffset, .random = &random}; }

    void advanceTo(double time) {
        m_serial += time != m_now ? 1 : 0;
        m_now = time;
    }
    void setNegotiating(bool negotiating) {
        ++m_serial;
        m_negotiating = negotiating;
    }

    const Accountant& accountant;
    const GroupTree& tree;
    const int utcOffset;
    Random random;
    Meter meter;

    // The negotiator keeps these.
    std::optional<Serving> serving;
    Table<GroupId, double> quotas;         ///< Empty without groups.
    Table<GroupId, double> previousQuotas; ///< As the last cycle left them. Empty in the first.

private:
    std::int64_t m_startTime;
    double m_now = 0;
    bool m_negotiating = false;
    std::uint64_t m_serial = 1;
};

/// The result of an evaluation, kept for as long as it holds.
template <typename T>
class Cached {
public:
    bool holds(const Moment& moment) const { return m_until >= moment.serial(); }
    const T& value() const { return m_value; }
    Lifetime lifetime() const {
        return m_until == forEver ? Lifetime::Run : m_until == 0 ? Lifetime::Once : Lifetime::Moment;
    }

    void set(T value, Lifetime lifetime, const Moment& moment) {
        m_value = std::move(value);
        m_until = lifetime == Lifetime::Run ? forEver : lifetime == Lifetime::Moment ? moment.serial() : 0;
    }

private:
    static constexpr std::uint64_t forEver = UINT64_MAX;
    T m_value{};
    std::uint64_t m_until = 0;
};

} // namespace quotalab
