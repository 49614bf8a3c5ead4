#include "core/benchmark/untidy_benchmarks.h"

#include "core/benchmark/timed_runs.h"
#include "core/benchmark/workloads.h"
#include "core/fixes/study.h"
#include "core/scenario/pool_edits.h"
#include "core/scenario/scenario_file.h"

namespace quotalab {
namespace {

constexpr std::int64_t machinesWithRank = 4;

constexpr const char* drainingPolicy = "DEFRAG_DRAINING_MACHINES_PER_HOUR = 40\n"
                                       "DEFRAG_MAX_CONCURRENT_DRAINING = 40\n"
                                       "DEFRAG_WHOLE_MACHINE_EXPR = Cpus >= 8\n"
                                       "MAXJOBRETIREMENTTIME = 86400\n"
                                       "MAX_JOBS_RUNNING = 100000";

/// A quick benchmark has pools, queues and trees that are so many times smaller.
constexpr std::int64_t quickShrinkage = 50;

SiteOrder siteOrderOf(std::int64_t times, const BenchmarkOptions& options) {
    SiteOrder order;
    for (std::int64_t* count : {&order.slotCount, &order.jobCount, &order.pastJobCount}) {
        *count = *count * times / (options.quick ? quickShrinkage : 1);
    }
    return order;
}

Scenario siteDayOf(const SiteOrder& order, const BenchmarkOptions& options) {
    Scenario site = importedSite(AdFile(order, options.progress), options.progress);
    site.cycles = cyclesOfADay(options);
    return site;
}

Scenario shrunkDayOf(const std::string& name, const BenchmarkOptions& options) {
    Scenario scenario = dayOf(name, options);
    if (options.quick) {
        scalePool(scenario, 1.0 / quickShrinkage);
        scenario.jobs.resize(scenario.jobs.size() / quickShrinkage);
    }
    return scenario;
}

/// The pool and the load of `grid` under 200 leaf groups, or under so many times that.
Scenario groupsDayOf(std::int64_t times, const BenchmarkOptions& options) {
    const EvenTree tree = options.quick ? EvenTree{times, 4} : EvenTree{10 * times, 20};
    return withTree(shrunkDayOf("grid", options), tree);
}

/// Gives the CPU of runs as multiples of that of a plain day of `grid`, which makes them comparable between hosts.
class TimesGrid {
public:
    TimesGrid(std::string part, const BenchmarkOptions& options)
        : m_part(std::move(part)), m_options(options),
          m_gridSeconds(costOfRun(shrunkDayOf("grid", options), options).cpuSeconds),
          m_measured{.figures = {{m_part + ".plain-grid.cpu", m_gridSeconds, "s"}}, .runs = {}} {}

    void measure(const std::string& name, const Scenario& scenario, double mostTimes) {
        const double times = costOfRun(scenario, m_options).cpuSeconds / m_gridSeconds;
        m_measured.figures.push_back({m_part + "." + name + ".cpu", times, "times", mostTimes});
    }

