#pragma once

#include <cstdint>

// These limits on a scenario keep sums from overflowing, and a run within a workstation's memory.
namespace quotalab::limits {

inline constexpr std::int64_t scenarioBytes = std::int64_t{512} << 20;
inline constexpr std::int64_t promisesBytes = 1 << 20;
/// This counts the machines at their most, and the dynamic slots that the jobs could carve from them.
inline constexpr std::int64_t slotCount = 4'000'000;
inline constexpr std::int64_t jobCount = 2'000'000'000;
inline constexpr std::int64_t cycles = 1'000'000;
/// The numbers in a result, at 8 bytes each.
inline constexpr std::int64_t resultFigures = 240'000'000;

/// Jobs that arrive one by one in the course of a run. Unlike a backlog, each costs time.
inline constexpr std::int64_t arrivingJobs = 200'000'000;
/// Each job that starts costs time too, however short it is.
inline constexpr std::int64_t jobStarts = 200'000'000;
/// A backtest replays each job of a history, also those that never ran.
inline constexpr std::int64_t pastJobs = 20'000'000;
inline constexpr double arrivalsPerHour = 1e7;
inline constexpr double nightRate = 1000;
inline constexpr double runtimeSpread = 10;
inline constexpr std::int64_t configChanges = 1000;
inline constexpr std::int64_t promises = 500;
inline constexpr std::int64_t ownSituations = 100;
inline constexpr std::int64_t seeds = 1000;
inline constexpr double poolFactor = 100;
/// A situation lasts three times a promise's seconds, so those may be a month at most.
inline constexpr double promisedSeconds = 31 * 86400;

inline constexpr std::int64_t cpus = 1'000'000;
/// The most memory, disk or other resource on one machine or in one request.
inline constexpr std::int64_t amount = 1'000'000'000'000;
inline constexpr double seconds = 1e12;
inline constexpr double shortestRuntime = 0.001;

} // namespace quotalab::limits
