#include "core/import/history.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

namespace quotalab {
namespace {

/// Keys under which similar past jobs are found, the closest first: by submitter and size, by submitter, by group.
std::array<std::string, 3> runtimeKeysOf(const Batch& batch) {
    const std::string submitter = submitterOf(batch);
    return {submitter + " " + std::to_string(batch.cpus) + " " + std::to_string(batch.memory), submitter,
            batch.group.empty() ? submitter : lowerCase(batch.group)};
}

std::vector<Seconds> evenSample(const std::vector<Seconds>& runtimes) {
    const std::size_t size = std::min<std::size_t>(runtimes.size(), 50);
    std::vector<Seconds> sample;
    sample.reserve(size);
    for (std::size_t index = 0; index < size; ++index) {
        sample.push_back(runtimes[index * runtimes.size() / size]);
    }
    return sample;
}

/// The replay starts at most a day before the first job ended, or one job that waited a month would make it a month
/// long.
std::int64_t startOfReplay(const AdRecords& records) {
    constexpr std::int64_t day = 86'400;
    const std::int64_t firstQueued = std::ranges::min(records.pastJobs, {}, &PastJob::queuedAt).queuedAt;
    const std::int64_t firstEnded = std::ranges::min(records.pastJobs, {}, &PastJob::endedAt).endedAt;
    return std::max({firstQueued, firstEnded - day, std::int64_t{0}});
}

} // namespace

bool awaitsRuntime(const Batch& batch) {
    return batch.runtimeAssumed && (!batch.arrivals || batch.arrivals->kind == ArrivalKind::Listed);
}

void discountSetup(AdRecords& records, Seconds startDelay) {
    for (PastJob& job : records.pastJobs) {
        job.runtime = std::max(job.runtime - std::min(job.setup, startDelay), std::min(job.runtime, 1.0));
    }
}

void takeRuntimes(const AdRecords& records, std::vector<Batch>& jobs) {
    std::array<std::unordered_map<std::string, std::vector<Seconds>>, 3> past;
    for (const PastJob& job : records.pastJobs) {
        const auto runtimeKeys = runtimeKeysOf(records.jobShapes[job.shape]);
        for (std::size_t level = 0; level < past.size(); ++level) {
            past[level][runtimeKeys[level]].push_back(job.runtime);
        }
    }
    for (Batch& batch : jobs) {
        const auto runtimeKeys = runtimeKeysOf(batch);
        for (std::size_t level = 0; level < past.size() && awaitsRuntime(batch); ++level) {
            if (const auto found = past[level].find(runtimeKeys[level]); found != past[level].end()) {
                batch.runtimes = evenSample(found->second);
                batch.runtimeAssumed = false;
            }
        }
    }
}

void replayHistory(const AdRecords& records, Scenario& scenario) {
    const std::int64_t start = startOfReplay(records);
    scenario.startTime.sinceEpoch = start;
    std::vector<PastJob> jobs(records.pastJobs.begin(), records.pastJobs.end());
    for (const JobRecord& job : records.jobAds) {
        if (!records.seen.contains("past " + job.globalId)) {
            jobs.push_back({.shape = job.shape, .disk = job.disk, .queuedAt = job.queuedAt.value_or(start)});
        }
    }
    std::ranges::stable_sort(jobs, {}, &PastJob::queuedAt);

    scenario.jobs.clear();
    std::map<std::tuple<std::size_t, bool, bool>, std::size_t> batches;
    for (const PastJob& job : jobs) {
        const bool hasRun = job.runtime > 0;
        const auto [entry, isNew] =
            batches.try_emplace({job.shape, hasRun, job.disk.has_value()}, scenario.jobs.size());
        if (isNew) {
            scenario.jobs.push_back(records.jobShapes[job.shape]);
        }
        Batch& batch = scenario.jobs[entry->second];
        if (hasRun) {
            if (std::exchange(batch.runtimeAssumed, false)) {
                batch.runtimes.clear();
            }
            batch.runtimes.push_back(job.runtime);
        }
        if (job.disk) {
            batch.disks.push_back(*job.disk);
        }
        if (job.queuedAt <= start) {
            ++batch.count;
            const auto waited = static_cast<Seconds>(job.queuedAt > 0 ? start - job.queuedAt : 0);
            batch.waited += (waited - batch.waited) / static_cast<double>(batch.count);
            continue;
        }
        if (!batch.arrivals) {
            batch.arrivals = Arrivals{ArrivalKind::Listed};
        }
        batch.arrivals->times.push_back(static_cast<Seconds>(job.queuedAt - start));
    }
    for (Batch& batch : scenario.jobs) {
        batch.waited = std::round(batch.waited);
    }
}

std::int64_t cyclesOfReplay(const AdRecords& records, const StartTime& start, std::int64_t interval) {
    constexpr std::int64_t fewest = 10;
    constexpr std::int64_t most = 20'160; // a fortnight at the default interval
    const std::int64_t lastEnded = std::ranges::max(records.pastJobs, {}, &PastJob::endedAt).endedAt;
    return std::clamp((lastEnded - start.sinceEpoch) / std::max<std::int64_t>(interval, 1) + 2, fewest, most);
}

} // namespace quotalab
