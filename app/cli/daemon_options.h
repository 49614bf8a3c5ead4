#pragma once

#include "app/cli/command.h"
#include "core/config/config.h"

// These options say which daemons read a config.
namespace quotalab::cli {

Option localNameOption();
Option negotiatorsOption();
/// `otherwise` says where the version comes from without it.
Option versionOption(const std::string& otherwise);

/// Returns the config with whichever of those options the call has. Throws WrongCall.
Config withDaemonOptions(Config config, const Call& call);

} // namespace quotalab::cli
