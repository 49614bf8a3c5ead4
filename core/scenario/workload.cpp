#include "core/scenario/workload.h"

#include "core/match/fingerprint.h"
#include "core/scenario/limits.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace quotalab {
namespace {

constexpr Seconds oneHour = 3600;
constexpr Seconds oneDay = 24 * oneHour;

enum class Draw : std::uint64_t { Runtimes, Arrivals };

Random sourceOf(const Random& ofBatch, Draw draw) {
    return ofBatch.branch(static_cast<std::uint64_t>(draw));
}

bool drawsAtRandom(const Batch& batch) {
    return batch.runtimeDistribution != RuntimeDistribution::Fixed ||
           (batch.arrivals && batch.arrivals->kind == ArrivalKind::Random);
}

/// Mixes what tells one batch from another into a number that is the same on every machine.
std::uint64_t identityOf(const Batch& batch) {
    Fingerprint print(0);
    const auto addText = [&print](const std::string& text) {
        for (const char letter : text) {
            print.add(std::uint64_t{static_cast<unsigned char>(letter)});
        }
        print.add(std::uint64_t{text.size()});
    };
    for (const auto text :
         {&Batch::user, &Batch::group, &Batch::domain, &Batch::schedd, &Batch::requirements, &Batch::rank}) {
        addText(batch.*text);
    }
    for (const auto& [name, expression] : batch.attributes) {
        addText(name);
        addText(expression);
    }
    for (const Seconds runtime : batch.runtimes) {
        print.add(runtime);
    }
    for (const std::int64_t disk : batch.disks) {
        print.add(disk);
    }
    // A backlog's count only says how deep its queue is, and often follows the pool's size.
    const bool isBacklog = batch.arrivals && batch.arrivals->kind == ArrivalKind::Backlog;
    print.add(isBacklog ? -1 : batch.count).add(batch.cpus).add(batch.memory).add(batch.maxIdle.value_or(0));
    print.add(batch.submitAt).add(batch.removeAt.value_or(-1)).add(batch.waited);
    print.add(static_cast<std::int64_t>(batch.runtimeDistribution)).add(batch.runtimeSpread);
    if (const std::optional<Arrivals>& arrivals = batch.arrivals) {
        print.add(static_cast<std::int64_t>(arrivals->kind)).add(arrivals->perHour).add(arrivals->nightRate);
        print.add(arrivals->dayFrom).add(arrivals->dayUntil).add(arrivals->until.value_or(-1));
        for (const Seconds time : arrivals->times) {
            print.add(time);
        }
    }
    return print.value();
}

double exponential(Random& random) {
    return -std::log1p(-random.fraction());
}

/// Draws the factor by which one run time differs from the batch's mean. Its own mean is 1.
double scatter(const Batch& batch, Random random) {
    switch (batch.runtimeDistribution) {
    case RuntimeDistribution::Uniform:
        return 1 + batch.runtimeSpread * (2 * random.fraction() - 1);
    case RuntimeDistribution::Exponential:
        return exponential(random);
    case RuntimeDistribution::Lognormal: {
        const double variance = std::log1p(batch.runtimeSpread * batch.runtimeSpread);
        const double radius = std::sqrt(2 * exponential(random));
        const double normal = radius * std::cos(2 * std::numbers::pi * random.fraction());
        return std::exp(std::sqrt(variance) * normal - variance / 2);
    }
    case RuntimeDistribution::Fixed:
        break;
    }
    return 1;
}

/// Converts between a time and the number of jobs expected by then, counted from the last day_from before the run.
class DayAndNight {
public:
    DayAndNight(const Arrivals& arrivals, const StartTime& start)
        : m_perDayHour(arrivals.perHour), m_perNightHour(arrivals.perHour * arrivals.nightRate),
          m_dayLength((arrivals.dayUntil - arrivals.dayFrom) * oneHour +
                      (arrivals.dayUntil < arrivals.dayFrom ? oneDay : 0)),
          m_sinceDayStart(std::fmod(static_cast<double>(start.sinceEpoch + start.utcOffset) -
                                        arrivals.dayFrom * oneHour + 2 * oneDay,
                                    oneDay)),
          m_byDay(m_dayLength * m_perDayHour / oneHour),
          m_perDate(m_byDay + (oneDay - m_dayLength) * m_perNightHour / oneHour) {}

