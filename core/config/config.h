#pragma once

#include "core/base/problem.h"

#include <optional>
#include <string>
#include <vector>

namespace quotalab {

struct ConfigFile {
    std::string name;
    std::string text;

    bool operator==(const ConfigFile&) const = default;
};

/// An HTCondor configuration as text, which is the source of truth. It stands alone: reading it opens no file.
struct Config {
    /// The lines that the user edits. They are read last.
    std::string text;
    /// What problems in `text` call their file. Empty where the text came from no file.
    std::string name{};
    /// Read before `text`, in order, and never edited: the originals when several files were imported.
    std::vector<ConfigFile> earlierFiles{};
    /// What the `include` lines found when the files were loaded.
    std::vector<ConfigFile> includedFiles{};

    bool operator==(const Config&) const = default;
};

/// Reads config files in the order given, with all that they include. A config that would stop the negotiator still
/// loads, so that it can be mended: readSettings() reports what is wrong in it.
Outcome<Config> loadConfig(const std::vector<std::string>& paths);

} // namespace quotalab
