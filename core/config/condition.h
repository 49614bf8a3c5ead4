#pragma once

#include "core/config/macro_table.h"

#include <optional>
#include <string_view>

namespace quotalab::config {

/// The truth of what follows `if` or `elif`, once its macros are expanded. Nothing if HTCondor refuses it.
std::optional<bool> evaluateCondition(std::string_view condition, const MacroTable& table);

} // namespace quotalab::config
