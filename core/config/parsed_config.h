#pragma once

#include "core/config/config.h"
#include "core/config/macro_table.h"
#include "core/config/statement.h"

#include <functional>

namespace quotalab::config {

/// One reading of a file. A file that is included twice is two sources.
struct Source {
    enum class Role { Earlier, Edited, Included };

    std::string name;
    std::string_view text;
    Role role = Role::Edited;
    /// Where a new line is read last: the end, or before an `if` or a block that is never closed.
    std::size_t appendAt = 0;
};

/// A statement as it was met.
struct Entry {
    Statement statement;
    std::size_t source = 0;
    bool isActive = true;       ///< False in a branch that is not taken.
    bool isConditional = false; ///< Inside an `if` of its own file.
    std::string assigned{};     ///< The expanded name, if it is an assignment that took effect.
};

/// A config as one daemon reads it. It holds views of the Config's texts.
struct ParsedConfig {
    std::vector<Source> sources;
    std::vector<Entry> entries; ///< In the order of reading.
    MacroTable macros;          ///< macros.find() gives each knob's winning definition.
    Problems problems;          ///< Faults of the language. Those of values come from readSettings().
    bool isSameForAllDaemons = true;

    /// Whether it is an assignment that took effect, in the text that the user edits.
    bool isEditable(const Entry& entry) const { return !entry.assigned.empty() && isInEditedText(entry); }
    bool isInEditedText(const Entry& entry) const { return sources[entry.source].role == Source::Role::Edited; }
    Location locate(const Entry& entry) const;
    Location locate(const Definition& definition) const { return locate(entries[definition.entry]); }
};

/// The text of a file that an `include` names, which must outlive the result. Null if there is none.
using IncludeFinder = std::function<const std::string*(const std::string& path, const Source& includer)>;

/// Reads the config as that daemon does. Includes come from Config::includedFiles, unless a finder is given.
ParsedConfig parseConfig(const Config& config, Daemon daemon, const IncludeFinder& finder = {});
inline ParsedConfig parseConfig(const Config& config, Machine machine = Machine::CentralManager) {
    return parseConfig(config, daemonOn(machine, config));
}
ParsedConfig parseConfig(Config&& config, Daemon daemon, const IncludeFinder& finder = {}) = delete;
ParsedConfig parseConfig(Config&& config, Machine machine = Machine::CentralManager) = delete;

} // namespace quotalab::config
