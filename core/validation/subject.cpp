#include "core/validation/subject.h"

#include "core/base/text.h"
#include "core/config/edit.h"
#include "core/config/group_edit.h"
#include "core/config/group_names.h"

#include <algorithm>
#include <map>
#include <set>

namespace quotalab::validation {

Subject::Subject(const Config& config, const Settings& settings, const PoolFacts* pool)
    : config(config), settings(settings), pool(pool), parsed(config::parseConfig(config)),
      knobs(config::knobsSetIn(config)), tree(settings.negotiator.groups) {}

const config::SetKnob* Subject::knob(std::string_view name) const {
    const auto found = knobs.find(lowerCase(name));
    return found == knobs.end() || found->second.value.empty() ? nullptr : &found->second;
}

Location Subject::placeOfQuota(GroupId group) const {
    const config::SetKnob* quota = knob(quotaKnobName(tree[group].settings.name, tree[group].settings.quotaKind));
    return quota ? quota->where : placeOfNames();
}

Location Subject::placeOfNames() const {
    const config::SetKnob* names = knob("GROUP_NAMES");
    return names ? names->where : Location{config.name};
}

std::string Subject::amount(double number) const {
    return roundedText(number) + " " + prose::Unit::coresOrSlots(settings).nameFor(number);
}

Diagnosis warning(std::string code, Location where, std::string message) {
    return {{Severity::Warning, std::move(code), std::move(where), std::move(message)}};
}

Remedy settingKnob(std::string label, std::string name, std::string value) {
    return {std::move(label), [name = std::move(name), value = std::move(value)](Config config) {
                return withKnob(std::move(config), name, value);
            }};
}

Remedy renaming(const Subject& subject, const std::vector<std::pair<const config::Definition*, std::string>>& changes,
                std::string label) {
    std::map<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> inPlace;
    std::vector<KnobValue> overrides;
    for (const auto& [line, name] : changes) {
        const config::Entry& entry = subject.parsed.entries[line->entry];
        if (subject.parsed.isEditable(entry) && !entry.statement.isContinuedEarly) {
            inPlace[subject.config.text.find(entry.statement.name, entry.statement.lines.begin)] = {
                entry.statement.name.size(), name};
        } else {
            overrides.insert(overrides.end(), {{line->name, ""}, {name, line->value}});
        }
    }
    return {std::move(label), [inPlace, overrides](Config config) {
                for (const auto& [at, change] : inPlace) {
                    config.text.replace(at, change.first, change.second);
                }
                return withKnobs(std::move(config), overrides);
            }};
}

std::vector<const config::Definition*> linesInEffect(const Subject& subject) {
    std::vector<const config::Definition*> lines;
    for (const auto& [name, definition] : subject.parsed.macros.definitions()) {
        lines.push_back(&definition);
    }
    std::ranges::sort(lines, {}, [](const config::Definition* line) { return std::tie(line->entry, line->name); });
    std::erase_if(lines, [&](const config::Definition* line) {
        return !equalIgnoringCase(subject.parsed.entries[line->entry].assigned, line->name);
    });
    return lines;
}

Config withGroupsAndAncestors(Config config, const std::vector<std::string>& groups) {
    std::set<std::string> known;
    for (const std::string& name : config::listedGroupNames(config)) {
        known.insert(lowerCase(name));
    }
    std::vector<std::string> added;
    for (const std::string& group : groups) {
        for (std::string name = group; name != rootGroupName; name = parentName(name)) {
            if (known.insert(lowerCase(name)).second) {
                added.push_back(name);
            }
        }
    }
    std::ranges::sort(added);
    return config::withNamesListed(std::move(config), added);
}

} // namespace quotalab::validation
