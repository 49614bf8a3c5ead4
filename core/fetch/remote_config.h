#pragma once

#include "core/config/config.h"
#include "core/fetch/pool_daemons.h"
#include "core/fetch/tools.h"

namespace quotalab {

/// A config that stands for all of a pool's machines.
struct RemoteConfig {
    /// Its text is the first negotiator's config as a dump, and then all in which the other daemons depart from it.
    Config config;
    std::string negotiator; ///< This is the name in the first one's ad.
    bool hasExecuteKnobs = false;
    std::vector<std::string> summary;
    Problems warnings;
};

/// Asks the daemons for their configs. It throws Stopped as the tools do, and gives no value if no negotiator answers.
Outcome<RemoteConfig> askForConfig(const PoolDaemons& daemons, const Tools& tools);

} // namespace quotalab
