#pragma once

#include "core/ads/ad_generator.h"
#include "core/base/problem.h"
#include "core/scenario/scenario.h"

#include <QTemporaryFile>

#include <stdexcept>

// What the benchmarks run.
namespace quotalab {

/// Thrown where a benchmark cannot be run, as on a full disk. It has no problems if the user cancelled.
struct BenchmarkStopped : std::exception {
    explicit BenchmarkStopped(Problems causes = {}) : problems(std::move(causes)) {}
    Problems problems;
};

template <typename T>
T valueOrStop(Outcome<T> outcome) {
    if (!outcome.value) {
        throw BenchmarkStopped(std::move(outcome.problems));
    }
    return std::move(*outcome.value);
}

/// The built-in resources/benchmarks/NAME.scenario.json.
Scenario benchmarkScenario(const std::string& name);

/// With so many times the machines, and the jobs to fill them.
Scenario grown(Scenario scenario, std::int64_t times);

/// Generated ads in a temporary file.
class AdFile {
public:
    explicit AdFile(const AdOrder& order);

    std::string path() const { return m_file.fileName().toStdString(); }
    std::int64_t bytes() const { return m_file.size(); }

private:
    QTemporaryFile m_file;
};

/// With its one class of machines replaced by an import of as many ads, at today's size. Each has its own name, load
/// average and benchmark result, and a Start and a Rank that read the clock and the job's owner.
Scenario withLoadedAds(const Scenario& scenario);

/// With every machine a class of its own, whose Start reads its load average and the clock. Unlike in an import, where
/// like machines are merged, each also keeps its own KFlops, by which the negotiator ranks it.
Scenario withUnlikeMachines(Scenario scenario);

} // namespace quotalab
