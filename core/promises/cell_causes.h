#pragma once

#include "core/config/settings.h"
#include "core/promises/verify.h"

namespace quotalab {

/// Gives each broken cell its cause. It repeats the worst runs with a ledger, on all cores, and reads that over the
/// cycles in which the promise did worst. Returns false if it is cancelled.
bool addCauses(Matrix& matrix, const Scenario& scenario, const Settings& settings, const Progress& progress);

} // namespace quotalab
