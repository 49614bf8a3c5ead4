#pragma once

#include "app/cli/command.h"
#include "core/import/import.h"

// These are the steps that the commands which make a scenario from a pool share.
namespace quotalab::cli {

Option scenarioOutputOption();
Option anonymiseOption();

/// Returns the call's --output. Throws WrongCall if there is none, or if it is one of the inputs.
std::string scenarioPathOf(const Call& call, const std::vector<std::string>& inputs);

/// Imports the call's arguments, with its options about the daemons.
Outcome<Import> importArguments(const Call& call, HistoryUse history);

/// Reports the problems, anonymises the scenario if the call says so, writes it, and prints the summary.
ExitStatus saveImport(Outcome<Import> import, const std::string& path, const Call& call);

} // namespace quotalab::cli
