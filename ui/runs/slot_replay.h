#pragma once

#include "core/simulation/cycle_trace.h"

#include <QString>

namespace quotalab {

/// SlotCell is a static slot, or one core of a partitionable machine.
struct SlotCell {
    GroupId holder{};      ///< Not valid if it is unclaimed.
    bool isFresh = false;  ///< It changed hands in this frame.
    bool isUnused = false; ///< Claimed, but no job runs on it.
    bool isDraining = false;
};

struct MachineCells {
    PoolPosition position;
    std::vector<SlotCell> cells{};
};

/// ReplayFrame holds the pool at one moment of a cycle.
struct ReplayFrame {
    QString caption;
    std::vector<MachineCells> machines;
};

inline constexpr std::int64_t mostReplayedCells = 3000;

/// The pool as the cycle found it, after each turn, and once the jobs have started. None if it has too many cells.
std::vector<ReplayFrame> replayOf(const CycleTrace& trace, const Scenario& scenario);

} // namespace quotalab
