#include "core/simulation/simulate.h"

#include "core/accountant/leveldb_store.h"
#include "core/base/folder.h"
#include "core/simulation/checkpoints.h"
#include "core/simulation/ledger/ledger_totals.h"
#include "core/simulation/recorder.h"
#include "core/simulation/run_limits.h"

namespace quotalab {
namespace {

/// Stands in for the store of an accountant that lives only in memory, and counts the syncs that one on disk would
/// make.
class SyncCounter final : public AccountantStore {
public:
    Outcome<StoredAccountant> load() override { return {StoredAccountant()}; }
    Problems writeMatches(std::span<const MatchChange> /*changes*/, Sync sync) override { return count(sync); }
    Problems commitAccounts(std::span<const Account* const> /*accounts*/) override { return count(Sync::Yes); }
    Problems commitAccount(const Account& /*account*/) override { return count(Sync::Yes); }
    std::int64_t syncCount() const override { return m_syncs; }

private:
    Problems count(Sync sync) {
        m_syncs += sync == Sync::Yes ? 1 : 0;
        return {};
    }

    std::int64_t m_syncs = 0;
};

/// Brings the accountant's store up to date after each cycle.
class StoreWriter final : public Observer {
public:
    StoreWriter(AccountantStore& store, bool syncsEveryRecord, Recorder& recorder)
        : m_store(store), m_syncsEveryRecord(syncsEveryRecord), m_recorder(recorder) {}

    Problems afterNegotiating(const State& state, const CycleOutcome& outcome, Meter& meter) override {
        if (outcome.negotiator != 0) {
            return {};
        }
        meter.enter(Phase::Storing);
        const Accountant& accountant = state.negotiator().accountant();
        const Outcome<StoreTally> tally = m_syncsEveryRecord
                                              ? commitEachRecord(m_store, accountant, outcome.matchRecords, meter)
                                              : commit(m_store, accountant, outcome.matchRecords);
        if (tally.value) {
            m_recorder.add(*tally.value);
        }
        return tally.problems;
    }

private:
    AccountantStore& m_store;
    bool m_syncsEveryRecord;
    Recorder& m_recorder;
};

/// Hands the result so far to RunOptions::afterCycle.
class Streamer final : public Observer {
public:
    Streamer(const Recorder& recorder, const RunOptions& options) : m_recorder(recorder), m_options(options) {}

    void afterInterval(const State& /*state*/, Seconds /*length*/) override {
        if (m_options.afterCycle && m_recorder.endsAnEntry()) {
            m_options.afterCycle(m_recorder.soFar());
        }
    }

private:
    const Recorder& m_recorder;
    const RunOptions& m_options;
};

/// `began` is threadCpuSeconds() before any of the preparing.
Outcome<Result> runOn(AccountantStore& store, const Model& model, const RunOptions& options, double began) {
    Outcome<StoredAccountant> stored = store.load();
    if (!stored.value) {
        return {{}, stored.problems};
    }
    const std::int64_t cycles = options.cycles.value_or(model.scenario().cycles);
    Recorder recorder(model, cycles, options.cyclesPerEntry, options.withSubmitters);
    StoreWriter writer(store, model.scenario().syncEveryRecord, recorder);
    Streamer streamer(recorder, options);
    std::vector<Observer*> observers{&writer, &recorder, &streamer};
    Bookkeeper bookkeeper(model.scenario());
    LedgerTotals totals(model, bookkeeper);
    if (options.withLedger || options.checkpoints != nullptr) {
        observers.insert(observers.end(), {&bookkeeper, &totals});
    }
    if (options.checkpoints != nullptr) {
        const auto checkpoints = std::make_shared<Checkpoints>(model, &bookkeeper);
        observers.push_back(checkpoints.get());
        *options.checkpoints = checkpoints;
    }
    observers.insert(observers.end(), options.observers.begin(), options.observers.end());

    Runner runner(model, options.progress);
    runner.continueAccounts(std::move(*stored.value));
    if (options.profile) {
        runner.meter().startTiming(began);
    }
    if (Problems problems = runner.run(cycles, observers); !problems.empty()) {
        return {{}, std::move(problems)};
    }
    Result result = recorder.take(runner.state());
    result.accountantSyncs = store.syncCount();
    if (options.withLedger) {
        result.ledger = totals.take(result.groups.size());
    }
    if (options.profile || options.withLedger) {
        runner.meter().enter(Phase::Recording);
        result.profile = runner.meter().profile();
    }
    return {std::move(result)};
}

Outcome<Result> runInFolder(const std::string& folder, const Model& model, const RunOptions& options, double began) {
    const auto store = openLevelDbStore(folder);
    return store.value ? runOn(**store.value, model, options, began) : Outcome<Result>{{}, store.problems};
}

Outcome<Result> runModel(const Model& model, const RunOptions& options, double began) {
    assert(options.cyclesPerEntry >= 1);
    Problems tooLarge =
        checkResultSize(model, options.cycles.value_or(model.scenario().cycles), options.cyclesPerEntry);
    if (!tooLarge.empty()) {
        return {{}, std::move(tooLarge)};
    }
    if (options.accountant == AccountantPlace::Memory) {
        SyncCounter store;
        return runOn(store, model, options, began);
    }
    if (options.accountant == AccountantPlace::Folder) {
        return runInFolder(options.accountantFolder, model, options, began);
    }
    const ScratchFolder folder;
    if (!folder.failure().empty()) {
        return {{},
                {{Severity::Error,
                  "accountant-unusable",
                  {temporaryRoot()},
                  "Cannot make a temporary folder for the accountant: " + folder.failure() + "."}}};
    }
    return runInFolder(folder.path(), model, options, began);
}

} // namespace

Outcome<Result> simulate(const Model& model, const RunOptions& options) {
    return runModel(model, options, threadCpuSeconds());
}

Outcome<Result> simulate(const Scenario& scenario, const RunOptions& options) {
    const double began = threadCpuSeconds();
    auto [model, problems] = Model::compile(scenario, options.progress, options.strategy);
    if (!model) {
        return {{}, std::move(problems)};
    }
    Outcome<Result> outcome = runModel(*model, options, began);
    append(problems, outcome.problems);
    return {std::move(outcome.value), std::move(problems)};
}

} // namespace quotalab
