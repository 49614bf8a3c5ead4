#include "core/config/macro_table.h"

#include "core/base/text.h"
#include "core/config/statement.h"

#include <algorithm>
#include <array>
#include <functional>

namespace quotalab::config {
namespace {

struct BuiltInMacro {
    std::string_view name;
    std::string_view value;
    bool isStandIn = false;
};

constexpr auto builtInMacros = std::to_array<BuiltInMacro>({
    {"MINUTE", "60"},
    {"HOUR", "3600"},
    {"StateTimer", "(time() - EnteredCurrentState)"},
    {"ActivityTimer", "(time() - EnteredCurrentActivity)"},
    {"MaxVacateTime", "10 * $(MINUTE)"},
    {"OPSYS", "LINUX"},
    {"IsLinux", "true"},
    {"IsWindows", "false"},
    {"CONFIG_ROOT", "."}, // Includes are looked for beside the first file.
    {"FULL_HOSTNAME", "example.org", true},
    {"HOSTNAME", "example", true},
    {"IP_ADDRESS", "192.0.2.1", true},
    {"ARCH", "X86_64", true},
    {"DETECTED_CORES", "1", true},
    {"DETECTED_CPUS", "1", true},
    {"DETECTED_CPUS_LIMIT", "1", true},
    {"DETECTED_PHYSICAL_CPUS", "1", true},
    {"NUM_CPUS", "1", true},
    {"DETECTED_MEMORY", "1024", true},
});

constexpr auto daemonTests = std::to_array<std::string_view>(
    {"IsNegotiator", "IsStartd", "IsSchedd", "IsCollector", "IsMaster", "IsShadow", "IsStarter", "IsSubmit", "IsTool"});

} // namespace

Daemon daemonOn(Machine machine, const Config& config) {
    if (machine == Machine::CentralManager) {
        return {.localName = config.shownNegotiator(), .version = config.version};
    }
    return {.subsystem = machine == Machine::Execute ? "STARTD" : "SCHEDD", .version = config.version};
}

Daemon daemonThatReads(const Knob& knob, const Config& config) {
    return knob.isOfDefrag() ? Daemon{.subsystem = "DEFRAG", .version = config.version}
                             : daemonOn(knob.machine, config);
}

std::string localNameOfSchedd(std::string_view name) {
    std::string local(name);
    std::ranges::replace_if(local, std::not_fn(isNameCharacter), '_');
    return local;
}

Definition& MacroTable::define(std::string_view name) {
    ++m_revision;
    m_hasPrefixes = m_hasPrefixes || withoutPrefix(name).size() < name.size();
    Definition& definition = m_definitions[lowerCase(name)];
    definition.name = name;
    return definition;
}

const Definition* MacroTable::findExactly(const std::string& lowerName) const {
    const auto found = m_definitions.find(lowerName);
    return found == m_definitions.end() ? nullptr : &found->second;
}

const Definition* MacroTable::find(std::string_view name) const {
    const std::string lowerName = lowerCase(name);
    for (const std::string* prefix : {&m_daemon.localName, &m_daemon.subsystem}) {
        if (m_hasPrefixes && !prefix->empty()) {
            if (const Definition* definition = findExactly(lowerCase(*prefix) + '.' + lowerName)) {
                return definition;
            }
        }
    }
    return findExactly(lowerName);
}

RawValue MacroTable::lookUp(std::string_view name) const {
    const Definition* definition = find(name);
    return definition ? RawValue{definition->value, definition} : builtIn(name);
}

RawValue MacroTable::builtIn(std::string_view name) const {
    if (const Knob* knob = findKnob(name)) {
        return {knob->defaultValue};
    }
    if (equalIgnoringCase(name, "CONDOR_VERSION")) {
        return {m_versionText};
    }
    for (const BuiltInMacro& macro : builtInMacros) {
        if (equalIgnoringCase(name, macro.name)) {
            return {macro.value, nullptr, macro.isStandIn};
        }
    }
    for (const std::string_view test : daemonTests) {
        if (equalIgnoringCase(name, test)) {
            return {equalIgnoringCase(test.substr(2), m_daemon.subsystem) ? "true" : "false", nullptr, false, true};
        }
    }
    if (equalIgnoringCase(name, "LOCALNAME") && !m_daemon.localName.empty()) {
        return {m_daemon.localName, nullptr, false, true};
    }
    if (equalIgnoringCase(name, "SUBSYSTEM") || equalIgnoringCase(name, "LOCALNAME")) {
        return {m_daemon.subsystem, nullptr, false, true};
    }
    return {};
}

std::string_view MacroTable::withoutPrefix(std::string_view name) const {
    for (const std::string* prefix : {&m_daemon.localName, &m_daemon.subsystem}) {
        const std::size_t dot = prefix->size();
        if (dot > 0 && name.size() > dot && name[dot] == '.' && startsWithIgnoringCase(name, *prefix)) {
            return name.substr(dot + 1);
        }
    }
    return name;
}

} // namespace quotalab::config