    double jobsBy(Seconds time) const {
        const double dates = std::floor((time + m_sinceDayStart) / oneDay);
        const Seconds rest = time + m_sinceDayStart - dates * oneDay;
        return dates * m_perDate +
               (std::min(rest, m_dayLength) * m_perDayHour + std::max(0.0, rest - m_dayLength) * m_perNightHour) /
                   oneHour;
    }

    /// Returns the first time by which so many jobs are expected. The number must be more than 0.
    std::optional<Seconds> timeOf(double jobs) const {
        if (m_perDate <= 0) {
            return std::nullopt;
        }
        const double dates = std::ceil(jobs / m_perDate) - 1;
        const double rest = jobs - dates * m_perDate;
        const Seconds sinceDayStart = rest <= m_byDay || m_perNightHour <= 0
                                          ? rest * oneHour / m_perDayHour
                                          : m_dayLength + (rest - m_byDay) * oneHour / m_perNightHour;
        // This rounds to the microsecond, so that a job that is due just at a cycle does not miss it by a rounding
        // error.
        return std::round((dates * oneDay + sinceDayStart - m_sinceDayStart) * 1e6) / 1e6;
    }

private:
    double m_perDayHour;
    double m_perNightHour;
    Seconds m_dayLength;
    Seconds m_sinceDayStart; ///< At the start of the run.
    double m_byDay;
    double m_perDate;
};

} // namespace

std::vector<Random> randomSourcesOf(const Scenario& scenario) {
    const Random seeded(scenario.seed);
    std::vector<Random> sources(scenario.jobs.size(), seeded);
    std::map<std::uint64_t, std::uint64_t> twins;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        if (drawsAtRandom(scenario.jobs[index])) {
            const std::uint64_t identity = identityOf(scenario.jobs[index]);
            sources[index] = seeded.branch(identity).branch(twins[identity]++);
        }
    }
    return sources;
}

Seconds runtimeOf(const Batch& batch, const Random& source, std::size_t start) {
    const Seconds mean = batch.runtimes[start % batch.runtimes.size()];
    return std::max(limits::shortestRuntime, mean * scatter(batch, sourceOf(source, Draw::Runtimes).branch(start)));
}

Seconds endOfArrivals(const Batch& batch) {
    return batch.arrivals
               ? std::min(batch.arrivals->until.value_or(limits::seconds), batch.removeAt.value_or(limits::seconds))
               : 0;
}

double expectedArrivals(const Batch& batch, const StartTime& start, Seconds until) {
    const Seconds end = std::min(until, endOfArrivals(batch));
    if (!batch.arrivals || batch.arrivals->kind == ArrivalKind::Backlog || end < batch.submitAt) {
        return 0;
    }
    if (batch.arrivals->kind == ArrivalKind::Listed) {
        const std::vector<Seconds>& times = batch.arrivals->times;
        return static_cast<double>(std::ranges::upper_bound(times, end) - times.begin());
    }
    const DayAndNight pattern(*batch.arrivals, start);
    return pattern.jobsBy(end) - pattern.jobsBy(batch.submitAt);
}

ArrivalTimes::ArrivalTimes(const Batch& batch, const StartTime& start, const Random& source)
    : m_batch(batch), m_start(start), m_random(sourceOf(source, Draw::Arrivals)) {}

std::optional<Seconds> ArrivalTimes::next() {
    const Arrivals& arrivals = *m_batch.arrivals;
    std::optional<Seconds> time;
    if (arrivals.kind != ArrivalKind::Listed) {
        m_expected += arrivals.kind == ArrivalKind::Steady ? 1 : exponential(m_random);
        const DayAndNight pattern(arrivals, m_start);
        time = pattern.timeOf(pattern.jobsBy(m_batch.submitAt) + m_expected);
    } else if (m_listed < arrivals.times.size()) {
        time = arrivals.times[m_listed++];
    }
    if (!time || !(std::max(*time, m_batch.submitAt) < endOfArrivals(m_batch))) {
        return std::nullopt;
    }
    return std::max(*time, m_batch.submitAt);
}

} // namespace quotalab
