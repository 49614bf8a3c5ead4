#pragma once

#include "app/cli/command.h"

// The table of commands in the forms that a package installs, so that none of them can fall behind it.
namespace quotalab::cli {

std::string manPage(const std::vector<Command>& commands);
std::string bashCompletion(const std::vector<Command>& commands);
std::string zshCompletion(const std::vector<Command>& commands);

} // namespace quotalab::cli
