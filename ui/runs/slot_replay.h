#pragma once

#include "core/simulation/cycle_trace.h"

#include <QString>

namespace quotalab {

/// SlotCell is a static slot, or one core of a partitionable machine. In a very large pool it is a whole dynamic slot.
struct SlotCell {
    GroupId holder{};      ///< Not valid if it is unclaimed.
    bool isFresh = false;  ///< It changed hands in this frame.
    bool isUnused = false; ///< Claimed, but no job runs on it.
    bool isDraining = false;
    std::int64_t cores = 1;
};

struct MachineCells {
    PoolPosition position;
    std::vector<SlotCell> cells{};

    std::int64_t cores() const;
    std::int64_t unclaimedCores() const;
};

/// ReplayFrame holds the pool at one moment of a cycle.
struct ReplayFrame {
    QString caption;
    std::vector<MachineCells> machines;
    bool isCoarse = false; ///< Each cell is a slot, however many cores that has.
};

/// Returns the pool as the cycle found it, after each turn, and once the jobs have started. The larger the pool, the
/// fewer turns it has frames for, and a very large one has only the first frame and the last.
std::vector<ReplayFrame> replayOf(const CycleTrace& trace, const Scenario& scenario);

} // namespace quotalab
