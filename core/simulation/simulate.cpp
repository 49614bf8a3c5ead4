#include "core/simulation/simulate.h"

#include "core/accountant/leveldb_store.h"
#include "core/accountant/memory_store.h"
#include "core/scenario/config_changes.h"
#include "core/scenario/limits.h"
#include "core/scenario/scenario_check.h"
#include "core/simulation/recorder.h"

#include <QTemporaryDir>

namespace quotalab {
namespace {

Problems checkResultSize(const Scenario& scenario, const SettingsByCycle& settings) {
    std::set<std::string> groups;
    for (const auto& [cycle, inForce] : settings) {
        for (const GroupSettings& group : inForce.groups) {
            groups.insert(group.name);
        }
    }
    std::set<std::string> submitters;
    for (const Batch& batch : scenario.jobs) {
        submitters.insert(submitterName(batch, settings.at(0)));
    }
    const std::int64_t mostCycles = limits::resultFigures / (4 * (std::ssize(groups) + 1) + 3 * std::ssize(submitters));
    if (scenario.cycles <= mostCycles) {
        return {};
    }
    return {{Severity::Error,
             "limit",
             {.file = "", .key = "cycles"},
             "The result would pass the limit of " + std::to_string(limits::resultFigures) +
                 " figures. With these groups and submitters, run at most " + std::to_string(mostCycles) + " cycles."}};
}

Problems checkArrivingJobs(const Scenario& scenario, const SettingsByCycle& settings) {
    std::int64_t longestInterval = 0;
    for (const auto& [cycle, inForce] : settings) {
        longestInterval = std::max(longestInterval, inForce.interval);
    }
    double jobs = 0;
    for (const Batch& batch : scenario.jobs) {
        jobs += expectedArrivals(batch, scenario.startTime, static_cast<Seconds>(scenario.cycles * longestInterval));
    }
    if (jobs <= limits::arrivingJobs) {
        return {};
    }
    return {{Severity::Error,
             "limit",
             {.file = "", .key = "jobs"},
             "About " + numberText(std::round(jobs)) + " jobs would arrive one by one, and the limit is " +
                 std::to_string(limits::arrivingJobs) + ". Lower the rates, or use a backlog."}};
}

Outcome<Result> runOn(AccountantStore& store, const Scenario& scenario, const SettingsByCycle& settings,
                      const RunOptions& options) {
    const Outcome<StoredAccountant> stored = store.load();
    if (!stored.value) {
        return {{}, stored.problems};
    }
    Simulation simulation(scenario, settings.at(0), *stored.value, options.strategy);
    Recorder recorder(simulation, static_cast<std::size_t>(scenario.cycles));
    for (std::int64_t done = 1; done <= scenario.cycles; ++done) {
        if (const auto changed = settings.find(done - 1); done > 1 && changed != settings.end()) {
            simulation.reconfigure(changed->second);
            recorder.followTree();
        }
        recorder.record(simulation.step());
        if (Problems problems = simulation.market().accountant.commit(store); !problems.empty()) {
            return {{}, std::move(problems)};
        }
        if (options.progress && !options.progress(done, scenario.cycles)) {
            break;
        }
    }
    Result result = recorder.take();
    result.accountantSyncs = store.syncCount();
    return {std::move(result)};
}

Outcome<Result> runInFolder(const std::string& folder, const Scenario& scenario, const SettingsByCycle& settings,
                            const RunOptions& options) {
    const auto store = openLevelDbStore(folder, IfMissing::Create);
    return store.value ? runOn(**store.value, scenario, settings, options) : Outcome<Result>{{}, store.problems};
}

Outcome<Result> runChecked(const Scenario& scenario, const SettingsByCycle& settings, const RunOptions& options) {
    if (options.accountant == AccountantPlace::Memory) {
        MemoryStore store;
        return runOn(store, scenario, settings, options);
    }
    if (options.accountant == AccountantPlace::Folder) {
        return runInFolder(options.accountantFolder, scenario, settings, options);
    }
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        return {{},
                {{Severity::Error,
                  "accountant-unusable",
                  {QDir::tempPath().toStdString()},
                  "Cannot make a temporary folder for the accountant: " + folder.errorString().toStdString() + "."}}};
    }
    return runInFolder(folder.path().toStdString(), scenario, settings, options);
}

} // namespace

Outcome<Result> simulate(const Scenario& scenario, const RunOptions& options) {
    Problems problems = checkScenario(scenario);
    const Outcome<SettingsByCycle> settings = readSettingsByCycle(scenario);
    problems.insert(problems.begin(), settings.problems.begin(), settings.problems.end());
    if (!hasErrors(problems)) {
        append(problems, checkResultSize(scenario, *settings.value));
        append(problems, checkArrivingJobs(scenario, *settings.value));
    }
    if (hasErrors(problems)) {
        return {{}, std::move(problems)};
    }
    Outcome<Result> outcome = runChecked(scenario, *settings.value, options);
    append(problems, outcome.problems);
    return {std::move(outcome.value), std::move(problems)};
}

} // namespace quotalab
