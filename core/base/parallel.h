#pragma once

#include "core/base/progress.h"

#include <cstddef>
#include <stop_token>

namespace quotalab {

/// Calls `task` with every index below `count`, on all cores. `progress` is called on the caller's thread. If it
/// cancels, tasks under way are asked to stop, and the answer is false. If a task throws, the others are asked to
/// stop too, and the exception is thrown again on the caller's thread.
bool runOnAllCores(std::size_t count, const std::function<void(std::size_t, const std::stop_token&)>& task,
                   const Progress& progress);

} // namespace quotalab
