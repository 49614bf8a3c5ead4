#pragma once

#include "core/match/matcher.h"
#include "core/pool/startds.h"

namespace quotalab {

/// What condor_defrag tells machines in one poll. Each is given by its own slot.
struct DefragOrders {
    std::vector<SlotId> cancel;
    std::vector<SlotId> drain;
};

/// Polls at the matcher's time. Draining must be on in the settings.
DefragOrders decideDrains(const Settings& settings, const Startds& startds, std::optional<double> lastPoll,
                          Matcher& matcher);

} // namespace quotalab
