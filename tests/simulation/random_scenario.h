#pragma once

#include "core/scenario/scenario.h"

namespace quotalab::test {

/// A small scenario with a random tree, pool, load and policy. Its expressions read all that the simulation keeps up
/// to date: the clock, names, claims and live usage.
Scenario randomScenario(std::uint64_t seed);

} // namespace quotalab::test
