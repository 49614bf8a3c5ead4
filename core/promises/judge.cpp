#include "core/promises/judge.h"

#include "core/config/group_edit.h"
#include "core/promises/run_figures.h"
#include "core/promises/watched_run.h"
#include "core/quota/quotas.h"

#include <algorithm>

namespace quotalab {
namespace {

constexpr Seconds oneHour = 3600;
constexpr Seconds floorWindow = 4 * oneHour;

enum class Bound { AtLeast, AtMost };

Reading readingOf(double value, Bound bound, double needed, CycleSpan cycles) {
    const double spare = bound == Bound::AtLeast ? value - needed : needed - value;
    const double margin = needed > 0 ? spare / needed : spare < -negligible ? -1 : 0;
    const bool isKept = margin >= -promiseTolerance - negligible * promiseTolerance;
    return {isKept ? PromiseStatus::Kept : PromiseStatus::Broken, value, needed, margin, cycles};
}

/// Judges one promise by its series.
class SeriesJudge {
public:
    SeriesJudge(const Promise& promise, const PromiseSeries& series, const Series& lengths)
        : m_promise(promise), m_series(series) {
        for (std::size_t cycle = 0; cycle < lengths.size(); ++cycle) {
            m_time.push_back(m_time.back() + lengths[cycle]);
            m_held.push_back(m_held.back() + series.held[cycle] * lengths[cycle]);
            m_pool.push_back(m_pool.back() + series.pool[cycle] * lengths[cycle]);
        }
    }

    Reading ofFloor() {
        for (const CycleSpan due : afterWaiting(m_promise.within.value_or(usualWithin))) {
            if (m_promise.within) {
                weigh(startOf(due, oneHour), Bound::AtLeast, m_promise.amount);
            }
            for (CycleSpan rest = due; rest.first <= rest.last;) {
                CycleSpan window = startOf(rest, floorWindow);
                window.last = m_time[rest.last + 1] - m_time[window.last + 1] < oneHour ? rest.last : window.last;
                weigh(window, Bound::AtLeast, m_promise.amount);
                rest.first = window.last + 1;
            }
        }
        return m_worst;
    }

    Reading ofCap() {
        weighEveryHour({0, cycles() - 1}, m_promise.amount);
        // A group that had all that it asked for, and stayed below its cap, never met the cap.
        return m_series.groupWaited || m_worst.margin < 0 ? m_worst : Reading();
    }

    Reading ofLeftovers() {
        for (const CycleSpan due : afterWaiting(usualWithin)) {
            weighEveryHour(due, leftoversShare);
        }
        return m_series.groupWaited || m_held.back() > 0 ? m_worst : Reading();
    }

    Reading ofUtilization() const {
        double held = 0;
        double pool = 0;
        const std::vector<CycleSpan> waits = afterWaiting(0);
        for (const CycleSpan span : waits) {
            held += sumOf(m_held, span);
            pool += sumOf(m_pool, span);
        }
        return pool > 0
                   ? readingOf(held / pool, Bound::AtLeast, m_promise.amount, {waits.front().first, waits.back().last})
                   : Reading();
    }

private:
    static double sumOf(const Series& runningSums, CycleSpan span) {
        return runningSums[span.last + 1] - runningSums[span.first];
    }
    std::size_t cycles() const { return m_time.size() - 1; }

    /// Returns the cycles that begin within so many seconds of the span's start.
    CycleSpan startOf(CycleSpan span, Seconds length) const {
        const auto end = std::ranges::lower_bound(m_time, m_time[span.first] + length);
        return {span.first, std::min(static_cast<std::size_t>(end - m_time.begin()) - 1, span.last)};
    }

    /// Returns the stretches in which jobs had been waiting for so long without a break.
    std::vector<CycleSpan> afterWaiting(Seconds wait) const {
        std::vector<CycleSpan> spans;
        std::size_t since = 0;
        for (std::size_t cycle = 0; cycle < cycles(); ++cycle) {
            if (!m_series.jobsWait[cycle]) {
                since = cycle + 1;
            } else if (!spans.empty() && spans.back().last + 1 == cycle) {
                spans.back().last = cycle;
            } else if (m_time[cycle] - m_time[since] >= wait) {
                spans.push_back({cycle, cycle});
            }
        }
        return spans;
    }

