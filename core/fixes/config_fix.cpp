#include "core/fixes/config_fix.h"

#include "core/base/text.h"
#include "core/config/knob_values.h"

#include <algorithm>

namespace quotalab {
namespace {

Config configOf(const ConfigChange& change) {
    Config config;
    for (const std::string& line : change.lines) {
        config.text += line + "\n";
    }
    return config;
}

} // namespace

ConfigFix placeFix(const Scenario& scenario, std::vector<KnobValue> knobs, std::size_t cycle) {
    ConfigFix fix{std::move(knobs)};
    for (std::size_t index = 0; index < scenario.configChanges.size(); ++index) {
        const ConfigChange& change = scenario.configChanges[index];
        const config::SetKnobs set = config::knobsSetIn(configOf(change));
        if (std::ranges::none_of(fix.knobs,
                                 [&](const KnobValue& knob) { return set.contains(lowerCase(knob.name)); })) {
            continue;
        }
        if (static_cast<std::size_t>(change.cycle) <= cycle) {
            fix.editsConfig = false;
            fix.configChanges.clear();
        }
        fix.configChanges.push_back(index);
    }
    return fix;
}

config::Machine machineOfKnob(std::string_view name) {
    const config::Knob* known = config::knobUsedBy(name).knob;
    known = known != nullptr ? known : config::findKnob(name.substr(name.rfind('.') + 1));
    return known != nullptr ? known->machine : config::Machine::CentralManager;
}

Config withFix(Config config, const std::vector<KnobValue>& knobs) {
    // Every edit parses the config, so the knobs of each kind of machine are changed together.
    std::map<config::Machine, std::pair<std::vector<std::string>, std::vector<KnobValue>>> byMachine;
    for (const KnobValue& knob : knobs) {
        auto& [unset, set] = byMachine[machineOfKnob(knob.name)];
        knob.value.empty() ? unset.push_back(knob.name) : set.push_back(knob);
    }
    for (const auto& [machine, edits] : byMachine) {
        config = withKnobs(withoutKnobs(std::move(config), edits.first), edits.second);
    }
    return config;
}

void applyFix(const ConfigFix& fix, Config& config, std::vector<ConfigChange>& changes) {
    if (fix.editsConfig) {
        config = withFix(std::move(config), fix.knobs);
    }
    for (const std::size_t index : fix.configChanges) {
        // A change follows the config, so a knob is unset there by an empty value and not by leaving it out.
        Config edited = configOf(changes[index]);
        for (const KnobValue& knob : fix.knobs) {
            edited = withKnob(std::move(edited), knob.name, knob.value);
        }
        const std::vector<std::string_view> lines = splitAtAny(edited.text, "\r\n");
        changes[index].lines.assign(lines.begin(), lines.end());
    }
}

} // namespace quotalab
