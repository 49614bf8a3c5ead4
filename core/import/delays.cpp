#include "core/import/delays.h"

#include <algorithm>

namespace quotalab {
namespace {

std::optional<Seconds> medianDelay(std::vector<Seconds> delays) {
    if (delays.empty()) {
        return {};
    }
    const auto middle = delays.begin() + (std::ssize(delays) - 1) / 2;
    std::ranges::nth_element(delays, middle);
    return *middle;
}

std::optional<std::int64_t> lastStartOf(const AdView& job) {
    const auto matched = job.whole("LastMatchTime");
    return matched ? matched : job.whole("JobCurrentStartDate");
}

} // namespace

std::optional<Seconds> Delays::setupOf(const AdView& job) {
    constexpr std::int64_t longest = 86'400;
    const auto executing = job.whole("JobCurrentStartExecutingDate");
    const auto started = executing ? lastStartOf(job) : std::nullopt;
    // A job that is being started again still shows when its earlier run began to execute.
    if (!started || *executing < *started || *executing - *started > longest) {
        return {};
    }
    return static_cast<Seconds>(*executing - *started);
}

std::uint64_t Delays::claimOf(const AdView& job) {
    const std::string claim = job.text(job.has("PublicClaimId") ? "PublicClaimId" : "LastPublicClaimId");
    return claim.empty() ? 0 : classad::Name::hashOf(claim);
}

void Delays::see(const AdView& job, std::optional<std::int64_t> endedAt) {
    if (const std::optional<Seconds> setup = setupOf(job)) {
        m_runs.push_back({claimOf(job), lastStartOf(job).value_or(0), *setup, endedAt});
    }
}

std::optional<Seconds> Delays::startDelay() const {
    std::vector<Seconds> delays;
    std::ranges::transform(m_runs, std::back_inserter(delays), &Run::setup);
    return medianDelay(std::move(delays));
}

std::optional<Seconds> Delays::reuseDelay() const {
    // A schedd gives up an idle claim sooner, so a longer gap is a job that the history lacks.
    constexpr std::int64_t longestGap = 120;
    std::vector<Run> runs(m_runs.begin(), m_runs.end());
    std::ranges::sort(runs, {}, [](const Run& run) { return std::tuple(run.claim, run.startedAt, run.setup); });
    std::vector<Seconds> delays;
    for (std::size_t index = 1; index < runs.size(); ++index) {
        const Run& before = runs[index - 1];
        const Run& run = runs[index];
        if (run.claim == 0 || run.claim != before.claim || !before.endedAt) {
            continue;
        }
        if (const std::int64_t gap = run.startedAt - *before.endedAt; gap >= 0 && gap <= longestGap) {
            delays.push_back(static_cast<Seconds>(gap) + run.setup);
        }
    }
    return medianDelay(std::move(delays));
}

} // namespace quotalab
