#pragma once

#include "core/config/knob_reader.h"

namespace quotalab::config {

/// Returns what the config means to the negotiator that it was parsed for, and adds what is wrong to the problems.
NegotiatorSettings readNegotiatorKnobs(const ParsedConfig& parsed, Problems& problems);

} // namespace quotalab::config
