#pragma once

#include "core/quota/group_tree.h"
#include "core/scenario/scenario.h"
#include "core/solver/solve.h"

#include <span>

// This is what the promised amounts come to by arithmetic alone, at each size that the pool has in the situations.
namespace quotalab {

/// The pool at one of its sizes.
struct PoolStage {
    std::string situation;
    /// These are its totals of cores, under an empty name, and of the promised resources, by lower-case name.
    std::map<std::string, double> totals;
    bool provesConflicts = false; ///< Every group is busy in it, and the pool is at its largest.

    double totalOf(const std::string& resource) const;
};

std::vector<PoolStage> poolStagesOf(const Scenario& scenario, std::span<const Situation> situations);

/// What the floors and the caps of a group's subtree ask for, as fractions of the pool.
struct Need {
    double least = 0; ///< It is the greater of its own floor and the sum of its children's needs.
    double most = std::numeric_limits<double>::infinity();
};

/// Promises about groups that the tree lacks do not count.
Table<GroupId, Need> needsOf(const GroupTree& tree, std::span<const Promise> promises, const PoolStage& stage);

/// Returns a smallest set of floors and caps whose amounts cannot all be had, with `tolerance` as a part of each.
std::optional<Conflict> conflictOfAmounts(const GroupTree& tree, std::span<const Promise> promises,
                                          std::span<const PoolStage> stages, double tolerance);

} // namespace quotalab
