#include "core/backtest/replay.h"

#include "core/backtest/priorities.h"
#include "core/backtest/seating.h"
#include "core/scenario/job_disks.h"
#include "core/scenario/plain.h"

#include <algorithm>
#include <utility>

namespace quotalab {
namespace {

/// Gives run times to the jobs that had not ended, from those of like jobs that had.
class RuntimeGuesser {
public:
    explicit RuntimeGuesser(const History& history) : m_history(history) {
        for (const PastJobs& fate : history.fates) {
            if (fate.startedAt && fate.endedAt) {
                for (const std::string& key : keysOf(fate)) {
                    m_known[key].push_back(static_cast<Seconds>(*fate.endedAt - *fate.startedAt));
                }
            }
        }
        for (auto& [key, runtimes] : m_known) {
            std::ranges::sort(runtimes);
        }
    }

    Seconds runtimeOf(const PastJobs& fate) {
        if (fate.startedAt && fate.endedAt) {
            return static_cast<Seconds>(*fate.endedAt - *fate.startedAt);
        }
        const std::int64_t now = m_history.takenAt.sinceEpoch;
        const auto age = static_cast<Seconds>(std::max<std::int64_t>(now - fate.startedAt.value_or(now), 0));
        for (const std::string& key : keysOf(fate)) {
            const std::vector<Seconds>& known = m_known[key];
            if (const auto longer = std::ranges::upper_bound(known, age); longer != known.end()) {
                // Steps of the golden ratio spread any number of guesses evenly.
                m_place += m_place < 0.382 ? 0.618 : -0.382;
                const auto among = static_cast<double>(known.end() - longer);
                return longer[static_cast<std::ptrdiff_t>(std::clamp(m_place * among, 0.0, among - 1))];
            }
        }
        return std::max(2 * age, assumedRuntime);
    }

private:
    /// The closest comes first.
    std::array<std::string, 2> keysOf(const PastJobs& fate) const {
        const Batch& batch = m_history.jobs[fate.batch];
        return {std::to_string(fate.batch), batch.group + "@" + batch.user};
    }

    const History& m_history;
    std::map<std::string, std::vector<Seconds>> m_known;
    double m_place = 0;
};

class ReplayBuilder {
public:
    ReplayBuilder(const History& history, const Stretch& stretch)
        : m_history(history), m_stretch(stretch), m_guesser(history), m_claims(history.fates.size()) {
        m_replay.batches.resize(history.fates.size());
    }

    Replay build() && {
        seatRunningJobs();
        for (std::size_t index = 0; index < m_history.fates.size(); ++index) {
            const PastJobs& fate = m_history.fates[index];
            if (fate.queuedAt < m_stretch.to && fate.endedAt.value_or(INT64_MAX) > m_stretch.from) {
                add(index);
            }
        }
        std::ranges::for_each(m_replay.scenario.jobs, mergeEqualDisks);
        return std::move(m_replay);
    }

private:
    enum class Phase { Running, Waiting, Arriving };
    /// Neighbours in a queue that agree in all of this share a batch.
    struct Kind {
        std::size_t batch = 0;
        Phase phase = Phase::Running;
        bool hasDisk = false;
        std::int64_t minutesWaited = 0;
        std::optional<std::int64_t> minuteOfRemoval{};

        bool operator==(const Kind&) const = default;
    };

    std::optional<Spell> spellAtStart(const PastJobs& fate) const {
        for (const Spell& spell : spellsOf(fate)) {
            if (spell.from <= m_stretch.from && m_stretch.from < spell.to) {
                return spell;
            }
        }
        return {};
    }

    /// Those whose machine is known go first, or others would take their room.
    void seatRunningJobs() {
        Seating seating(m_history);
        for (const bool isKnown : {true, false}) {
            for (std::size_t index = 0; index < m_history.fates.size(); ++index) {
                const PastJobs& fate = m_history.fates[index];
                const std::optional<Spell> spell = m_claims[index] ? std::nullopt : spellAtStart(fate);
                if (!spell || (isKnown && !spell->isLast)) {
                    continue;
                }
                std::optional<Claims> claims = isKnown ? seating.onItsMachine(fate) : seating.anywhere(fate);
                if (claims) {
                    Claims::Place& place = claims->places.front();
                    place.jobAge = static_cast<Seconds>(m_stretch.from - spell->from);
                    place.claimAge = place.jobAge + static_cast<Seconds>(spell->isLast ? fate.claimAge : 0);
                    m_claims[index] = std::make_unique<Claims>(std::move(*claims));
                } else if (!isKnown) {
                    m_replay.unseatedCores += coresOf(fate, m_history);
                }
            }
        }
    }

