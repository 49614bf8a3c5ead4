#pragma once

#include "core/config/knob_values.h"

// A snapshot knows which knobs the execute and submit machines really have, and says so by a heading in its config.
namespace quotalab::config {

std::string headingOfAnswersFrom(Machine machine);

/// Takes out the knobs that those machines have already. They may differ in them, and should go on doing so.
void dropDeployed(SetKnobs& knobs, const Config& config);

/// Returns the central manager's new config, read after what the other machines have according to the old one.
Config withDeployedKnobs(Config config, const Config& old);

} // namespace quotalab::config
