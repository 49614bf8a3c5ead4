#pragma once

#include "core/import/import.h"

namespace quotalab {

/// Replaces the names of an imported scenario's users, domains, machines and schedds, in its history too. The config
/// keeps only the knobs that bear on negotiation, without comments, macros and paths. Both scenarios are then run, and
/// there is a warning unless every figure is the same. The summary gains what was replaced, and what text is left.
/// An import that has failed is handed on as it is. There is no value if the work is cancelled.
Outcome<Import> anonymise(Outcome<Import> import, const Progress& progress = {});

} // namespace quotalab
