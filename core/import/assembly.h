#pragma once

#include "core/import/snapshot.h"

namespace quotalab {

enum class LoadSource { None, Queue, Submitters, History };

/// Makes a snapshot's slots the scenario's pool and claims, and `load` the scenario's jobs. A side of which there
/// are no ads stays, less what tied it to the other. The scenario's start time must be the ads' own already.
void assemble(Snapshot& snapshot, LoadSource load, bool keepSlotNames, Scenario& scenario);

} // namespace quotalab
