#pragma once

#include <cstdint>
#include <vector>

namespace quotalab {

/// Counts how long jobs waited, in buckets that are at most 1/32 of their value wide. Histograms can be merged.
class WaitHistogram {
public:
    /// `seconds` must not be negative, and `jobs` must be positive.
    void add(double seconds, std::int64_t jobs);
    void add(const WaitHistogram& other);
    void clear() { m_buckets.clear(); }

    std::int64_t jobs() const;
    /// Returns a wait that some job had, and that at least this fraction of the jobs did not pass. It is exact for a
    /// fraction of 1, and otherwise at most 3 % too long. There must be a job.
    double quantile(double fraction) const;

    bool operator==(const WaitHistogram&) const = default;

private:
    struct Bucket {
        double longest = 0;
        std::int64_t jobs = 0;

        bool operator==(const Bucket&) const = default;
    };

    std::vector<Bucket> m_buckets; ///< Only those with jobs are there, in ascending order.
};

} // namespace quotalab
