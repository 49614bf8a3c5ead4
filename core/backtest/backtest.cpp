#include "core/backtest/backtest.h"

#include "core/backtest/reasons.h"
#include "core/base/parallel.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/situations.h"
#include "core/simulation/group_rows.h"
#include "core/simulation/runner.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <utility>

namespace quotalab {
namespace {

/// Sums what a row's jobs did, in one run or in several.
struct Tally {
    Series coreSeconds;
    WaitHistogram waits{};
    std::int64_t evictions = 0;

    void add(const Tally& other) {
        std::ranges::transform(coreSeconds, other.coreSeconds, coreSeconds.begin(), std::plus());
        waits.add(other.waits);
        evictions += other.evictions;
    }

    Course course(Seconds interval, std::size_t runs) const {
        const auto each = [runs](auto sum) { return static_cast<double>(sum) / static_cast<double>(runs); };
        Course course{.starts = each(waits.jobs()), .evictions = each(evictions)};
        std::ranges::transform(coreSeconds, std::back_inserter(course.cores),
                               [&](double sum) { return each(sum) / interval; });
        if (waits.jobs() > 0) {
            course.medianWait = waits.quantile(0.5);
            course.longWait = waits.quantile(0.9);
        }
        return course;
    }
};

/// Says in which row each submitter counts. A parent comes before its children.
struct Rows {
    explicit Rows(const Model& model) : ofSubmitter(model.catalogue().submitters.size()) {
        GroupRows groups;
        groups.follow(model.firstPolicy());
        isBySubmitter = groups.all().size() == 1;
        all = isBySubmitter ? std::vector<GroupRows::Row>() : groups.all();
        for (const SubmitterId submitter : ofSubmitter.ids()) {
            ofSubmitter[submitter] = isBySubmitter ? all.size() : groups.of(submitter);
            if (isBySubmitter) {
                all.push_back({model.catalogue().submitters[submitter]});
            }
        }
    }

    Table<SubmitterId, std::size_t> ofSubmitter;
    std::vector<GroupRows::Row> all;
    bool isBySubmitter = false;
};

using Tallies = std::vector<Tally>;

Tallies emptyTallies(const Rows& rows, const Scenario& scenario) {
    return Tallies(rows.all.size(), Tally{Series(static_cast<std::size_t>(scenario.cycles))});
}

class CoreWatcher final : public Observer {
public:
    CoreWatcher(const Rows& rows, Tallies& tallies) : m_rows(rows), m_tallies(tallies) {}

