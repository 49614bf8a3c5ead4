#pragma once

#include "app/cli/command.h"
#include "core/analysis/ensemble.h"
#include "core/simulation/simulate.h"

// The first steps of every command that works on a scenario. Each reports its own problems.
namespace quotalab::cli {

/// With the call's --config, --promises and --cycles in place of the file's own, and with the jobs that --busy adds.
std::optional<Scenario> openScenario(const std::string& path, const Call& call);
/// Likewise, but it keeps its own config and promises, which are what the call's are set against.
std::optional<Scenario> openBaseline(const std::string& path, Call call);

/// Reports problems of a scenario that openScenario() gave, each under the file that it came from.
ExitStatus reportOfScenario(Problems problems, const std::string& path, const Call& call);

/// Throws WrongCall if the option names one of the call's inputs.
void refuseToOverwrite(const std::vector<std::string>& inputs, const Call& call, const std::string& what,
                       const std::string& option = "output");

/// Nothing if it has errors or is interrupted. `path` is where it came from.
std::optional<Result> runScenario(const Scenario& scenario, const std::string& path, RunOptions options = {});

/// Returns the call's --seeds. Throws WrongCall.
std::size_t seedsOf(const Call& call, std::size_t byDefault = 1);

/// Runs the other seeds. Nothing if a run is refused or it is interrupted.
std::optional<Ensemble> runSeeds(const FinishedRun& run, const std::optional<FinishedRun>& baseline, std::size_t seeds);

/// Gives both the longer warm-up, so that their figures cover the same time.
void shareWarmUp(Scenario& baseline, Scenario& scenario);

/// Ends a table with them. Beside CSV they go to standard error, and JSON has a key for them instead.
void printAssumptions(const std::vector<std::string>& assumptions, Format format);

inline Option seedsOption() {
    return {"seeds", "N", "Runs N seeds on all cores, and gives the figures their range."};
}

inline Option configOption() {
    return {"config", "FILE...",
            "Uses these config files, or this config.d folder, in place of the scenario's config."};
}

inline Option promisesOption() {
    return {"promises", "FILE", "Uses the promises in this file in place of the scenario's."};
}

inline Option busyOption() {
    return {"busy", "", "Adds an endless backlog for every group, so that they all compete."};
}

inline Option cyclesOption() {
    return {"cycles", "N", "Runs this many cycles, in place of the scenario's."};
}

} // namespace quotalab::cli
