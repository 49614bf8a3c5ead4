#include "core/backtest/stretch.h"

#include "core/prose/clock.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

/// Returns the time in which all that ran is among the history's jobs, or else as much as they tell.
Stretch coveredBy(const History& history) {
    constexpr std::int64_t shortestTelling = 1800;
    std::int64_t firstQueued = INT64_MAX;
    std::int64_t lastEnd = 0;
    std::int64_t longestRun = 0;
    for (const PastJobs& fate : history.fates) {
        if (fate.startedAt && fate.endedAt) {
            firstQueued = std::min(firstQueued, fate.queuedAt);
            lastEnd = std::max(lastEnd, *fate.endedAt);
            longestRun = std::max(longestRun, *fate.endedAt - *fate.startedAt);
        }
    }
    // A queue tells of the time since the last job ended, unless the history was taken long before it.
    const std::int64_t to = history.hasQueue ? std::min(history.takenAt.sinceEpoch, lastEnd + longestRun) : lastEnd;
    const std::int64_t since = std::max(history.completeSince, std::min(firstQueued, to));
    return {to - since >= shortestTelling ? since : std::min(firstQueued, to), to};
}

} // namespace

Outcome<Stretch> stretchOf(const History& history, const StretchRequest& request, std::int64_t interval) {
    const Stretch covered = coveredBy(history);
    const std::int64_t to = std::min(request.until.value_or(covered.to), covered.to);
    const auto asked = static_cast<std::int64_t>(std::min(request.length, static_cast<Seconds>(covered.length())));
    const std::int64_t cycles = std::min(asked, to - covered.from) / interval;
    if (cycles > 0) {
        return {Stretch{to - cycles * interval, to}};
    }
    const auto moment = [&](std::int64_t time) {
        const std::int64_t local = time + history.takenAt.utcOffset;
        return prose::day(0, local) + " " + prose::timeOfDay(0, local, true);
    };
    return {{},
            {{Severity::Error,
              "short-history",
              {.file = "", .key = "history"},
              "It reaches from " + moment(covered.from) + " to " + moment(covered.to) +
                  ", which leaves no whole negotiation cycle to replay."}}};
}

std::int64_t Spell::secondsIn(const Stretch& stretch) const {
    return std::max<std::int64_t>(std::min(to, stretch.to) - std::max(from, stretch.from), 0);
}

std::vector<Spell> spellsOf(const PastJobs& fate) {
    std::vector<Spell> spells;
    std::int64_t waitsSince = fate.queuedAt;
    const std::int64_t first = std::max(fate.firstStartedAt, fate.queuedAt);
    const std::int64_t evictedAt = std::min(first + fate.lostSeconds, fate.startedAt.value_or(INT64_MAX));
    if (evictedAt > first) {
        spells.push_back({first, evictedAt, first - waitsSince, false});
        waitsSince = evictedAt;
    }
    if (fate.startedAt) {
        spells.push_back({*fate.startedAt, fate.endedAt.value_or(INT64_MAX), *fate.startedAt - waitsSince});
    }
    return spells;
}

std::int64_t coresOf(const PastJobs& fate, const History& history) {
    return fate.cpus.value_or(history.jobs[fate.batch].cpus);
}

} // namespace quotalab
