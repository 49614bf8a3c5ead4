#include "core/promises/verify.h"

#include "core/base/parallel.h"
#include "core/promises/cell_causes.h"
#include "core/promises/trials.h"
#include "core/scenario/config_changes.h"
#include "core/scenario/key_check.h"
#include "core/scenario/situations.h"

namespace quotalab {

std::optional<std::size_t> Matrix::worstSituationOf(std::size_t promise) const {
    std::optional<std::size_t> worst;
    for (std::size_t situation = 0; situation < situations.size(); ++situation) {
        const Reading& reading = cells[promise][situation].worst;
        if (reading.status != PromiseStatus::NotTested &&
            (!worst || reading.margin < cells[promise][*worst].worst.margin)) {
            worst = situation;
        }
    }
    return worst;
}

PromiseStatus Matrix::statusOf(std::size_t promise) const {
    const std::optional<std::size_t> worst = worstSituationOf(promise);
    return worst ? cells[promise][*worst].worst.status : PromiseStatus::NotTested;
}

std::size_t Matrix::count(PromiseStatus status) const {
    std::size_t found = 0;
    for (std::size_t promise = 0; promise < promises.size(); ++promise) {
        found += statusOf(promise) == status ? 1 : 0;
    }
    return found;
}

Outcome<Matrix> verify(const Scenario& scenario, const Progress& progress) {
    Outcome<Settings> settings = settingsToVerify(scenario);
    if (!settings.value) {
        return {{}, std::move(settings.problems)};
    }
    std::vector<Situation> situations = situationsOf(scenario);
    const std::vector<Trial> trials =
        trialsOf(scenario, *settings.value, situations, static_cast<std::size_t>(scenario.situations.seeds));
    std::vector<Outcome<std::vector<Reading>>> outcomes(trials.size());
    const auto runOne = [&](std::size_t index, const std::stop_token& stop) {
        const Trial& trial = trials[index];
        outcomes[index] =
            runTrial(scenario, *settings.value, situations[trial.situation], trial.seed, scenario.promises, stop);
    };
    if (!runOnAllCores(trials.size(), runOne, progress)) {
        return {};
    }
    std::vector<std::vector<Reading>> readings;
    for (auto& [value, problems] : outcomes) {
        if (!value) {
            return {{}, std::move(problems)};
        }
        readings.push_back(std::move(*value));
    }
    Matrix matrix = matrixOf(scenario, std::move(situations), trials, readings);
    if (!addCauses(matrix, scenario, *settings.value, progress)) {
        return {};
    }
    return {std::move(matrix), std::move(settings.problems)};
}

Problems warnOfUntested(const Matrix& matrix) {
    Problems problems;
    for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
        if (matrix.statusOf(promise) == PromiseStatus::NotTested) {
            KeyCheck(problems, "")
                .warn(KeyCheck::entryKey("promises", promise), "not-tested",
                      "No situation tests this promise, so nothing is known of it. Its group may have no jobs.");
        }
    }
    return problems;
}

Scenario scenarioOfCell(const Scenario& scenario, const Matrix& matrix, std::size_t promise, std::size_t situation) {
    Settings settings = readSettings(scenario.config).settings;
    followTiming(scenario, settings);
    return scenarioOfTrial(scenario, settings, matrix.situations[situation],
                           matrix.cells[promise][situation].worstSeed);
}

} // namespace quotalab
