#include "core/import/daemons.h"

#include "core/config/expander.h"
#include "core/config/parsed_config.h"
#include "core/prose/prose.h"

#include <algorithm>

namespace quotalab {
namespace {

std::optional<HTCondorVersion> commonestVersion(const std::map<std::string, std::int64_t>& texts) {
    std::map<HTCondorVersion, std::int64_t, std::greater<>> counts;
    for (const auto& [text, count] : texts) {
        const std::vector<std::string_view> words = splitAtAny(text, " ");
        if (const auto version = words.size() > 1 ? HTCondorVersion::parse(words[1]) : std::nullopt) {
            counts[*version] += count;
        }
    }
    const auto commonest = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    return commonest == counts.end() ? std::nullopt : std::optional(commonest->first);
}

/// Returns the config's prefixes of negotiators' knobs, by the lower-case name that such a negotiator would advertise.
std::map<std::string, std::string> localNamesIn(const Config& config) {
    const config::ParsedConfig parsed = config::parseConfig(config);
    std::map<std::string, std::string> prefixes;
    for (const auto& [lowerName, definition] : parsed.macros.definitions()) {
        const std::size_t dot = lowerName.find('.');
        if (dot == std::string::npos || lowerName.starts_with("group_") || lowerName.starts_with("negotiator.")) {
            continue;
        }
        const config::Knob* knob = config::knobUsedBy(lowerName.substr(dot + 1)).knob;
        if (lowerName.substr(dot + 1) == "negotiator_name" || (knob != nullptr && knob->isOfNegotiator())) {
            std::string& spelling = prefixes[lowerName.substr(0, dot)];
            spelling = std::max(spelling, definition.name.substr(0, dot));
        }
    }
    constexpr std::size_t mostRead = 100;
    std::map<std::string, std::string> names;
    for (const auto& [lower, prefix] : prefixes) {
        if (names.size() >= mostRead) {
            break;
        }
        const config::ParsedConfig own = config::parseConfig(config, {.localName = prefix, .version = config.version});
        const std::string name =
            config::Expander(own.macros).expand(own.macros.lookUp("NEGOTIATOR_NAME").text).value.value_or("");
        names.try_emplace(lowerCase(trimmed(name.substr(0, name.find('@')))), prefix);
        names.try_emplace(lower, prefix);
    }
    // A name that is set for all negotiators tells none of them apart.
    const config::ParsedConfig plain = config::parseConfig(config, {.version = config.version});
    const std::string shared =
        config::Expander(plain.macros).expand(plain.macros.lookUp("NEGOTIATOR_NAME").text).value.value_or("");
    names.erase(lowerCase(trimmed(shared.substr(0, shared.find('@')))));
    return names;
}

} // namespace

bool Daemons::reads(std::string_view name) {
    return equalIgnoringCase(name, "CondorVersion") || equalIgnoringCase(name, "Name");
}

void Daemons::see(AdKind kind, const AdView& ad) {
    if (kind == AdKind::Slot) {
        ++m_ofSlots[ad.text("CondorVersion")];
    } else if (kind == AdKind::Negotiator) {
        ++m_ofNegotiators[ad.text("CondorVersion")];
        m_negotiators.insert(ad.text("Name"));
    }
}

std::optional<HTCondorVersion> Daemons::version() const {
    const auto own = commonestVersion(m_ofNegotiators);
    return own ? own : commonestVersion(m_ofSlots);
}

Problems Daemons::nameNegotiatorsIn(Config& config) const {
    if (m_negotiators.size() < 2 || !config.negotiators.empty()) {
        return {};
    }
    const std::map<std::string, std::string> localNames = localNamesIn(config);
    std::vector<std::string> named;
    std::vector<std::string> others;
    const auto isNamed = [&](std::string_view name) {
        return std::ranges::any_of(named, [&](const std::string& other) { return equalIgnoringCase(other, name); });
    };
    for (const std::string& name : m_negotiators) {
        const auto found = localNames.find(lowerCase(name.substr(0, name.find('@'))));
        if (found != localNames.end() && !isNamed(found->second)) {
            named.push_back(found->second);
        } else {
            others.push_back(name);
        }
    }
    // One negotiator may read the lines without a prefix. It needs a name that selects no line.
    if (!config.localName.empty() && !isNamed(config.localName)) {
        named.insert(named.begin(), config.localName);
    } else if (!others.empty()) {
        std::string plain = "main";
        while (localNames.contains(plain)) {
            plain += "_";
        }
        named.insert(named.begin(), plain);
    }
    if (named.size() > 1) {
        config.negotiators = named;
    }
    if (others.size() < 2) {
        return {};
    }
    return {{Severity::Warning,
             "not-modelled",
             {},
             "The ads show " + std::to_string(m_negotiators.size()) +
                 " negotiators, but the config has no settings of their own for " + prose::listed(others) +
                 ", so those are simulated as one. Import the config that has them, or name their local names."}};
}

} // namespace quotalab
