#pragma once

#include "core/simulation/cycle_trace.h"

// Where surplus went in a cycle's first round, from the balance of each branch of the tree. Surplus is pooled, so these
// name the nearest relatives that account for `amount`: an ancestor for its own quota, any other for its whole subtree.
namespace quotalab {

std::vector<GroupId> surplusGivers(const CycleTrace& trace, GroupId group, double amount);
std::vector<GroupId> surplusTakers(const CycleTrace& trace, GroupId group, double amount);

} // namespace quotalab
