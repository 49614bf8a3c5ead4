#pragma once

#include "core/base/progress.h"
#include "core/config/settings.h"
#include "core/scenario/scenario.h"
#include "core/simulation/result.h"

namespace quotalab {

enum class SweepAxis {
    PoolSize,
    Quota,  ///< Of one group, in slots. A dynamic quota becomes the fraction that gives so many. Siblings keep theirs.
    Demand, ///< Of one group's jobs. A parent's is spread over its subtree, in the proportions of today.
};

inline constexpr std::int64_t mostSweepSteps = 10'000'000;

struct SweepRequest {
    SweepAxis axis = SweepAxis::PoolSize;
    std::string group{}; ///< Not for PoolSize.
    std::int64_t from = 0;
    std::int64_t to = 0;
    /// With a longer step, cliffs are still exact, and starved ranges are exact to the step.
    std::int64_t step = 1;
    /// Every step is examined, but about this many are kept, and those on either side of cliffs and starved ranges.
    std::size_t mostPoints = 2000;
};

/// How many groups a quick sweep allocates in all, which is its steps times the groups of the tree.
inline constexpr double quickSweepAllocations = 5e6;

/// Requests a quick sweep over these pool sizes. Its step grows with the range, and with the groups to allocate at
/// each.
SweepRequest sweepAround(double smallest, double largest, std::size_t mostPoints, std::size_t groups);

/// A jump that does not shrink with the step, as a steep slope would.
struct Cliff {
    std::size_t group = 0; ///< Index in Sweep::groups.
    std::int64_t at = 0;   ///< The first value after the jump.
    double before = 0;
    double after = 0;

    double change() const { return after - before; }
};

/// The group has demand, and is allocated less than one slot. Both ends belong to it.
struct StarvedRange {
    std::size_t group = 0;
    std::int64_t from = 0;
    std::int64_t to = 0;
};

struct SweptGroup {
    std::string name;
    std::size_t parent = 0;
    double demand = 0;
    Series allocated{}; ///< For its own jobs, at each point, before fractions are cut or dealt.
    Series subtree{};   ///< This adds its subgroups'. It is empty for the root and for a group that has none.
};

struct Sweep {
    SweepRequest request;
    AllocationRules rules;
    double today = 0; ///< Where on the axis the scenario starts.
    std::vector<std::int64_t> points;
    std::vector<SweptGroup> groups;    ///< In tree order, from the root.
    std::vector<Cliff> cliffs;         ///< By place, then the greatest fall first.
    std::vector<StarvedRange> starved; ///< By group, then place.
};

/// The first round's allocation all along an axis, under the demand of all the scenario's batches at once. It uses all
/// cores. No value if the scenario or the request has errors, or if it is cancelled.
Outcome<Sweep> sweep(const Scenario& scenario, const SweepRequest& request, const Progress& progress = {});

/// The same under other settings than the scenario starts with. It must have passed checkScenario().
Outcome<Sweep> sweep(const Scenario& scenario, const Settings& settings, const SweepRequest& request,
                     const Progress& progress = {});

} // namespace quotalab
