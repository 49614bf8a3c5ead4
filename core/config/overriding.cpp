#include "core/config/overriding.h"

#include "core/base/text.h"
#include "core/config/parsed_config.h"
#include "core/config/tidy_text.h"
#include "core/config/values.h"

#include <algorithm>
#include <set>

namespace quotalab::config {

std::string baseName(const std::string& path) {
    return path.substr(path.rfind('/') + 1);
}

std::optional<std::string> departure(const SetKnobs& knobs, const std::string& name) {
    const auto found = knobs.find(name);
    return found == knobs.end() || found->second.isDefault ? std::nullopt : std::optional(found->second.value);
}

SetKnobs overriding(const SetKnobs& design, const SetKnobs& originals, const std::vector<GroupSettings>& groups) {
    std::set<std::string> listed;
    for (const GroupSettings& group : groups) {
        listed.insert(lowerCase(group.name));
    }
    SetKnobs kept;
    for (auto [name, knob] : design) {
        // Many macros end in _LIMIT without being concurrency limits.
        const bool isUnrelated = name == "uid_domain" || name == "accounting_domain" || name == "update_interval" ||
                                 name == "schedd_interval" || (name.ends_with("_limit") && !toNumber(knob.value));
        const bool isCurrent = knob.knob->isPerGroup() ? listed.contains(lowerCase(knob.variablePart))
                                                       : knob.knob->isSimulated && !isUnrelated;
        if (departure(design, name) == departure(originals, name) && (knob.isDefault || !isCurrent)) {
            continue;
        }
        // Nothing brings back a number's default. An expression's must be spelled out.
        if (knob.isDefault && knob.knob->type != KnobType::Expression && knob.knob->type != KnobType::Text) {
            knob.value.clear();
        }
        kept[name] = std::move(knob);
    }
    return kept;
}

std::string lastName(const std::vector<ConfigFile>& originals) {
    std::string name = "99-quotalab.conf";
    const auto follow = [&](const std::string& path) {
        if (const std::string other = baseName(path); other > name && other != "condor_config") {
            name = std::max(name, (other.starts_with("zz") ? other : "zz") + "-quotalab.conf");
        }
    };
    // A lone original is a dump, whose name says nothing of config.d. A summary names the files behind it.
    if (originals.size() == 1) {
        constexpr std::string_view heading = "# from /";
        for (const std::string_view line : splitAtAny(originals.front().text, "\r\n")) {
            follow(line.starts_with(heading) ? std::string(line.substr(heading.size())) : "");
        }
        return name;
    }
    for (const ConfigFile& file : originals) {
        follow(file.name);
    }
    return name;
}

std::string linesForOtherDaemons(const Config& config, const SetKnobs& design, std::optional<Machine> only) {
    const ParsedConfig parsed = parseConfig(config);
    std::string text;
    for (const Entry& entry : parsed.entries) {
        const std::string_view name = entry.assigned;
        const auto own = design.find(lowerCase(name.substr(name.find('.') + 1)));
        if (!parsed.isEditable(entry) || (own != design.end() && equalIgnoringCase(own->second.spelling, name))) {
            continue;
        }
        for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1)) {
            if (const Knob* knob = knobUsedBy(name.substr(dot + 1)).knob) {
                const auto [begin, end] = entry.statement.lines;
                const std::string line(trimmed(std::string_view(config.text).substr(begin, end - begin)));
                text += !only ? machineMark(knob->machine) + line + "\n" : only == knob->machine ? line + "\n" : "";
                break;
            }
        }
    }
    return text.empty() ? "" : "\n# For single daemons, by their local names\n" + text;
}

} // namespace quotalab::config