    void weighEveryHour(CycleSpan span, double most) {
        CycleSpan hour = startOf(span, oneHour);
        weigh(hour, Bound::AtMost, most);
        while (hour.last < span.last) {
            hour = startOf({hour.first + 1, span.last}, oneHour);
            weigh(hour, Bound::AtMost, most);
        }
    }

    void weigh(CycleSpan window, Bound bound, double needed) {
        const bool isFraction = m_promise.isFraction() || m_promise.kind == PromiseKind::LeftoversOnly;
        const double whole = sumOf(isFraction ? m_pool : m_time, window);
        if (whole <= 0) {
            return;
        }
        const Reading reading = readingOf(sumOf(m_held, window) / whole, bound, needed, window);
        if (m_worst.status == PromiseStatus::NotTested || reading.margin < m_worst.margin) {
            m_worst = reading;
        }
    }

    const Promise& m_promise;
    const PromiseSeries& m_series;
    // These are sums over the cycles before each one, and last over all.
    Series m_time{0};
    Series m_held{0};
    Series m_pool{0};
    Reading m_worst;
};

/// A job that has not started counts with all that it has waited.
Reading judgeStarts(const Promise& promise, const Result& result) {
    constexpr double mostJobs = 0.95;
    WaitHistogram waits;
    for (std::size_t row = 0; row < result.groups.size(); ++row) {
        if (isInSubtree(result.groups[row].name, promise.group)) {
            waits.add(result.totals.groups[row].waitsToStart);
            waits.add(result.totals.groups[row].waitsInVain);
        }
    }
    return waits.jobs() > 0
               ? readingOf(waits.quantile(mostJobs), Bound::AtMost, promise.amount, {0, result.time.size() - 1})
               : Reading();
}

Reading judgeLostWork(const Promise& promise, const Result& result) {
    double work = 0;
    double lost = 0;
    for (const GroupTotals& group : result.totals.groups) {
        work += group.weightSeconds;
        lost += group.lostWork;
    }
    // A job that ran from the start loses what it had done before, too.
    return work > 0 ? readingOf(std::min(lost / work, 1.0), Bound::AtMost, promise.amount, {0, result.time.size() - 1})
                    : Reading();
}

Reading judgeCondition(const Promise& promise, const WatchedRun& run) {
    const bool holds = valueIn(run.figures, classad::parse(promise.condition).expression.value()).isTrue();
    return readingOf(holds ? 1 : 0, Bound::AtLeast, 1, {0, run.lengths.size() - 1});
}

Reading judgeOne(const Promise& promise, const PromiseSeries& series, const WatchedRun& run) {
    switch (promise.kind) {
    case PromiseKind::Share:
    case PromiseKind::Cores:
        return SeriesJudge(promise, series, run.lengths).ofFloor();
    case PromiseKind::AtMostShare:
    case PromiseKind::AtMostCores:
        return SeriesJudge(promise, series, run.lengths).ofCap();
    case PromiseKind::LeftoversOnly:
        return SeriesJudge(promise, series, run.lengths).ofLeftovers();
    case PromiseKind::Utilization:
        return SeriesJudge(promise, series, run.lengths).ofUtilization();
    case PromiseKind::StartWithin:
        return judgeStarts(promise, run.result);
    case PromiseKind::LostWork:
        return judgeLostWork(promise, run.result);
    case PromiseKind::Holds:
        break;
    }
    return judgeCondition(promise, run);
}

} // namespace

std::vector<Reading> judge(std::span<const Promise> promises, const WatchedRun& run) {
    std::vector<Reading> readings;
    readings.reserve(promises.size());
    for (std::size_t index = 0; index < promises.size(); ++index) {
        readings.push_back(judgeOne(promises[index], run.series[index], run));
    }
    return readings;
}

std::optional<double> levelOf(const Promise& promise, double poolTotal) {
    if (promise.kind == PromiseKind::LeftoversOnly) {
        return leftoversShare * poolTotal;
    }
    if (!promise.isFloor() && !promise.isCap()) {
        return {};
    }
    return promise.amount * (promise.isFraction() ? poolTotal : 1);
}

} // namespace quotalab
