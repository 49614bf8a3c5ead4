#include "core/scenario/experiments.h"

#include "core/base/comma_separated.h"
#include "core/scenario/scenario_keys.h"

namespace quotalab {

std::vector<std::string> experimentsIn(AllocationRules rules) {
    std::vector<std::string> names;
    const auto add = [&]<typename Rule>(const std::string& key, Rule rule) {
        if (rule != Rule::HTCondor) {
            names.push_back(key + ": " + std::string(keys::namesOf(rule).at(static_cast<std::size_t>(rule))));
        }
    };
    add("remainders", rules.remainders);
    add("surplus", rules.surplus);
    add("overlap", rules.overlap);
    return names;
}

std::string experimentNotice(AllocationRules rules) {
    const std::string names = commaSeparated(experimentsIn(rules));
    return names.empty() ? "" : "Simulated with an experiment that is not available in HTCondor (" + names + ").";
}

Problems warnOfExperiments(AllocationRules rules) {
    if (rules == AllocationRules{}) {
        return {};
    }
    return {{Severity::Warning,
             "experiment",
             {.file = "", .key = "experiments"},
             experimentNotice(rules) + " No config turns it on, so the real negotiator will give other figures."}};
}

} // namespace quotalab
