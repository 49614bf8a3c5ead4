#pragma once

#include "core/findings/findings.h"

namespace quotalab::test {

struct TroubledPool {
    Scenario scenario;
    std::string group; ///< That the finding must name. Empty if any will do.
};

/// A pool that has this trouble by construction, with names and numbers drawn from the seed.
TroubledPool troubledPool(FindingKind kind, std::uint64_t seed);

/// Busy groups in a random tree, on like machines, with quotas too large for rounding to matter.
Scenario healthyPool(std::uint64_t seed);

} // namespace quotalab::test
