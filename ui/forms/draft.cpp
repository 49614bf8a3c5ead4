#include "ui/forms/draft.h"

#include "core/scenario/config_changes.h"
#include "core/scenario/scenario_check.h"
#include "ui/common/wording.h"

#include <algorithm>

namespace quotalab {

QString faultOf(const Draft& draft, const Scenario& before) {
    Problems problems = checkScenario(draft.scenario);
    // A change that the config itself has since made wrong must not stand in the way of mending or removing another.
    if (draft.scenario.configChanges != before.configChanges && readSettingsByCycle(before).value) {
        append(problems, readSettingsByCycle(draft.scenario).problems);
    }
    const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity);
    if (error == problems.end()) {
        return {};
    }
    const QString key = toQString(error->where.key);
    const QString member = key.section('.', 2);
    const bool isNamed = key.contains("].attributes.") || key.contains("].resources.");
    return (isNamed ? member + ": " : QString()) + toQString(error->message);
}

} // namespace quotalab
