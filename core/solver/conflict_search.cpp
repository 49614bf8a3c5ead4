#include "core/solver/conflict_search.h"

#include <algorithm>

namespace quotalab {

Goal withAmountsThatFit(Goal goal, const Drafter& drafter) {
    constexpr double step = 0.99;
    constexpr double toSpare = 0.03;
    constexpr int mostSteps = 500;
    std::vector<Promise> promises = drafter.scenario().promises;
    for (int steps = 0; steps < mostSteps; ++steps) {
        // Once a floor has to give way, it leaves room for whole jobs and machines too.
        const auto conflict = conflictOfAmounts(drafter.tree(), promises, drafter.stages(), steps == 0 ? 0 : -toSpare);
        if (!conflict) {
            break;
        }
        for (const std::size_t index : conflict->promises) {
            if (promises[index].isFloor()) {
                promises[index].amount *= step;
                goal.leastMargins[index] =
                    promises[index].amount / drafter.scenario().promises[index].amount - 1 + aimedMargin;
            }
        }
    }
    return goal;
}

std::vector<std::size_t> searchForConflict(const Goal& goal, SketchSearch& search) {
    constexpr int patience = 2;
    const auto attemptFor = [&](const std::vector<std::size_t>& promises) -> std::optional<Attempt> {
        const Goal part = goal.restrictedTo(promises).withTolerance(promises);
        Attempt attempt = search.run(part, patience);
        return part.costOf(attempt.readings) == 0 ? std::optional(std::move(attempt)) : std::nullopt;
    };
    // Each config that keeps the set so far shows the next promise to add, so that few searches have to fail.
    std::vector<std::size_t> conflict;
    for (std::optional<Attempt> attempt = search.bestFor(goal); attempt; attempt = attemptFor(conflict)) {
        const std::vector<std::size_t> missed = goal.missedIn(attempt->readings);
        const std::vector<std::size_t> broken = goal.withTolerance(missed).missedIn(attempt->readings);
        if (broken.empty()) {
            return {};
        }
        conflict.push_back(broken.front());
    }
    for (std::size_t place = conflict.size() - 1; place-- > 0;) {
        std::vector<std::size_t> others = conflict;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(place));
        conflict = attemptFor(others) ? conflict : others;
    }
    std::ranges::sort(conflict);
    return conflict;
}

} // namespace quotalab
