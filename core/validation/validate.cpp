#include "core/validation/validate.h"

#include "core/import/unmodelled.h"
#include "core/scenario/config_changes.h"
#include "core/validation/subject.h"

#include <algorithm>

namespace quotalab {

Diagnoses validate(const Config& config, const SettingsReading& reading, const PoolFacts* pool) {
    Diagnoses found;
    for (const Problem& problem : reading.problems) {
        found.push_back({problem});
    }
    // Past a limit, the reading is too incomplete to judge and too costly to repeat.
    if (std::ranges::find(reading.problems, "limit", &Problem::code) == reading.problems.end()) {
        constexpr std::size_t mostRemedies = 100;
        const validation::Subject subject(config, reading.settings, pool);
        for (std::size_t index = 0; index < std::min(found.size(), mostRemedies); ++index) {
            Diagnosis& diagnosis = found[index];
            diagnosis.remedy = validation::remedyFor(diagnosis.problem, subject);
        }
        validation::checkKnobNames(subject, found);
        validation::checkPrefixes(subject, found);
        validation::checkValues(subject, found);
        validation::checkQuotas(subject, found);
        Unmodelled unmodelled;
        unmodelled.see(config);
        Problems others = unmodelled.warnings();
        append(others, warnOfVersion(config.version));
        append(others, pool && !pool->hasRealTiming ? warnOfIdealCycles(reading.settings.negotiator) : Problems());
        for (const Problem& problem : others) {
            found.push_back({problem});
        }
    }
    for (const Problem& problem : pool ? pool->problems : Problems()) {
        found.push_back({problem});
    }
    std::ranges::stable_sort(found, {}, [](const Diagnosis& diagnosis) {
        const Location& where = diagnosis.problem.where;
        return std::tuple(diagnosis.problem.severity, !where.key.empty(), std::string_view(where.file), where.line);
    });
    return found;
}

Diagnoses validate(const Scenario& scenario) {
    const PoolFacts pool = factsOf(scenario);
    return validate(scenario.config, readSettings(scenario.config), &pool);
}

Problems problemsOf(const Diagnoses& diagnoses) {
    Problems problems;
    problems.reserve(diagnoses.size());
    for (const Diagnosis& diagnosis : diagnoses) {
        problems.push_back(diagnosis.problem);
    }
    return problems;
}

} // namespace quotalab
