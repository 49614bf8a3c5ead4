#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"
#include "core/base/run_profile.h"
#include "core/match/strategy.h"
#include "core/scenario/scenario.h"

#include <optional>
#include <span>

namespace quotalab {

struct Figure {
    std::string name; ///< Stable, for scripts, such as "day.campus.cpu".
    double value = 0;
    std::string unit;
    std::optional<double> target{}; ///< The most that it should be.
};

struct ProfiledRun {
    std::string name;
    std::int64_t machines = 0;
    std::int64_t cycles = 0;
    MatchStrategy strategy = MatchStrategy::Classes;
    RunProfile profile;
};

struct Measurements {
    std::vector<Figure> figures;
    std::vector<ProfiledRun> runs;
};

struct BenchmarkOptions {
    /// Does only a small part of the work, to show that all of it runs. The figures then have no targets.
    bool quick = false;
    Progress progress{};
};

struct Benchmark {
    std::string_view name;
    std::string_view meaning;
    Measurements (*measure)(const BenchmarkOptions& options);
};

std::span<const Benchmark> benchmarks();

/// Measures the whole process, so nothing else in it should be at work. There is no value if it fails or is cancelled.
Outcome<Measurements> runBenchmark(const Benchmark& benchmark, const BenchmarkOptions& options);

/// Runs any scenario, and times each phase of it.
Outcome<ProfiledRun> profileRun(const Scenario& scenario, MatchStrategy strategy, const Progress& progress);

/// Show this note wherever the times of profiled runs are shown.
inline constexpr std::string_view evaluatorTimesNote =
    "These are the times of Quotalab's own evaluator. They show relative cost, and not a real negotiator's seconds.";

} // namespace quotalab
