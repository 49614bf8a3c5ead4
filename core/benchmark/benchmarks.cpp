#include "core/benchmark/benchmarks.h"

#include "core/analysis/sweep.h"
#include "core/benchmark/timed_runs.h"
#include "core/benchmark/untidy_benchmarks.h"
#include "core/benchmark/workloads.h"
#include "core/import/import.h"
#include "core/promises/pool_sizes.h"
#include "core/simulation/cycle_trace.h"
#include "core/simulation/simulate.h"
#include "core/solver/solve.h"

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

struct StandardPool {
    const char* name;
    /// 1/200 of what the real negotiator takes when it is tuned.
    double secondsADay;
    std::optional<double> mebibytes{};
};

constexpr std::array<StandardPool, 3> standardPools{{{"campus", 0.9}, {"static", 3.3}, {"grid", 13.5, 172}}};

/// Measures a day of each standard pool, as `vary` changes it.
Measurements days(const std::string& part, const BenchmarkOptions& options,
                  const std::function<Scenario(const Scenario&)>& vary) {
    Measurements measured;
    for (const StandardPool& pool : standardPools) {
        const Cost cost = costOfRun(vary(dayOf(pool.name, options)), options);
        const std::string name = part + "." + pool.name;
        measured.figures.push_back({name + ".cpu", cost.cpuSeconds, "s", pool.secondsADay});
        measured.figures.push_back({name + ".memory", mebibytes(cost.peakBytes), "MiB", pool.mebibytes});
    }
    return measured;
}

Measurements measureDays(const BenchmarkOptions& options) {
    return days("day", options, std::identity());
}

Measurements measureLoadedAds(const BenchmarkOptions& options) {
    return days("loaded", options, withLoadedAds);
}

Measurements measureUnlikeMachines(const BenchmarkOptions& options) {
    return days("unlike", options, withUnlikeMachines);
}

Measurements measureDisk(const BenchmarkOptions& options) {
    Measurements measured;
    for (const StandardPool& pool : standardPools) {
        const Scenario day = dayOf(pool.name, options);
        const double more =
            costOfRun(day, options, AccountantPlace::TemporaryFolder).cpuSeconds - costOfRun(day, options).cpuSeconds;
        measured.figures.push_back(
            {"disk." + std::string(pool.name) + ".cpu", 1000 * more / static_cast<double>(day.cycles), "ms", 3});
    }
    return measured;
}

Measurements measureScaling(const BenchmarkOptions& options) {
    constexpr std::int64_t tenfold = 10;
    constexpr double mostTimes = 12;
    Measurements measured;
    for (const StandardPool& pool : standardPools) {
        const Scenario day = dayOf(pool.name, options);
        const Cost once = costOfRun(day, options);
        const auto compare = [&](const std::string& what, const Scenario& larger) {
            const Cost cost = costOfRun(larger, options);
            const std::string name = "scaling." + std::string(pool.name) + "." + what;
            const double memory = mebibytes(cost.addedBytes) / std::max(mebibytes(once.addedBytes), 0.1);
            measured.figures.push_back({name + ".cpu", cost.cpuSeconds / once.cpuSeconds, "times", mostTimes});
            measured.figures.push_back({name + ".memory", memory, "times", mostTimes});
        };
        compare("slots", grown(day, tenfold));
        Scenario longer = day;
        longer.cycles *= tenfold;
        compare("cycles", longer);
    }
    return measured;
}

Measurements measureMonth(const BenchmarkOptions& options) {
    Scenario month = dayOf("grid", options);
    month.cycles *= 30;
    // Without new jobs, the pool would be empty for most of the month.
    for (Batch& batch : month.jobs) {
        batch.arrivals = Arrivals{ArrivalKind::Backlog};
    }
    const Cost cost =
        costOf([&] { valueOrStop(simulate(month, {.progress = options.progress, .cyclesPerEntry = 60})); });
    return {{{"month.cpu", cost.cpuSeconds, "s"}, {"month.memory", mebibytes(cost.peakBytes), "MiB", 500}}, {}};
}

Measurements measureWhy(const BenchmarkOptions& options) {
    const Scenario day = dayOf("grid", options);
    std::shared_ptr<const Checkpoints> checkpoints;
    const Cost run = costOf([&] { wholeRun(day, {.progress = options.progress, .checkpoints = &checkpoints}); });
    double slowest = 0;
    // The step shares no factor with that of the checkpoints, so some cycles lie just before one.
    for (std::int64_t cycle = day.cycles - 1; cycle >= 0; cycle -= 23) {
        const auto trace = [&] {
            valueOrStop(traceCycle(*checkpoints, static_cast<std::size_t>(cycle), options.progress));
        };
        slowest = std::max(slowest, costOf(trace).cpuSeconds);
    }
    return {
        {{"why.slowest.cpu", slowest / run.cpuSeconds, "times", 0.1}, {"why.memory", mebibytes(run.peakBytes), "MiB"}},
        {}};
}

