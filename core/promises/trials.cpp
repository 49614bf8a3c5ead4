#include "core/promises/trials.h"

#include "core/promises/watched_run.h"
#include "core/scenario/config_changes.h"
#include "core/scenario/experiments.h"
#include "core/scenario/promise_check.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/situations.h"

#include <algorithm>
#include <limits>

namespace quotalab {

Outcome<Settings> settingsToVerify(const Scenario& scenario) {
    if (Problems problems = checkScenario(scenario); hasErrors(problems)) {
        return {{}, std::move(problems)};
    }
    auto [byCycle, problems] = readSettingsByCycle(scenario);
    if (!byCycle) {
        return {{}, std::move(problems)};
    }
    append(problems, checkPromisedNames(scenario, byCycle->at(0)));
    append(problems, warnOfExperiments(scenario.experiments.rules()));
    if (scenario.promises.empty()) {
        problems.push_back({Severity::Error, "no-promises", {"", 0, "promises"}, "There are no promises to keep."});
    } else if (situationsOf(scenario).empty()) {
        problems.push_back(
            {Severity::Error, "no-situations", {"", 0, "situations.off"}, "Every situation is switched off."});
    }
    return {hasErrors(problems) ? std::nullopt : std::optional(std::move(byCycle->at(0))), std::move(problems)};
}

std::vector<Trial> trialsOf(const Scenario& scenario, const Settings& settings, std::span<const Situation> situations,
                            std::size_t seeds, std::size_t skipped) {
    constexpr std::uint64_t largestSeed = std::numeric_limits<std::int64_t>::max();
    std::vector<Trial> trials;
    for (std::size_t situation = 0; situation < situations.size(); ++situation) {
        const std::size_t end = hasChance(scenarioIn(situations[situation], scenario, settings)) ? skipped + seeds : 1;
        for (std::size_t more = skipped; more < end; ++more) {
            trials.push_back({situation, (scenario.seed + more) & largestSeed});
        }
    }
    return trials;
}

Scenario scenarioOfTrial(const Scenario& scenario, const Settings& settings, const Situation& situation,
                         std::uint64_t seed) {
    Scenario derived = scenarioIn(situation, scenario, settings);
    derived.seed = seed;
    return derived;
}

Outcome<std::vector<Reading>> runTrial(const Scenario& scenario, const Settings& settings, const Situation& situation,
                                       std::uint64_t seed, std::span<const Promise> promises,
                                       const std::stop_token& stop) {
    const RunOptions options{.progress = [&](std::int64_t, std::int64_t) { return !stop.stop_requested(); },
                             .withSubmitters = false};
    auto [run, problems] = watchRun(scenarioOfTrial(scenario, settings, situation, seed), promises, options);
    // The warnings are the scenario's own, which its caller has seen.
    std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
    for (Problem& problem : problems) {
        problem.message = "In the situation \"" + situation.name + "\": " + problem.message;
    }
    if (!run) {
        return {{}, std::move(problems)};
    }
    std::vector<Reading> readings = judge(promises, *run);
    for (std::size_t index = 0; index < promises.size(); ++index) {
        // A condition names figures of the scenario as it is.
        if (promises[index].kind == PromiseKind::Holds && situation.name != asIsName) {
            readings[index] = {};
        }
    }
    return {std::move(readings)};
}

Matrix matrixOf(const Scenario& scenario, std::vector<Situation> situations, std::span<const Trial> trials,
                std::span<const std::vector<Reading>> readings) {
    Matrix matrix{scenario.promises, std::move(situations)};
    matrix.cells.assign(matrix.promises.size(),
                        std::vector<PromiseCell>(matrix.situations.size(), {.worstSeed = scenario.seed}));
    std::vector<std::size_t> seeds(matrix.situations.size());
    for (std::size_t index = 0; index < trials.size(); ++index) {
        const Trial& trial = trials[index];
        matrix.seeds = std::max(matrix.seeds, ++seeds[trial.situation]);
        for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
            const Reading& reading = readings[index][promise];
            PromiseCell& cell = matrix.cells[promise][trial.situation];
            if (reading.status == PromiseStatus::NotTested) {
                continue;
            }
            const bool isFirst = cell.worst.status == PromiseStatus::NotTested;
            cell.least = isFirst ? reading.value : std::min(cell.least, reading.value);
            cell.most = isFirst ? reading.value : std::max(cell.most, reading.value);
            if (isFirst || reading.margin < cell.worst.margin) {
                cell.worst = reading;
                cell.worstSeed = trial.seed;
            }
        }
    }
    return matrix;
}

} // namespace quotalab
