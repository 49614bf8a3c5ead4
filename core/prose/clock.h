#pragma once

#include <cstdint>
#include <string>

// These functions word a moment of a run as the pool's own clock shows it. `start` is the local time at which the run
// starts, which is StartTime::sinceEpoch plus its utcOffset, and `seconds` count from there.
namespace quotalab::prose {

/// Returns "Mon 14:00". From the eighth day on, it has the date too: "Mon 12 Jan 14:00".
std::string clock(double seconds, std::int64_t start);
/// Returns "14:00", or "14:00:20" where the seconds are wanted.
std::string timeOfDay(double seconds, std::int64_t start, bool withSeconds = false);
/// Returns "Mon 12 Jan".
std::string day(double seconds, std::int64_t start);

} // namespace quotalab::prose
