#include "core/analysis/weighed_resource.h"

#include "core/base/text.h"

#include <algorithm>

namespace quotalab {

std::optional<std::string> weighedResource(const Scenario& scenario, const Settings& settings) {
    const auto changesWeight = [](const ConfigChange& change) {
        return std::ranges::any_of(change.lines, [](const std::string& line) {
            return lowerCase(line).find("slot_weight") != std::string::npos;
        });
    };
    if (std::ranges::any_of(scenario.configChanges, changesWeight)) {
        return {};
    }
    if (!settings.negotiator.useSlotWeights) {
        const bool slotsAreCores =
            std::ranges::all_of(scenario.machines, [](const MachineClass& machines) { return machines.cpus == 1; });
        return slotsAreCores ? std::optional<std::string>("") : std::nullopt;
    }
    const std::string weight(trimmed(settings.startd.slotWeight.text()));
    std::optional<std::string> resource;
    if (equalIgnoringCase(weight, "Cpus")) {
        resource = "";
    }
    for (const MachineClass& machines : scenario.machines) {
        for (const auto& [name, text] : machines.attributes) {
            if (equalIgnoringCase(name, "SlotWeight") && !equalIgnoringCase(trimmed(text), weight)) {
                return {};
            }
        }
        const auto isWeight = [&](const auto& amount) { return equalIgnoringCase(amount.first, weight); };
        if (const auto found = std::ranges::find_if(machines.resources, isWeight); found != machines.resources.end()) {
            resource = found->first;
        } else if (!equalIgnoringCase(weight, "Cpus")) {
            // A slot whose weight is no number counts as 1.
            return {};
        }
    }
    return resource;
}

} // namespace quotalab
