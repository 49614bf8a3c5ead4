#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/match/strategy.h"
#include "core/scenario/scenario.h"
#include "core/simulation/result.h"

#include <functional>

namespace quotalab {

enum class AccountantPlace {
    Memory,          ///< For previews and trials.
    TemporaryFolder, ///< LevelDB, removed when the run ends.
    Folder,          ///< LevelDB in `accountantFolder`, continuing from what is there.
};

struct RunOptions {
    AccountantPlace accountant = AccountantPlace::Memory;
    std::string accountantFolder{};
    /// In cycles, after each one. In a long cycle it is also called in between, with the same figures as before.
    Progress progress{};
    /// Likewise after each cycle, with the groups' and the submitters' series so far.
    std::function<void(const Result&)> afterCycle{};
    MatchStrategy strategy = MatchStrategy::Classes;
    /// Their series take most of a result's memory.
    bool withSubmitters = true;
    /// Times each phase, for Result::profile. Reading the clock slows the run a little.
    bool profile = false;
};

/// Runs the scenario. Errors in it or in its config give no result; a cancelled run gives the cycles that it
/// finished. Runs share nothing, so any number can go on at once.
Outcome<Result> simulate(const Scenario& scenario, const RunOptions& options = {});

} // namespace quotalab
