#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/match/strategy.h"
#include "core/scenario/scenario.h"
#include "core/simulation/result.h"

#include <functional>
#include <memory>

namespace quotalab {

class Checkpoints;
class Model;
class Observer;

enum class AccountantPlace {
    Memory,          ///< This is for previews and trials.
    TemporaryFolder, ///< It is in LevelDB, and is removed when the run ends.
    Folder,          ///< It is in LevelDB in `accountantFolder`, and continues from what is there.
};

struct RunOptions {
    AccountantPlace accountant = AccountantPlace::Memory;
    std::string accountantFolder{};
    /// It is told of each cycle. In a long cycle it is also called in between, with the same figures as before.
    Progress progress{};
    /// It is shown the groups' and the submitters' series whenever they have gained an entry.
    std::function<void(const Result&)> afterCycle{};
    /// A model that is compiled already keeps its own.
    MatchStrategy strategy = MatchStrategy::Classes;
    /// Their series take most of a result's memory.
    bool withSubmitters = true;
    /// This times each phase, for Result::profile. Reading the clock slows the run a little.
    bool profile = false;
    /// This gives the result what a verdict needs: its ledger, and the counts of Result::profile.
    bool withLedger = false;
    /// This takes the place of the scenario's number of cycles.
    std::optional<std::int64_t> cycles{};
    /// Each entry of the result is the mean over so many cycles, which must be at least 1.
    std::int64_t cyclesPerEntry = 1;
    /// Unless it is null, it receives the run's checkpoints, for traceCycle().
    std::shared_ptr<const Checkpoints>* checkpoints = nullptr;
    /// These watch the run too, in this order.
    std::vector<Observer*> observers{};
};

/// Runs the scenario. Errors in it or in its config give no result; a cancelled run gives the cycles that it finished.
/// Runs share nothing that changes, so any number can go on at once.
Outcome<Result> simulate(const Scenario& scenario, const RunOptions& options = {});
Outcome<Result> simulate(const Model& model, const RunOptions& options = {});

} // namespace quotalab
