#pragma once

#include "core/simulation/group_rows.h"
#include "core/simulation/state.h"

#include <span>

// These put the negotiators' views together. `poolSizes` has the size that each one's root last received.
namespace quotalab {

struct PoolFigures {
    double size = 0;
    double unclaimed = 0;
};

/// A slot that several negotiators see counts once.
PoolFigures poolFiguresOf(const State& state, std::span<const double> poolSizes);

/// Returns the part of its own pool's size that counts for each negotiator, which is less than 1 where they share
/// slots.
double ownPartOf(std::span<const double> poolSizes, double poolSize);

/// Returns what its quotas and its demand earn each row of groups.
std::vector<double> fairSharesOf(const Policy& policy, const GroupRows& rows, std::span<const double> poolSizes,
                                 double poolSize, std::span<const double> demand);

} // namespace quotalab