    void afterInterval(const State& state, Seconds /*length*/) override {
        const Catalogue& catalogue = state.policy->catalogue();
        for (const QueueId queue : catalogue.queues.ids()) {
            const QueueTally& own = state.pool.schedds.tally(queue);
            Tally& tally = m_tallies[m_rows.ofSubmitter[catalogue.queues[queue].submitter]];
            tally.coreSeconds[static_cast<std::size_t>(state.cyclesDone - 1)] += own.cpus.sumUpTo(state.now);
            tally.waits.add(own.waitsToStart);
            tally.evictions += own.evicted;
        }
    }

private:
    const Rows& m_rows;
    Tallies& m_tallies;
};

void addSpell(const Spell& spell, std::int64_t cores, const Stretch& stretch, Tally& tally) {
    const std::int64_t interval = stretch.length() / std::ssize(tally.coreSeconds);
    for (std::int64_t cycle = std::max<std::int64_t>(spell.from - stretch.from, 0) / interval;
         stretch.from + cycle * interval < std::min(spell.to, stretch.to); ++cycle) {
        const std::int64_t from = stretch.from + cycle * interval;
        tally.coreSeconds[static_cast<std::size_t>(cycle)] +=
            static_cast<double>(cores * spell.secondsIn({from, from + interval}));
    }
    if (stretch.from < spell.from && spell.from <= stretch.to) {
        tally.waits.add(static_cast<double>(spell.waited), 1);
    }
    tally.evictions += !spell.isLast && stretch.from < spell.to && spell.to <= stretch.to ? 1 : 0;
}

Tallies realTallies(const History& history, const Stretch& stretch, const Replay& replay, const Catalogue& catalogue,
                    const Rows& rows) {
    Tallies tallies = emptyTallies(rows, replay.scenario);
    for (std::size_t index = 0; index < history.fates.size(); ++index) {
        if (const std::optional<std::size_t> batch = replay.batches[index]) {
            Tally& tally = tallies[rows.ofSubmitter[catalogue.submitterOf(catalogue.requestOf(BatchId(*batch), 0))]];
            for (const Spell& spell : spellsOf(history.fates[index])) {
                addSpell(spell, coresOf(history.fates[index], history), stretch, tally);
            }
        }
    }
    return tallies;
}

/// Returns the sums over the seeds, which all run at once.
Outcome<Tallies> simulatedTallies(const Model& first, const Rows& rows, std::size_t seeds, const Progress& progress) {
    const Scenario& scenario = first.scenario();
    std::vector<Tallies> tallies(seeds, emptyTallies(rows, scenario));
    std::vector<Problems> problems(seeds);
    std::atomic<std::int64_t> cyclesDone = 0;
    const auto run = [&](std::size_t seed, const std::stop_token& stop) {
        std::optional<Scenario> reseeded;
        if (seed > 0) {
            reseeded.emplace(scenario).seed = seed;
        }
        const Model model = reseeded ? Model(*reseeded, first.firstPolicy()->settings) : first;
        std::int64_t told = 0;
        CoreWatcher watcher(rows, tallies[seed]);
        problems[seed] = Runner(model, [&](std::int64_t done, std::int64_t /*total*/) {
                             cyclesDone += done - std::exchange(told, done);
                             return !stop.stop_requested();
                         }).run(scenario.cycles, {&watcher});
    };
    const bool isDone = runOnAllCores(seeds, run, [&](std::int64_t /*done*/, std::int64_t total) {
        return !progress || progress(cyclesDone, total * scenario.cycles);
    });
    if (const auto refused = std::ranges::find_if(problems, hasErrors); refused != problems.end() || !isDone) {
        return {{}, isDone ? *refused : Problems()};
    }
    for (std::size_t seed = 1; seed < seeds; ++seed) {
        for (std::size_t row = 0; row < rows.all.size(); ++row) {
            tallies.front()[row].add(tallies[seed][row]);
        }
    }
    return {std::move(tallies.front())};
}

BacktestRow rowOf(std::string name, const Tally& real, const Tally& simulated, const Backtest& test) {
    BacktestRow row{std::move(name), real.course(test.interval, 1), simulated.course(test.interval, test.seeds)};
    const std::size_t cycles = row.real.cores.size();
    const auto hours = static_cast<std::size_t>(
        std::clamp(std::round(static_cast<double>(cycles) * test.interval / 3600), 1.0, static_cast<double>(cycles)));
    for (std::size_t hour = 0; hour < hours; ++hour) {
        double difference = 0;
        for (std::size_t cycle = hour * cycles / hours; cycle < (hour + 1) * cycles / hours; ++cycle) {
            difference += row.simulated.cores[cycle] - row.real.cores[cycle];
        }
        row.error += std::abs(difference) / static_cast<double>(cycles) / test.poolCores;
    }
    return row;
}

void fillRows(const Rows& rows, Tallies real, Tallies simulated, Backtest& test) {
    Tally allReal{Series(real.front().coreSeconds.size())};
    Tally allSimulated = allReal;
    std::vector<bool> hasJobs(rows.all.size());
    for (const std::size_t row : rows.ofSubmitter) {
        hasJobs[row] = true;
    }
    for (std::size_t row = 0; row < rows.all.size(); ++row) {
        // A core that one lacks and another has shows in both their errors.
        test.misplaced += rowOf("", real[row], simulated[row], test).error / 2;
        allReal.add(real[row]);
        allSimulated.add(simulated[row]);
    }
    test.total = rowOf("", allReal, allSimulated, test);
    for (std::size_t row = rows.all.size(); row-- > 0;) {
        if (!hasJobs[row]) {
            continue;
        }
        test.rows.push_back(rowOf(rows.all[row].name, real[row], simulated[row], test));
        // The root's row is for ungrouped users alone.
        if (const std::size_t parent = rows.all[row].parent; parent != 0) {
            real[parent].add(real[row]);
            simulated[parent].add(simulated[row]);
            hasJobs[parent] = true;
        }
    }
    std::ranges::reverse(test.rows);
}

Outcome<Backtest> refused(const std::string& code, const std::string& message) {
    return {{}, {{Severity::Error, code, {.file = "", .key = "history"}, message}}};
}

} // namespace

double Course::meanCores() const {
    return std::reduce(cores.begin(), cores.end()) / static_cast<double>(cores.size());
}

const BacktestRow& Backtest::worst() const {
    const BacktestRow& row = *std::ranges::max_element(rows, {}, &BacktestRow::error);
    return total.error > row.error ? total : row;
}

Outcome<Backtest> backtest(const SharedHistory& history, const StretchRequest& request, const Progress& progress) {
    constexpr std::size_t seedsOfChance = 6;
    if (!history) {
        return refused("no-history", "There is no history to replay. Take a snapshot of the pool, or import the output "
                                     "of \"condor_history -long\" with its config, slots and queue.");
    }
    if (history->machines.empty() || std::ranges::any_of(history->machines, &MachineClass::madeUp)) {
        return refused("no-pool", "The history came without the machines that it ran on. Import the output of "
                                  "\"condor_status -long\" with it.");
    }
    const auto [settings, configProblems] = readSettings(history->config);
    const Outcome<Stretch> stretch =
        stretchOf(*history, request, std::max<std::int64_t>(settings.negotiator.interval, 1));
    if (hasErrors(configProblems) || !stretch.value) {
        return {{}, stretch.value ? configProblems : stretch.problems};
    }
    Replay replay = replayOf(*history, *stretch.value, settings);
    Backtest test{.start = replay.scenario.startTime,
                  .interval = static_cast<Seconds>(settings.negotiator.interval),
                  .poolCores = poolTotalOf(replay.scenario, "", 0),
                  .seeds = hasChance(replay.scenario) ? seedsOfChance : 1};
    if (replay.scenario.jobs.empty() || test.poolCores <= 0) {
        return refused("short-history", "No job was in the queue in this stretch, or the pool has no cores.");
    }
    const Outcome<Model> model = Model::compile(replay.scenario, progress);
    if (!model.value) {
        return {{}, model.problems};
    }
    const Rows rows(*model.value);
    const Outcome<Tallies> simulated = simulatedTallies(*model.value, rows, test.seeds, progress);
    if (!simulated.value) {
        return {{}, simulated.problems};
    }
    test.isBySubmitter = rows.isBySubmitter;
    fillRows(rows, realTallies(*history, *stretch.value, replay, model.value->catalogue(), rows), *simulated.value,
             test);
    explain(test, {*history, *stretch.value, replay, *model.value});
    test.replay = std::move(replay.scenario);
    return {std::move(test)};
}

} // namespace quotalab
