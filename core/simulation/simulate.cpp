#include "core/simulation/simulate.h"

#include "core/accountant/leveldb_store.h"
#include "core/accountant/memory_store.h"
#include "core/simulation/recorder.h"
#include "core/simulation/runnable.h"

#include <QDir>
#include <QTemporaryDir>

namespace quotalab {
namespace {

/// One run, from its first cycle to its result.
class Run {
public:
    Run(const Scenario& scenario, const SettingsByCycle& settings, const RunOptions& options, AccountantStore& store,
        const StoredAccountant& stored)
        : m_scenario(scenario), m_settings(settings), m_options(options), m_store(store),
          m_simulation(scenario, settings.at(0), stored, options.strategy),
          m_recorder(m_simulation, static_cast<std::size_t>(scenario.cycles), options.withSubmitters),
          m_meter(m_simulation.market().moment.meter) {}

    /// `began` is threadCpuSeconds() before the preparing.
    Outcome<Result> finish(double began) {
        if (m_options.profile) {
            m_meter.startTiming(began);
        }
        m_meter.watch([this] { return goesOn(); });
        try {
            do {
                if (Problems problems = runCycle(); !problems.empty()) {
                    return {{}, std::move(problems)};
                }
                ++m_done;
                if (m_options.afterCycle) {
                    m_options.afterCycle(m_recorder.soFar());
                }
            } while (m_meter.refusal().empty() && goesOn() && m_done < m_scenario.cycles);
        } catch (const Stopped&) { // NOLINT(bugprone-empty-catch): the cycles before it make the result
        }
        m_meter.watch({});
        if (!m_meter.refusal().empty()) {
            return {{}, {{Severity::Error, "limit", {}, m_meter.refusal()}}};
        }
        return {takeResult()};
    }

private:
    bool goesOn() const { return !m_options.progress || m_options.progress(m_done, m_scenario.cycles); }

    Problems runCycle() {
        if (const auto changed = m_settings.find(m_done); m_done > 0 && changed != m_settings.end()) {
            m_meter.enter(Phase::Preparing);
            m_simulation.reconfigure(changed->second);
            m_recorder.followTree();
        }
        const CycleOutcome outcome = m_simulation.step();

        m_meter.enter(Phase::Storing);
        Accountant& accountant = m_simulation.market().accountant;
        const Outcome<StoreTally> tally =
            m_scenario.syncEveryRecord ? accountant.commitEachRecord(m_store, m_meter) : accountant.commit(m_store);
        if (tally.value) {
            m_meter.enter(Phase::Recording);
            m_recorder.record(outcome);
            m_tallies.syncs.push_back(static_cast<double>(tally.value->syncs));
            m_tallies.matchRecordsWritten.push_back(static_cast<double>(tally.value->matchRecordsWritten));
            m_tallies.matchRecordsLost.push_back(static_cast<double>(tally.value->matchRecordsLost));
        }
        return tally.problems;
    }

    Result takeResult() {
        Result result = m_recorder.take();
        result.accountantSyncs = m_store.syncCount();
        result.accountant = std::move(m_tallies);
        if (m_options.profile) {
            m_meter.enter(Phase::Recording);
            result.profile = m_meter.profile();
        }
        return result;
    }

    const Scenario& m_scenario;
    const SettingsByCycle& m_settings;
    const RunOptions& m_options;
    AccountantStore& m_store;
    Simulation m_simulation;
    Recorder m_recorder;
    Meter& m_meter;
    AccountantResult m_tallies;
    std::int64_t m_done = 0;
};

Outcome<Result> runOn(AccountantStore& store, const Scenario& scenario, const SettingsByCycle& settings,
                      const RunOptions& options) {
    const double began = threadCpuSeconds();
    const Outcome<StoredAccountant> stored = store.load();
    if (!stored.value) {
        return {{}, stored.problems};
    }
    return Run(scenario, settings, options, store, *stored.value).finish(began);
}

Outcome<Result> runInFolder(const std::string& folder, const Scenario& scenario, const SettingsByCycle& settings,
                            const RunOptions& options) {
    const auto store = openLevelDbStore(folder);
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
