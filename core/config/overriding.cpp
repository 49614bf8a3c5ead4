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
    for (const ConfigFile& file : originals) {
        const std::string other = baseName(file.name);
        // A lone original is a dump, whose name says nothing of config.d.
        if (other > name && other != "condor_config" && originals.size() > 1) {
            std::string later = other.starts_with("zz") ? other : "zz";
            later += "-quotalab.conf";
            name = std::max(name, later);
        }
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
