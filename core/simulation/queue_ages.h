#pragma once

#include <cstdint>
#include <vector>

namespace quotalab {

/// How long a batch's idle jobs have waited, from its counts at each cycle. The oldest are taken to leave first.
class QueueAges {
public:
    /// For each cycle that leaves jobs idle. Those that were not newly submitted have been evicted, and wait afresh.
    void update(std::size_t cycle, double now, std::int64_t submitted, std::int64_t idle, double waited);

    /// Summed over the idle jobs.
    double secondsWaited(double now) const { return static_cast<double>(m_idle) * now - m_sumOfArrivals; }

private:
    struct Cohort {
        double since = 0;
        std::int64_t jobs = 0;
    };

    std::vector<Cohort> m_cohorts;
    std::size_t m_oldest = 0; ///< Those before it have left.
    std::size_t m_cycle = 0;
    std::int64_t m_submitted = 0;
    std::int64_t m_idle = 0;
    double m_sumOfArrivals = 0;
};

} // namespace quotalab
