#pragma once

#include "core/base/problem.h"
#include "core/scenario/history.h"

namespace quotalab {

/// A stretch of a site's past, in seconds since 1970.
struct Stretch {
    std::int64_t from = 0;
    std::int64_t to = 0;

    std::int64_t length() const { return to - from; }
};

struct StretchRequest {
    static constexpr std::int64_t mostHours = 744;

    Seconds length = 86'400;
    std::optional<std::int64_t> until{}; ///< By default it is as late as the history tells.
};

/// Returns as much of the request as the history covers, in whole intervals of the negotiator.
Outcome<Stretch> stretchOf(const History& history, const StretchRequest& request, std::int64_t interval);

/// A time for which a job really held a slot.
struct Spell {
    std::int64_t from = 0;
    std::int64_t to = 0; ///< It is INT64_MAX if the job still ran when the ads were taken.
    std::int64_t waited = 0;
    bool isLast = true; ///< Otherwise the job was evicted.

    std::int64_t secondsIn(const Stretch& stretch) const;
};

/// Returns them in order. There are at most two, since ads give no dates for the runs in between.
std::vector<Spell> spellsOf(const PastJobs& fate);
std::int64_t coresOf(const PastJobs& fate, const History& history);

} // namespace quotalab
