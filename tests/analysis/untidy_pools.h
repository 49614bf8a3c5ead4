#pragma once

#include "core/scenario/scenario.h"

namespace quotalab::test {

/// A busy pool under a plausible policy, with some of what real pools have: broken and owned machines, stranded memory,
/// groups without jobs, mixed job sizes and Rank. Its first hour is its warm-up.
Scenario untidyPool(std::uint64_t seed);

/// A busy pool whose policy works, although it has a broken machine, bystanders and machines of several sizes.
Scenario soundPool(std::uint64_t seed);

} // namespace quotalab::test
