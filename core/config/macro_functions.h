#pragma once

#include "core/base/problem.h"

#include <functional>
#include <string_view>

namespace quotalab::config {

/// The expanded value of a name, or nothing if it is not defined.
using NameExpansion = std::function<std::optional<std::string>(std::string_view name)>;

/// Whether "$word(" starts a macro. Case matters.
bool isMacroFunction(std::string_view word);

/// The value of $function(body). The problems have no location.
Outcome<std::string> callMacroFunction(std::string_view function, std::string_view body, const NameExpansion& valueOf);

} // namespace quotalab::config
