#include "core/simulation/simulate.h"

#include "core/accountant/leveldb_store.h"
#include "core/accountant/memory_store.h"
#include "core/simulation/recorder.h"
#include "core/simulation/runnable.h"

#include <QTemporaryDir>

namespace quotalab {
namespace {

Outcome<Result> runOn(AccountantStore& store, const Scenario& scenario, const SettingsByCycle& settings,
                      const RunOptions& options) {
    const Outcome<StoredAccountant> stored = store.load();
    if (!stored.value) {
        return {{}, stored.problems};
    }
    Simulation simulation(scenario, settings.at(0), *stored.value, options.strategy);
    Recorder recorder(simulation, static_cast<std::size_t>(scenario.cycles), options.withSubmitters);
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
    auto [settings, problems] = settingsToRun(scenario);
    if (!settings) {
        return {{}, std::move(problems)};
    }
    Outcome<Result> outcome = runChecked(scenario, *settings, options);
    append(problems, outcome.problems);
    return {std::move(outcome.value), std::move(problems)};
}

} // namespace quotalab
