#pragma once

#include "core/import/pool_assembly.h"

namespace quotalab {

/// The job ads as batches, in queue order. A batch has a disk for each job, or none. Each running job's slot is
/// told its batch and its position there. A cluster's last batch also gets the jobs that its schedd has yet to make.
std::vector<Batch> loadOfQueue(AdRecords& records, PlacedSlots& placed, const StartTime& start);

/// Makes up jobs for the submitter ads, of the two nearest sizes that together have the advertised weight. Running jobs
/// are left out if there are slot ads, which tell more of them.
std::vector<Batch> loadOfSubmitters(const AdRecords& records);

} // namespace quotalab
