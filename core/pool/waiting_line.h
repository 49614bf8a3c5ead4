#pragma once

#include "core/pool/wait_histogram.h"

#include <optional>

namespace quotalab {

/// Knows since when each of a batch's jobs has waited to start. The oldest are taken to start first.
class WaitingLine {
public:
    /// Those that have a slot and are about to start count too, and are the oldest.
    std::int64_t size() const { return m_jobs; }

    /// `since` must not be before that of the jobs that are there.
    void join(std::int64_t jobs, double since);
    /// Takes the oldest job out, if there is one, and returns since when it waited.
    std::optional<double> leave();

    /// Returns the sum of the waits of so many of the newest jobs.
    double secondsWaited(std::int64_t newest, double now) const;
    /// Adds each job's wait so far, but for those that have only come in this instant.
    void addWaitsTo(WaitHistogram& waits, double now) const;

private:
    struct Cohort {
        double since = 0;
        std::int64_t jobs = 0;
    };

    std::vector<Cohort> m_cohorts;
    std::size_t m_oldest = 0; ///< The cohorts before this one have left.
    std::int64_t m_jobs = 0;
    double m_sumOfArrivals = 0;
};

} // namespace quotalab
