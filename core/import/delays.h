#pragma once

#include "core/import/ad_view.h"
#include "core/scenario/scenario.h"

#include <deque>

namespace quotalab {

/// Works out a pool's real timing from the dates in the ads of running and past jobs.
class Delays {
public:
    /// Returns the seconds from the start of the job's shadow to that of its program, if its last run got so far.
    static std::optional<Seconds> setupOf(const AdView& job);
    /// Returns a number that stands for the claim of the job's present or last run, or 0 if the ad names none.
    static std::uint64_t claimOf(const AdView& job);
    void see(const AdView& job, std::optional<std::int64_t> endedAt);

    /// These are medians, since a few jobs transfer files for very long. Each is empty if no ad shows it.
    std::optional<Seconds> startDelay() const;
    std::optional<Seconds> reuseDelay() const;

private:
    struct Run {
        std::uint64_t claim = 0; ///< It is a hash of the public claim id, or 0.
        std::int64_t startedAt = 0;
        Seconds setup = 0;
        std::optional<std::int64_t> endedAt;
    };

    std::deque<Run> m_runs;
};

} // namespace quotalab
