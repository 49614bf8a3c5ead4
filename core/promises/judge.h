#pragma once

#include "core/scenario/scenario.h"
#include "core/simulation/series.h"

#include <span>

namespace quotalab {

struct WatchedRun;

/// A promise is kept while it falls short by no more than this part of its amount.
inline constexpr double promiseTolerance = 0.02;
/// A group that gets only leftovers may hold this fraction of the pool.
inline constexpr double leftoversShare = 0.02;

enum class PromiseStatus { NotTested, Kept, Broken };

/// What one run says of one promise.
struct Reading {
    PromiseStatus status = PromiseStatus::NotTested;
    /// These two are in the promise's own unit: a fraction, cores or seconds. A condition is 1 if it is true.
    double value = 0;
    double needed = 0;
    /// It does better than promised by this part of the amount, or worse if this is negative.
    double margin = 0;
    CycleSpan cycles{}; ///< The value is of these, which are the worst.

    bool operator==(const Reading&) const = default;
};

/// Judges each of the promises by a run that was watched for them. They bear on each other, because a group that is
/// capped does not count as waiting for the pool.
std::vector<Reading> judge(std::span<const Promise> promises, const WatchedRun& run);

/// Returns the amount that a group's promise stands for in a pool that has so much of its resource, if it has one.
std::optional<double> levelOf(const Promise& promise, double poolTotal);

} // namespace quotalab
