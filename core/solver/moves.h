#pragma once

#include "core/solver/sketch.h"

namespace quotalab {

/// One step from a sketch to its neighbour. Moves on different levers can be made together.
struct Move {
    Lever lever;
    std::function<void(Sketch&)> make;
};

/// Returns the moves that might bring a sketch with these readings nearer to the goal, the least drastic first.
std::vector<Move> movesFrom(const Sketch& sketch, std::span<const TrialReadings> readings, const Goal& goal,
                            const Drafter& drafter, std::span<const Promise> promises);

/// Returns the sketch that follows from the promises by arithmetic alone.
Sketch directSketch(const Goal& goal, const Drafter& drafter, std::span<const Promise> promises);

} // namespace quotalab
