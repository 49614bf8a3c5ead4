#pragma once

#include "core/ads/ad_generator.h"
#include "core/ads/site_generator.h"
#include "core/base/files.h"
#include "core/base/problem.h"
#include "core/base/progress.h"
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

/// Multiplies the machines, and the jobs that fill them.
Scenario grown(Scenario scenario, std::int64_t times);

/// Generated ads in a temporary file.
class AdFile {
public:
    /// `progress` is only asked whether to go on.
    explicit AdFile(const AdOrder& order, const Progress& progress = {});
    AdFile(const SiteOrder& order, const Progress& progress);

    std::string path() const { return m_file.fileName().toStdString(); }
    std::int64_t bytes() const { return m_file.size(); }

private:
    void fill(const std::function<void(const WritePiece&)>& generate, const Progress& progress);

    QTemporaryFile m_file;
};

/// The import of a generated site's ads, under that site's config.
Scenario importedSite(const AdFile& ads, const Progress& progress);

Scenario withConfigLine(Scenario scenario, const std::string& line);

/// Gives `count` machines of the first class a Rank that prefers the first batch's group. There must be no
/// claims.
Scenario withRankedMachines(Scenario scenario, std::int64_t count);

/// Makes this tree the config, with one submitter in each leaf. They take the batches in turn, resized so that there
/// are about as many jobs as before. There must be no claims.
Scenario withTree(Scenario scenario, const EvenTree& tree);

/// Replaces the one class of machines by an import of as many ads, at today's size. Each has its own name, load
/// average and benchmark result, and a Start and a Rank that read the clock and the job's owner.
Scenario withLoadedAds(const Scenario& scenario);

/// Makes every machine a class of its own, whose Start reads its load average and the clock. Unlike in an import, where
/// like machines are merged, each also keeps its own KFlops, by which the negotiator ranks it.
Scenario withUnlikeMachines(Scenario scenario);

} // namespace quotalab
