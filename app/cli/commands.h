#pragma once

#include "app/cli/command.h"

// Each command is defined in the file of its name, and listed in main.cpp.
namespace quotalab::cli {

Command checkCommand();
Command snapshotCommand();
Command importCommand();
Command backtestCommand();
Command exportCommand();
Command evalCommand();
Command simulateCommand();
Command verifyCommand();
Command solveCommand();
Command promisesCommand();
Command explainCommand();
Command sweepCommand();
Command compareCommand();
Command reportCommand();
Command generateCommand();
Command adsCommand();
Command userprioCommand();
Command benchCommand();

} // namespace quotalab::cli
