#include "core/analysis/start_forecast.h"

#include "core/base/parallel.h"
#include "core/simulation/runner.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

std::int64_t idleJobsOf(const Schedds& schedds, BatchId batch) {
    return schedds.queues().idleJobs(batch) + schedds.progress(batch).unmaterialized;
}

/// Counts the batch's starts so far, and its jobs that have a slot and are about to start.
std::int64_t slotsGivenTo(const Schedds& schedds, BatchId batch) {
    const BatchProgress& progress = schedds.progress(batch);
    return progress.started + schedds.line(batch).size() - idleJobsOf(schedds, batch) - progress.awaitingRetirement;
}

/// Notes the cycles by which the first and the last of the jobs have their slots.
class StartWatcher final : public Observer {
public:
    explicit StartWatcher(const ForecastRequest& request) : m_request(request) {
        if (request.place) {
            m_goals = {{BatchId(request.batches.front()), *request.place + 1, *request.place + 1}};
        }
    }

    void afterCycle(const State& state, std::span<Matcher> /*matchers*/) override {
        const Schedds& schedds = state.pool.schedds;
        if (state.cyclesDone == m_request.cycle) {
            m_asked = state.now;
            if (!m_request.place) {
                aimAtIdleJobs(schedds);
            }
        }
        if (!m_request.place && !m_asked) {
            return;
        }
        const auto hasFirst = [&](const Goal& goal) { return slotsGivenTo(schedds, goal.batch) >= goal.first; };
        const auto hasLast = [&](const Goal& goal) { return slotsGivenTo(schedds, goal.batch) >= goal.last; };
        if (!m_first && (m_goals.empty() || std::ranges::any_of(m_goals, hasFirst))) {
            m_first = state.now;
        }
        if (!m_last && std::ranges::all_of(m_goals, hasLast)) {
            m_last = state.now;
        }
    }

    void afterInterval(const State& state, Seconds /*length*/) override { m_end = state.now; }

    bool isDone() const { return m_asked && m_last; }
    std::optional<Seconds> first() const { return fromAsked(m_first); }
    std::optional<Seconds> last() const { return fromAsked(m_last); }
    Seconds horizon() const { return m_end - m_asked.value_or(0); }

private:
    /// The jobs have started once slotsGivenTo() reaches these.
    struct Goal {
        BatchId batch;
        std::int64_t first = 0;
        std::int64_t last = 0;
    };

    void aimAtIdleJobs(const Schedds& schedds) {
        for (const std::size_t index : m_request.batches) {
            const BatchId batch(index);
            const std::int64_t last = schedds.progress(batch).started + schedds.line(batch).size();
            if (const std::int64_t idle = idleJobsOf(schedds, batch); idle > 0) {
                m_goals.push_back({batch, last - idle + 1, last});
            }
        }
    }

    std::optional<Seconds> fromAsked(std::optional<Seconds> time) const {
        return time && m_asked ? std::optional(*time - *m_asked) : std::nullopt;
    }

    const ForecastRequest& m_request;
    std::vector<Goal> m_goals;
    std::optional<Seconds> m_asked;
    std::optional<Seconds> m_first;
    std::optional<Seconds> m_last;
    Seconds m_end = 0;
};

/// An import gives a queue one assumed run time, or a sample of its history. Neither says when a given job will end.
bool hasGuessedRuntimes(const Batch& batch) {
    return batch.runtimeDistribution == RuntimeDistribution::Fixed &&
           (batch.runtimeAssumed || (!batch.jobIds.empty() && batch.runtimes.size() > 1));
}

Scenario variantOf(Scenario scenario, std::size_t later) {
    scenario.seed += later;
    Random random(scenario.seed);
    for (Batch& batch : scenario.jobs) {
        if (later == 0 || !hasGuessedRuntimes(batch)) {
            continue;
        }
        if (batch.runtimeAssumed) {
            batch.runtimeDistribution = RuntimeDistribution::Uniform;
            batch.runtimeSpread = Batch().runtimeSpread;
        } else {
            std::ranges::rotate(batch.runtimes, batch.runtimes.begin() + random.below(std::ssize(batch.runtimes)));
        }
    }
    return scenario;
}

} // namespace

std::size_t StartTimes::started() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(bySeed, [](const std::optional<Seconds>& time) { return time.has_value(); }));
}

std::optional<Seconds> StartTimes::quantile(double fraction) const {
    std::vector<Seconds> times;
    for (const std::optional<Seconds>& time : bySeed) {
        if (time) {
            times.push_back(*time);
        }
    }
    std::ranges::sort(times);
    const auto rank = static_cast<std::size_t>(std::round(fraction * static_cast<double>(std::ssize(bySeed) - 1)));
    return rank < times.size() ? std::optional(times[rank]) : std::nullopt;
}

Outcome<StartForecast> forecastStarts(const Scenario& scenario, const ForecastRequest& request,
                                      const Progress& progress) {
    assert(request.seeds >= 1 && request.cycles > request.cycle && (!request.place || request.batches.size() == 1));
    std::vector<StartWatcher> watchers(request.seeds, StartWatcher(request));
    std::vector<Problems> problems(request.seeds);
    const auto runSeed = [&](std::size_t index, const std::stop_token& stop) {
        const Scenario variant = variantOf(scenario, index);
        StartWatcher& watcher = watchers[index];
        const auto goesOn = [&](std::int64_t, std::int64_t) { return !stop.stop_requested() && !watcher.isDone(); };
        const Outcome<Model> model = Model::compile(variant, goesOn);
        problems[index] = model.value ? Runner(*model.value, goesOn).run(request.cycles, {&watcher}) : model.problems;
    };
    if (!runOnAllCores(request.seeds, runSeed, progress)) {
        return {};
    }
    StartForecast forecast;
    forecast.variesRuntimes = request.seeds > 1 && std::ranges::any_of(scenario.jobs, hasGuessedRuntimes);
    for (std::size_t index = 0; index < request.seeds; ++index) {
        if (hasErrors(problems[index])) {
            return {{}, problems[index]};
        }
        forecast.first.bySeed.push_back(watchers[index].first());
        forecast.last.bySeed.push_back(watchers[index].last());
        forecast.horizon = std::max(forecast.horizon, watchers[index].horizon());
    }
    return {std::move(forecast)};
}

} // namespace quotalab
