#pragma once

#include "core/solver/solve.h"

// These word a search's answer, for the command line and the window alike. `promises` are the scenario's.
namespace quotalab {

/// Returns a sentence or two: whether a config was found, and how it was checked.
std::string summaryOf(const Answer& answer);
/// Returns "for: a gets 40 %" for example, and names the machines that need the line unless it is the central manager.
std::string reasonFor(const ChangedKnob& change, const std::vector<Promise>& promises);
/// Returns a sentence on the cores that it leaves idle and the work that it loses.
std::string describe(const Waste& waste);

} // namespace quotalab
