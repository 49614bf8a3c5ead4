#pragma once

#include "core/scenario/import/snapshot.h"

namespace quotalab {

/// Makes a snapshot's slots the scenario's pool and claims, and its jobs the scenario's load. A side of which there
/// are no ads stays, less what tied it to the other. The scenario's start time must be the ads' own already.
void assemble(Snapshot& snapshot, bool keepSlotNames, Scenario& scenario);

} // namespace quotalab
