#pragma once

#include "core/config/edit.h"
#include "core/config/knobs.h"

namespace quotalab {

/// The part of a config that one kind of machine reads.
struct RoleFile {
    config::Machine machine = config::Machine::CentralManager;
    std::string fileName;
    std::string text;               ///< It says where it goes, and how to make it take effect.
    std::vector<KnobValue> knobs{}; ///< These are what it sets. An empty value puts a knob back at its default.
};

/// Returns "central-manager", "execute" or "submit".
std::string_view roleOf(config::Machine machine);

/// Returns a file for each kind of machine that needs one, in the order in which to deploy them. Each goes into
/// config.d and overrides what was imported. The config must have no errors.
std::vector<RoleFile> roleFilesOf(const Config& config);

/// Makes the folder if need be, and writes the files into it.
Problems writeRoleFiles(const std::vector<RoleFile>& files, const std::string& folder);

} // namespace quotalab
