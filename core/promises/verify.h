#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/promises/judge.h"

namespace quotalab {

/// One promise in one situation, over all the seeds.
struct PromiseCell {
    Reading worst{}; ///< It is that of the seed with the least margin.
    std::uint64_t worstSeed = 0;
    // These are the least and the most value among the seeds that tested it.
    double least = 0;
    double most = 0;
    // Only a broken one has these.
    std::string causeCode{};
    std::string cause{}; ///< It is a sentence or two.
};

/// The promises of a scenario, against its situations.
struct Matrix {
    std::vector<Promise> promises{};
    std::vector<Situation> situations{};
    std::vector<std::vector<PromiseCell>> cells{}; ///< They are by promise, and then by situation.
    std::size_t seeds = 1;                         ///< The situations with chance in them ran on so many.

    /// It is broken if a cell is, and not tested if none is tested.
    PromiseStatus statusOf(std::size_t promise) const;
    /// Returns the situation in which it has the least margin, if any tests it.
    std::optional<std::size_t> worstSituationOf(std::size_t promise) const;
    std::size_t count(PromiseStatus status) const;
    bool isKept() const { return count(PromiseStatus::Broken) == 0; }
};

/// Runs every situation on all cores. There is no value if the scenario, its config or its promises have errors, or if
/// the work is cancelled. Problems have a key and no file.
Outcome<Matrix> verify(const Scenario& scenario, const Progress& progress = {});

/// Warns of each promise that no situation tests, which therefore cannot break.
Problems warnOfUntested(const Matrix& matrix);

/// Returns the scenario behind a cell, with the seed that did worst, to be opened and explored.
Scenario scenarioOfCell(const Scenario& scenario, const Matrix& matrix, std::size_t promise, std::size_t situation);

} // namespace quotalab
