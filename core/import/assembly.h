#pragma once

#include "core/import/pool_assembly.h"

namespace quotalab {

enum class LoadSource { None, Queue, Submitters, History };

/// Makes the recorded slots the scenario's pool and claims, and `load` the scenario's jobs. Without slot ads the
/// scenario keeps its pool, and without a load its idle jobs, but its claims go. Its start time must already be the
/// ads'.
PlacedSlots assemble(AdRecords& records, LoadSource load, bool keepSlotNames, Scenario& scenario);

} // namespace quotalab
