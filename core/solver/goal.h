#pragma once

#include "core/promises/judge.h"

namespace quotalab {

/// It has one reading for each promise that the solver judges by.
using TrialReadings = std::vector<Reading>;

/// The solver leaves half of the tolerance to the seeds that it has not tried.
inline constexpr double aimedMargin = -promiseTolerance / 2;

/// What a search is to reach. Giving way on a promise's amount is asking less of its margin.
struct Goal {
    /// Each promise has the least margin that will do, or no value if it does not count.
    std::vector<std::optional<double>> leastMargins;
    bool mayPreempt = false;
    bool mayDrain = false;
    /// The search goes on from configs that meet this promise, while there are any, and not from those that give it up.
    std::optional<std::size_t> firm{};

    /// Returns how far the promise is from its least margin, or 0.
    double lackOf(std::size_t promise, const TrialReadings& readings) const;
    /// Returns the promises that lack anything in any of the trials, those that lack most first.
    std::vector<std::size_t> missedIn(std::span<const TrialReadings> trials) const;
    bool isMetIn(const TrialReadings& readings) const { return missedIn({&readings, 1}).empty(); }
    /// It is 0 if the goal is met in all of these trials, and otherwise the greater the more is lacking.
    double costOf(std::span<const TrialReadings> trials) const;

    /// Returns it with these promises' whole tolerance granted.
    Goal withTolerance(std::span<const std::size_t> promises) const;
    /// Whether the whole tolerance would do.
    bool isNearlyMetIn(std::span<const TrialReadings> trials) const {
        return withTolerance(missedIn(trials)).missedIn(trials).empty();
    }
    /// Returns it with only these promises counting.
    Goal restrictedTo(std::span<const std::size_t> promises) const;
};

/// Returns the index of the trial in which the promise has the least margin, if any tests it.
std::optional<std::size_t> worstTrialOf(std::size_t promise, std::span<const TrialReadings> trials);

} // namespace quotalab
