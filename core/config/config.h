#pragma once

#include "core/base/problem.h"
#include "core/config/version.h"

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
    /// `text` as it was imported, to compare an export with.
    std::string importedText{};
    /// The negotiator's -local-name, which makes "<name>.KNOB" win over "KNOB".
    std::string localName{};
    /// The local names of all the negotiators that run. If there are none, only the one above does.
    std::vector<std::string> negotiators{};
    HTCondorVersion version{};

    /// Returns the local name of the negotiator whose groups are edited and shown.
    const std::string& shownNegotiator() const {
        return localName.empty() && !negotiators.empty() ? negotiators.front() : localName;
    }
    bool operator==(const Config&) const = default;
};

/// Reads config files in the order given, with all that they include. A folder stands for its files, as config.d does,
/// and the output of `condor_config_val -dump` or `-summary` for the files behind it. A config that would stop the
/// negotiator still loads, so that it can be mended: readSettings() reports what is wrong in it.
/// It takes the negotiators and the version from `like`.
Outcome<Config> loadConfig(const std::vector<std::string>& filesAndFolders, const Config& like = {});

} // namespace quotalab
