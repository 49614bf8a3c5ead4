#pragma once

#include "core/base/problem.h"

namespace quotalab {

/// Turns the exception that is being handled into an error to show. It must be called within a catch block.
Problem problemOfCurrentException();

} // namespace quotalab
