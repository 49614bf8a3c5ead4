#pragma once

#include "core/config/macro_table.h"

#include <map>

namespace quotalab::config {

/// One of the table's knobs that a config sets, as the daemon that reads it sees it.
struct SetKnob {
    const Knob* knob = nullptr;
    std::string variablePart;
    std::string spelling; ///< With the prefix, such as "NEGOTIATOR.", that its winning line has.
    std::string written;  ///< With its macros.
    /// With its macros expanded, unless that depends on the machine or fails.
    std::string value;
    bool isDefault = false; ///< Leaving it out would mean the same.
    Location where{};

    /// Returns its name without a prefix.
    std::string name() const;
};

/// By lower-case name, without a prefix.
using SetKnobs = std::map<std::string, SetKnob>;

SetKnobs knobsSetIn(const Config& config);
/// Returns only those that this daemon reads.
SetKnobs knobsReadBy(const Config& config, const Daemon& daemon);

/// Returns the design's knobs, and at their defaults the earlier ones that it has dropped.
SetKnobs withDroppedKnobs(SetKnobs design, const SetKnobs& earlier);
/// Returns a line for each knob that `common` does not have with the same value, with the prefix before its name.
std::string linesOf(const SetKnobs& knobs, const std::string& prefix, const SetKnobs& common);

} // namespace quotalab::config
