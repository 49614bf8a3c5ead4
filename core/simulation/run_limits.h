#pragma once

#include "core/model/model.h"

namespace quotalab {

/// Refuses a run of so many cycles if it could take more work than the limits allow.
Problems checkWork(const Model& model, std::int64_t cycles);

/// Refuses a result with so many cycles, and so many of them to an entry, if it would be too large.
Problems checkResultSize(const Model& model, std::int64_t cycles, std::int64_t cyclesPerEntry);

} // namespace quotalab
