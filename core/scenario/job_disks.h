#pragma once

#include "core/scenario/scenario.h"

#include <span>

// Edits of a batch's queue that keep each job's entry of Batch::disks with that job.
namespace quotalab {

/// Puts the jobs at these distinct positions first, in the order given. The others keep their order. A list that is
/// too short to name them all is a repeating pattern, and stays as it is.
void moveJobsFirst(Batch& batch, std::span<const std::size_t> positions);

/// Takes the first `count` jobs out of the batch, which must have more than that.
void dropFirstJobs(Batch& batch, std::int64_t count);

/// Leaves one entry if all the jobs ask for the same.
void mergeEqualDisks(Batch& batch);

} // namespace quotalab
