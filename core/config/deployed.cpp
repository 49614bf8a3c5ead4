#include "core/config/deployed.h"

#include "core/config/overriding.h"
#include "core/config/settings.h"

#include <algorithm>

namespace quotalab::config {
namespace {

/// Returns the file that has those machines' answers as a config of its own, if they were asked.
std::optional<Config> answersFrom(Machine machine, const Config& config) {
    const auto file = std::ranges::find_if(config.earlierFiles, [&](const ConfigFile& each) {
        return each.text.find(headingOfAnswersFrom(machine)) != std::string::npos;
    });
    return file == config.earlierFiles.end() ? std::nullopt
                                             : std::optional(Config{.text = file->text, .version = config.version});
}

} // namespace

std::string headingOfAnswersFrom(Machine machine) {
    return machine == Machine::Execute ? "# The execute machines were asked, and differ from the above in these.\n"
                                       : "# The submit machines were asked, and differ from the above in these.\n";
}

void dropDeployed(SetKnobs& knobs, const Config& config) {
    for (const Machine machine : {Machine::Execute, Machine::Submit}) {
        if (const std::optional<Config> answers = answersFrom(machine, config)) {
            const SetKnobs design = knobsSetIn(config);
            const SetKnobs deployed = knobsSetIn(*answers);
            std::erase_if(knobs, [&](const auto& entry) {
                return entry.second.knob->machine == machine &&
                       departure(design, entry.first) == departure(deployed, entry.first);
            });
        }
    }
}

Config withDeployedKnobs(Config config, const Config& old) {
    std::string text;
    for (const Machine machine : {Machine::Execute, Machine::Submit}) {
        if (const std::optional<Config> answers = answersFrom(machine, old)) {
            text += headingOfAnswersFrom(machine);
            const SetKnobs common = knobsReadBy(*answers, daemonOn(machine, *answers));
            text += linesOf(common, "", {});
            const Settings settings = readSettings(*answers).settings;
            for (const auto& [name, schedd] : settings.namedSchedds) {
                text += machine == Machine::Submit
                            ? linesOf(knobsReadBy(*answers, {"SCHEDD", name, old.version}), name + ".", common)
                            : "";
            }
        }
    }
    if (!text.empty()) {
        config.earlierFiles.insert(config.earlierFiles.begin(), {"(the pool's other machines)", text});
    }
    return config;
}

} // namespace quotalab::config
