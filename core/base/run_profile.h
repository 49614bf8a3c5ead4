#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string_view>

namespace quotalab {

/// What a run spends its time on, in the order of a cycle.
enum class Phase { Preparing, Pool, Accounting, Allocating, Matching, Starting, Recording, Storing };

struct PhaseName {
    Phase phase;
    std::string_view name; ///< Also its key in JSON.
    std::string_view meaning;
};

inline constexpr std::array<PhaseName, 8> phaseNames{{
    {Phase::Preparing, "preparing", "Making the ads, and finding which of them are alike"},
    {Phase::Pool, "pool", "Jobs ending and arriving between cycles, and fresh ads"},
    {Phase::Accounting, "accounting", "Ageing priorities, and reconciling match records with the slots"},
    {Phase::Allocating, "allocating", "Dividing the pool among groups, and sorting them"},
    {Phase::Matching, "matching", "Serving submitters: evaluating, ranking and matching"},
    {Phase::Starting, "starting", "Starting the matched jobs"},
    {Phase::Recording, "recording", "Collecting the result"},
    {Phase::Storing, "storing", "Writing the accountant"},
}};

/// What a run cost. These are Quotalab's own times, which show relative cost and not a real negotiator's seconds.
struct RunProfile {
    /// CPU seconds of the run's thread.
    std::array<double, phaseNames.size()> seconds{};
    /// How often expressions were evaluated between a job and a slot, or between a class of each.
    std::int64_t evaluations = 0;
    /// The evaluator's steps, which grow with an expression's complexity and, unlike times, repeat exactly.
    std::int64_t steps = 0;
    std::int64_t matches = 0;

    double& operator[](Phase phase) { return seconds[static_cast<std::size_t>(phase)]; }
    double operator[](Phase phase) const { return seconds[static_cast<std::size_t>(phase)]; }
    double totalSeconds() const { return std::accumulate(seconds.begin(), seconds.end(), 0.0); }
    bool operator==(const RunProfile&) const = default;
};

} // namespace quotalab
