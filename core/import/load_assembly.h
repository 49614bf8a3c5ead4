#pragma once

#include "core/import/pool_assembly.h"

namespace quotalab {

/// The job ads as batches, in queue order. Each running job's slot is told its batch.
std::vector<Batch> loadOfQueue(Snapshot& snapshot, PlacedSlots& placed);

/// Jobs of the two nearest sizes that together have the advertised weight. Running ones come from their slots' ads,
/// if there are any.
std::vector<Batch> loadOfSubmitters(const Snapshot& snapshot);

} // namespace quotalab
