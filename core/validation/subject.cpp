#include "core/validation/subject.h"

#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "core/config/group_names.h"

#include <algorithm>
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
