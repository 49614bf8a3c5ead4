#pragma once

#include "core/config/config.h"

#include <functional>
#include <string_view>

// Edits of GROUP_NAMES alone. They keep its layout, its comments and the macros that it is built from where they can,
// and otherwise write the list out.
namespace quotalab::config {

/// Every word of the list, even those that the negotiator drops.
std::vector<std::string> listedGroupNames(const Config& config);

/// They go together, after the nearest relative of the first.
Config withNamesListed(Config config, const std::vector<std::string>& names);

/// Replaces each name with what `change` makes of it. An empty one is taken off the list.
Config withNamesChanged(Config config, const std::function<std::string(std::string_view name)>& change);

} // namespace quotalab::config