    Kind kindOf(std::size_t index) const {
        const PastJobs& fate = m_history.fates[index];
        Kind kind{fate.batch, Phase::Running, fate.disk.has_value()};
        if (!m_claims[index]) {
            kind.phase = fate.queuedAt <= m_stretch.from ? Phase::Waiting : Phase::Arriving;
            kind.minutesWaited = std::max<std::int64_t>(m_stretch.from - waitsSince(fate), 0) / 60;
        }
        if (!fate.startedAt && fate.endedAt) {
            kind.minuteOfRemoval = *fate.endedAt / 60;
        }
        return kind;
    }

    std::int64_t waitsSince(const PastJobs& fate) const {
        const std::vector<Spell> spells = spellsOf(fate);
        return !spells.empty() && spells.front().to <= m_stretch.from ? spells.front().to : fate.queuedAt;
    }

    Batch& batchFor(std::size_t index, Seconds arrival) {
        std::vector<Batch>& jobs = m_replay.scenario.jobs;
        const PastJobs& fate = m_history.fates[index];
        const Kind kind = kindOf(index);
        if (std::exchange(m_lastKind, kind) == kind &&
            (!jobs.back().arrivals || jobs.back().arrivals->times.back() <= arrival)) {
            return jobs.back();
        }
        Batch& batch = jobs.emplace_back(m_history.jobs[fate.batch]);
        batch.count = 0;
        batch.submitAt = 0;
        batch.runtimes.clear();
        batch.disks.clear();
        batch.arrivals = kind.phase == Phase::Arriving ? std::optional(Arrivals{ArrivalKind::Listed}) : std::nullopt;
        if (kind.phase == Phase::Waiting) {
            batch.waited = static_cast<Seconds>(m_stretch.from - waitsSince(fate));
        }
        if (kind.minuteOfRemoval) {
            batch.removeAt = static_cast<Seconds>(fate.endedAt.value_or(0) - m_stretch.from);
        }
        return batch;
    }

    void add(std::size_t index) {
        constexpr std::int64_t mostGuesses = 1000;
        const PastJobs& fate = m_history.fates[index];
        const auto arrival = static_cast<Seconds>(fate.queuedAt - m_stretch.from);
        Batch& batch = batchFor(index, arrival);
        m_replay.batches[index] = m_replay.scenario.jobs.size() - 1;
        const auto count = static_cast<std::size_t>(fate.count);
        if (batch.arrivals) {
            batch.arrivals->times.insert(batch.arrivals->times.end(), count, arrival);
        } else {
            batch.count += fate.count;
        }
        if (fate.disk) {
            batch.disks.insert(batch.disks.end(), count, *fate.disk);
        }
        for (std::int64_t job = 0; job < std::min(fate.count, mostGuesses); ++job) {
            batch.runtimes.push_back(m_guesser.runtimeOf(fate));
        }
        if (const std::unique_ptr<Claims> claims = std::move(m_claims[index])) {
            // A run that was cut short may have lasted longer than the one that ended.
            batch.runtimes.back() = std::max(batch.runtimes.back(), claims->places.front().jobAge + 1);
            claims->batch = m_replay.scenario.jobs.size() - 1;
            m_replay.scenario.claims.push_back(std::move(*claims));
        }
    }

    const History& m_history;
    Stretch m_stretch;
    RuntimeGuesser m_guesser;
    std::vector<std::unique_ptr<Claims>> m_claims; ///< It has one for each fate that runs at the start.
    std::optional<Kind> m_lastKind;
    Replay m_replay;
};

} // namespace

Replay replayOf(const History& history, const Stretch& stretch, const Settings& settings) {
    Replay replay = ReplayBuilder(history, stretch).build();
    Scenario& scenario = replay.scenario;
    scenario.config = history.config;
    scenario.machines = history.machines;
    scenario.submitters = prioritiesAt(stretch.from, history, settings);
    scenario.timing = history.timing;
    scenario.startTime = {stretch.from, history.takenAt.utcOffset};
    scenario.cycles = stretch.length() / settings.negotiator.interval;
    return replay;
}

} // namespace quotalab
