#pragma once

#include "core/config/edit.h"
#include "core/config/knobs.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// Some knobs, and where in a scenario they must be set so that no config change in mid-run undoes them.
struct ConfigFix {
    std::vector<KnobValue> knobs; ///< An empty value unsets the knob.
    bool editsConfig = true;
    std::vector<std::size_t> configChanges{}; ///< These entries of Scenario::configChanges are edited.
};

/// Places knobs that are to be in force from this cycle on. If a config change sets one of them by then, the config
/// before it stays as it is.
ConfigFix placeFix(const Scenario& scenario, std::vector<KnobValue> knobs, std::size_t cycle);

/// Makes the change in place, in the lines that set those knobs.
Config withFix(Config config, const std::vector<KnobValue>& knobs);
void applyFix(const ConfigFix& fix, Config& config, std::vector<ConfigChange>& changes);

/// Returns the kind of machine that reads a knob, which may have a daemon's name in front.
config::Machine machineOfKnob(std::string_view name);

} // namespace quotalab
