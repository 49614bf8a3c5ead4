#pragma once

#include "core/config/config.h"
#include "core/config/knobs.h"

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace quotalab::config {

/// Whose view of a config is wanted. "LOCALNAME.X" wins over "SUBSYSTEM.X", which wins over "X".
struct Daemon {
    std::string subsystem = "NEGOTIATOR";
    std::string localName{};
    HTCondorVersion version{};
};

/// The daemon that reads the knobs of that machine.
Daemon daemonOn(Machine machine, const Config& config);
/// That one, except for condor_defrag's knobs.
Daemon daemonThatReads(const Knob& knob, const Config& config);

/// Returns the prefix that gives a knob to the schedd of this name. It has "_" for what a knob's name cannot hold.
std::string localNameOfSchedd(std::string_view name);

/// The last assignment to a name.
struct Definition {
    std::string name;      ///< With its prefix, as it was spelled.
    std::string value;     ///< Only its references to itself are expanded.
    std::size_t entry = 0; ///< In ParsedConfig::entries.
};

/// What a name stands for, before expansion.
struct RawValue {
    std::string_view text;
    const Definition* definition = nullptr; ///< Null for what is built in.
    bool isStandIn = false;                 ///< The real value depends on the machine.
    bool namesDaemon = false;               ///< It tells the daemons apart.
};

/// The names that a config defines, over those that HTCondor has built in. Names ignore case.
class MacroTable {
public:
    explicit MacroTable(Daemon daemon = {}) : m_daemon(std::move(daemon)) {}

    const Daemon& daemon() const { return m_daemon; }

    /// The definition of exactly that name, made empty if there is none.
    Definition& define(std::string_view name);

    /// The definition that the daemon sees, or null.
    const Definition* find(std::string_view name) const;
    /// That definition, else what is built in, else empty text.
    RawValue lookUp(std::string_view name) const;

    /// The name without a prefix that selects this daemon.
    std::string_view withoutPrefix(std::string_view name) const;

    /// By lower-case name.
    const std::unordered_map<std::string, Definition>& definitions() const { return m_definitions; }

    /// Changes with each definition.
    std::size_t revision() const { return m_revision; }

private:
    const Definition* findExactly(const std::string& lowerName) const;
    RawValue builtIn(std::string_view name) const;

    Daemon m_daemon;
    std::string m_versionText = m_daemon.version.text();
    std::unordered_map<std::string, Definition> m_definitions;
    std::size_t m_revision = 0;
    bool m_hasPrefixes = false;
};

} // namespace quotalab::config