Measurements measureSweep(const BenchmarkOptions& options) {
    const Scenario grid = benchmarkScenario("grid");
    const SweepRequest request{.from = 1, .to = options.quick ? 100 : 100'000};
    const Cost cost = costOf([&] { valueOrStop(sweep(grid, request, options.progress)); });
    return {{{"sweep.wall", cost.wallSeconds, "s", 2}, {"sweep.cpu", cost.cpuSeconds, "s"}}, {}};
}

Measurements measureImport(const BenchmarkOptions& options) {
    const AdFile ads(AdOrder{.count = options.quick ? 330 : 100'000,
                             .slot = SlotKind::Partitionable,
                             .claimed = true,
                             .cpus = 32,
                             .memory = 131'072,
                             .users = 200,
                             .groups = {"a", "b", "c", "d"}},
                     options.progress);
    const Cost cost = costOf([&] { valueOrStop(importFiles({ads.path()}, {}, options.progress)); });
    return {{{"import.text", mebibytes(ads.bytes()), "MiB"},
             {"import.cpu", cost.cpuSeconds, "s"},
             {"import.memory", mebibytes(cost.peakBytes), "MiB"}},
            {}};
}

Measurements measurePromises(const BenchmarkOptions& options) {
    Measurements measured;
    const auto wallOf = [](const std::function<void()>& work) { return costOf(work).wallSeconds; };
    const auto problemOf = [&](const std::string& name) {
        Scenario scenario = dayOf(name, options);
        if (options.quick) {
            scenario.situations = {.off = {"as-is", "pool-down", "pool-up", "idle", "return"}, .seeds = 1};
            for (Promise& promise : scenario.promises) {
                promise.within = promise.isFloor() ? std::optional(60.0) : std::nullopt;
            }
        }
        return scenario;
    };
    const auto addSolving = [&](const std::string& name, double target) {
        const Scenario scenario = problemOf(name);
        const double seconds = wallOf([&] {
            if (valueOrStop(solve(scenario, {.progress = options.progress})).wasStopped) {
                throw BenchmarkStopped();
            }
        });
        measured.figures.push_back({"promises." + name + ".solve", seconds, "s", target});
    };
    const std::vector<std::string> problems{"too-much", "multicore", "owner-in-a-hurry", "pledges", "static-parent"};
    for (const std::string& name : std::span(problems).first(options.quick ? 1 : problems.size())) {
        addSolving(name, 30);
    }
    const std::string siteName = options.quick ? problems.front() : "promised-site";
    const Scenario site = problemOf(siteName);
    const double verifying = wallOf([&] {
        valueOrStop<PoolSizes>({poolSizesOf(site, valueOrStop(verify(site, options.progress)), options.progress)});
    });
    measured.figures.push_back({"promises." + siteName + ".verify", verifying, "s", 20});
    if (!options.quick) {
        addSolving(siteName, 300);
    }
    return measured;
}

Measurements measureSizing(const BenchmarkOptions& options) {
    Measurements measured;
    for (const char* name : {"simple-jobs-simple-slots", "complex-jobs-simple-slots", "simple-jobs-complex-slots",
                             "complex-jobs-complex-slots"}) {
        const Scenario smallest = dayOf(name, options);
        for (std::int64_t times = 1; times <= (options.quick ? 4 : 16); times *= 4) {
            for (const MatchStrategy strategy : {MatchStrategy::Classes, MatchStrategy::EveryPair}) {
                measured.runs.push_back(valueOrStop(profileRun(grown(smallest, times), strategy, options.progress)));
                measured.runs.back().name = name;
            }
        }
    }
    return measured;
}

constexpr Benchmark benchmarkTable[] = {
    {"day", "A day of 1,440 cycles on 2,048 (campus), 10,000 (static) and 51,200 (grid) cores", measureDays},
    {"disk", "What a cycle costs more with the accountant on disk", measureDisk},
    {"loaded", "Those days on imported ads, whose Start and Rank read the clock", measureLoadedAds},
    {"unlike", "Those days with no two machines alike, and a Start that reads the clock", measureUnlikeMachines},
    {"scaling", "Those days with ten times the slots and jobs, and with ten times the cycles", measureScaling},
    {"untidy", "Days of a busy, imported site and of awkward expressions, against a plain day of grid",
     measureUntidyPools},
    {"preemption", "Days of that site and of grid with preemption, against a plain day of grid", measurePreemption},
    {"growth", "Ten times that site, and 2,000 groups against 200", measureGrowth},
    {"findings", "Findings and fixes, which may take five times the run and 2 s", measureFindings},
    {"month", "A month of grid with an endless backlog, as hourly means", measureMonth},
    {"why", "Why? for cycles all through a day of grid, against the run that kept the checkpoints", measureWhy},
    {"sweep", "100,000 pool sizes over 210 groups, on all cores", measureSweep},
    {"import", "100,000 slot ads of today's size", measureImport},
    {"queue", "Importing, saving and loading ten times that site, whose 300,000 jobs each ask for their own disk",
     measureLargeQueue},
    {"promises", "Solving five small problems, and verifying and solving a two-day site, on all cores",
     measurePromises},
    {"sizing", "Simple and complex jobs against simple and complex slots", measureSizing},
};

} // namespace

std::span<const Benchmark> benchmarks() {
    return benchmarkTable;
}

Outcome<Measurements> runBenchmark(const Benchmark& benchmark, const BenchmarkOptions& options) {
    try {
        Measurements measured = benchmark.measure(options);
        for (Figure& figure : measured.figures) {
            figure.target = options.quick ? std::nullopt : figure.target;
        }
        return {std::move(measured)};
    } catch (const BenchmarkStopped& stopped) {
        return {{}, stopped.problems};
    }
}

Outcome<ProfiledRun> profileRun(const Scenario& scenario, MatchStrategy strategy, const Progress& progress) {
    ProfiledRun run{scenario.title, 0, scenario.cycles, strategy, {}};
    for (const MachineClass& machines : scenario.machines) {
        run.machines += machines.count;
    }
    try {
        run.profile = *wholeRun(scenario, {.progress = progress, .strategy = strategy, .profile = true}).profile;
        return {std::move(run)};
    } catch (const BenchmarkStopped& stopped) {
        return {{}, stopped.problems};
    }
}

} // namespace quotalab
