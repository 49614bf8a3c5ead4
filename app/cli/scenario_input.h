#pragma once

#include "app/cli/command.h"
#include "core/simulation/simulate.h"

// The first steps of every command that works on a scenario. Each reports its own problems.
namespace quotalab::cli {

/// With the call's --cycles, if it has one, in place of the file's.
std::optional<Scenario> openScenario(const std::string& path, const Call& call);

/// Nothing if it has errors or is interrupted. `path` is where it came from.
std::optional<Result> runScenario(const Scenario& scenario, const std::string& path, RunOptions options = {});

inline Option cyclesOption() {
    return {"cycles", "N", "Runs this many cycles, in place of the scenario's."};
}

} // namespace quotalab::cli
