#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

// The problems of both have a key and no file.
namespace quotalab {

/// Checks the promises and situations by themselves. It is a part of checkScenario().
Problems checkPromises(const Scenario& scenario);

/// Checks that their groups, resources and situations exist. A scenario that fails this still opens, so that it can be
/// mended, but it cannot be verified.
Problems checkPromisedNames(const Scenario& scenario, const Settings& settings);

} // namespace quotalab