    const Measurements& measured() const { return m_measured; }

private:
    std::string m_part;
    const BenchmarkOptions& m_options;
    double m_gridSeconds;
    Measurements m_measured;
};

void findAndFix(const Scenario& scenario, const Result& result, const Progress& progress) {
    if (!studyRun(scenario, result, {.progress = progress})) {
        throw BenchmarkStopped();
    }
}

} // namespace

Measurements measureUntidyPools(const BenchmarkOptions& options) {
    TimesGrid figures("untidy", options);
    SiteOrder order = siteOrderOf(1, options);
    figures.measure("site", siteDayOf(order, options), 2);
    order.diskPerJob = true;
    figures.measure("disk-per-job", siteDayOf(order, options), 4);

    Scenario grid = shrunkDayOf("grid", options);
    grid.jobs.front().requirements = R"(TARGET.Machine != "node-7")";
    figures.measure("machine-name", grid, 2);
    Scenario drained = withConfigLine(shrunkDayOf("grid", options), drainingPolicy);
    drained.timing = assumedTiming();
    figures.measure("draining", drained, 6);
    figures.measure("random-rank",
                    withConfigLine(shrunkDayOf("static", options), "NEGOTIATOR_PRE_JOB_RANK = random(100)"), 4);
    return figures.measured();
}

Measurements measurePreemption(const BenchmarkOptions& options) {
    constexpr double mostTimes = 6;
    const std::string byQuota = "PREEMPTION_REQUIREMENTS = SubmitterGroupResourcesInUse < SubmitterGroupQuota && "
                                "RemoteGroupResourcesInUse > RemoteGroupQuota";
    const std::string byPriority =
        "PREEMPTION_REQUIREMENTS = time() - EnteredCurrentState > 3600 && RemoteUserPrio > SubmitterUserPrio * 1.2";
    TimesGrid figures("preemption", options);
    const auto measure = [&](const std::string& pool, const Scenario& plain, const Scenario& ranked) {
        figures.measure(pool + ".quota", withConfigLine(plain, byQuota), mostTimes);
        figures.measure(pool + ".priority", withConfigLine(plain, byPriority), mostTimes);
        figures.measure(pool + ".rank", ranked, mostTimes);
    };
    SiteOrder order = siteOrderOf(1, options);
    const Scenario site = siteDayOf(order, options);
    order.rankedMachines = machinesWithRank;
    measure("site", site, siteDayOf(order, options));
    const Scenario grid = shrunkDayOf("grid", options);
    measure("grid", grid, withRankedMachines(grid, machinesWithRank));
    return figures.measured();
}

Measurements measureGrowth(const BenchmarkOptions& options) {
    constexpr std::int64_t tenfold = 10;
    constexpr double mostTimes = 12;
    Measurements measured;
    const auto compare = [&](const std::string& name, const auto& dayAtSize) {
        const double smaller = costOfRun(dayAtSize(1), options).cpuSeconds;
        const double larger = costOfRun(dayAtSize(tenfold), options).cpuSeconds;
        measured.figures.push_back({"growth." + name + ".smaller.cpu", smaller, "s"});
        measured.figures.push_back({"growth." + name + ".cpu", larger / smaller, "times", mostTimes});
    };
    compare("site", [&](std::int64_t times) { return siteDayOf(siteOrderOf(times, options), options); });
    compare("groups", [&](std::int64_t times) { return groupsDayOf(times, options); });
    return measured;
}

Measurements measureFindings(const BenchmarkOptions& options) {
    constexpr double mostTimesTheRun = 5;
    constexpr double spareSeconds = 2;
    Measurements measured;
    const auto measure = [&](const std::string& name, const Scenario& scenario) {
        Result result;
        const Cost run = costOf([&] {
            result = wholeRun(
                scenario, {.accountant = AccountantPlace::Memory, .progress = options.progress, .withLedger = true});
        });
        const Cost findings = costOf([&] { findAndFix(scenario, result, options.progress); });
        measured.figures.push_back({"findings." + name + ".run.cpu", run.cpuSeconds, "s"});
        measured.figures.push_back(
            {"findings." + name + ".cpu", findings.cpuSeconds, "s", mostTimesTheRun * run.cpuSeconds + spareSeconds});
    };
    measure("grid", shrunkDayOf("grid", options));
    measure("site", siteDayOf(siteOrderOf(1, options), options));
    measure("groups", groupsDayOf(10, options));
    return measured;
}

Measurements measureLargeQueue(const BenchmarkOptions& options) {
    constexpr double mostMebibytes = 500;
    SiteOrder order = siteOrderOf(10, options);
    order.diskPerJob = true;
    const AdFile ads(order, options.progress);
    std::string json;
    const Cost import = costOf([&] { json = scenarioJson(importedSite(ads, options.progress)); });
    const Cost load = costOf([&] { valueOrStop(parseScenario(json, "the imported site")); });
    return {{{"queue.import.cpu", import.cpuSeconds, "s"},
             {"queue.import.memory", mebibytes(import.peakBytes), "MiB", mostMebibytes},
             {"queue.scenario.text", mebibytes(std::ssize(json)), "MiB"},
             {"queue.load.cpu", load.cpuSeconds, "s"},
             {"queue.load.memory", mebibytes(load.peakBytes), "MiB"}},
            {}};
}

} // namespace quotalab
