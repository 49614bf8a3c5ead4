#include "core/backtest/reasons.h"

#include "core/backtest/backtest_words.h"
#include "core/model/model.h"
#include "core/prose/prose.h"
#include "core/survey/machine_fits.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

std::string coresText(double cores) {
    return prose::Unit()(cores);
}

/// Gathers the signs that the files do not tell all, each with the share of the pool that it can explain.
class Detective {
public:
    Detective(const Backtest& test, const BacktestSources& sources)
        : m_test(test), m_sources(sources), m_history(sources.history) {}

    std::vector<BacktestNote> reasons() && {
        seekMissingJobs();
        seekChangedPool();
        seekUnmodelled();
        std::ranges::stable_sort(m_signs, std::greater(), &Sign::cores);
        std::vector<BacktestNote> notes;
        std::ranges::transform(m_signs, std::back_inserter(notes), &Sign::note);
        addGuesses(notes);
        return notes;
    }

private:
    struct Sign {
        double cores = 0;
        BacktestNote note;
    };

    void note(double cores, const char* code, const std::string& message) {
        if (cores >= m_test.poolCores * backtestTolerance / 3) {
            m_signs.push_back({cores, {code, message}});
        }
    }

    /// Returns the mean cores that really ran the jobs for which this is true of their index in History::fates.
    double meanCoresOf(const std::function<bool(std::size_t)>& counts) const {
        double coreSeconds = 0;
        for (std::size_t index = 0; index < m_history.fates.size(); ++index) {
            const PastJobs& fate = m_history.fates[index];
            if (m_sources.replay.batches[index] && counts(index)) {
                for (const Spell& spell : spellsOf(fate)) {
                    coreSeconds += static_cast<double>(coresOf(fate, m_history) * spell.secondsIn(m_sources.stretch));
                }
            }
        }
        return coreSeconds / m_test.length();
    }

    double surplus() const { return m_test.total.simulated.meanCores() - m_test.total.real.meanCores(); }

    void seekMissingJobs() {
        const auto unheard = static_cast<double>(m_history.unheardCores);
        note(unheard, "missing-schedds",
             "Schedds that gave no history held " + coresText(unheard) +
                 " when the ads were taken, and the replay hands those to others. Get every schedd's history.");
        if (!m_history.hasQueue) {
            note(m_test.total.error * m_test.poolCores, "no-queue",
                 "Without the queue, the jobs that had not ended are missing, and the replay hands their cores to "
                 "others. Import \"condor_q -global -allusers -long\" too.");
        }
    }

    void seekChangedPool() {
        const double gone = meanCoresOf([&](std::size_t index) { return m_history.fates[index].machine == 0; });
        note(gone, "machines-gone",
             "On average, jobs held " + coresText(gone) +
                 " of machines that are not among the slot ads. The pool was larger then, or they ran in another.");
        const auto unseated = static_cast<double>(m_sources.replay.unseatedCores);
        if (gone == 0) {
            note(unseated, "machines-gone",
                 "At the start, jobs held " + coresText(unseated) +
                     " for which these machines have no room. The pool was larger then.");
        }
        Meter meter;
        const MachineFits fits(m_sources.replay.scenario, m_sources.model.firstPolicy()->plan, meter);
        const double unmatched = meanCoresOf(
            [&](std::size_t index) { return fits.of(m_sources.replay.batches[index].value_or(0)).parts.empty(); });
        note(unmatched, "jobs-match-nothing",
             "On average, " + coresText(unmatched) +
                 " ran jobs that match none of these machines. Their Requirements, or the machines' ads or policy, "
                 "have changed since.");
        const double unused = coresOfUnusedMachines(fits);
        note(std::min(unused, surplus()), "machines-unused",
             "Machines with " + coresText(unused) + " ran no job in the whole stretch, and the replay uses " +
                 coresText(surplus()) + " more than the real pool did. They were probably away, or are new.");
    }

    /// It leaves out machines that no job fits, and is 0 if the ads do not tell where jobs ran.
    double coresOfUnusedMachines(const MachineFits& fits) const {
        std::set<std::size_t> usable;
        for (std::size_t batch = 0; batch < m_sources.replay.scenario.jobs.size(); ++batch) {
            for (const MachineFit::Part& part : fits.of(batch).parts) {
                usable.insert(part.machineClass.index());
            }
        }
        std::set<std::int64_t> used;
        for (std::size_t index = 0; index < m_history.fates.size(); ++index) {
            const PastJobs& fate = m_history.fates[index];
            if (m_sources.replay.batches[index] && fate.machine > 0 && fate.startedAt < m_sources.stretch.to) {
                used.insert(fate.machine.value_or(0));
            }
        }
        std::int64_t cores = 0;
        std::int64_t machine = 0;
        for (std::size_t index = 0; index < m_history.machines.size(); ++index) {
            const MachineClass& machines = m_history.machines[index];
            for (std::int64_t number = 0; number < machines.count; ++number) {
                cores += used.contains(++machine) || !usable.contains(index) ? 0 : machines.cpus;
            }
        }
        return used.empty() ? 0 : static_cast<double>(cores);
    }

    void seekUnmodelled() {
        const double held = meanCoresOf([&](std::size_t index) { return m_history.fates[index].wasHeld; });
        note(held, "held-jobs",
             "On average, " + coresText(held) +
                 " ran jobs that had been on hold. The history does not say for how long, so the replay starts them "
                 "early.");
        const double real = m_test.total.real.evictions;
        if (const double simulated = m_test.total.simulated.evictions; real > 2 * simulated) {
            note(meanCoresOf([&](std::size_t index) { return m_history.fates[index].lostSeconds > 0; }), "evictions",
                 "The real pool evicted " + prose::figure(real) + " jobs, and the replay " + prose::figure(simulated) +
                     ". Machines failed, or a policy that is not in this config took their slots.");
        }
    }

    /// No ad shows these, so they come after all that the ads do show.
    void addGuesses(std::vector<BacktestNote>& notes) const {
        const BacktestRow& worst = m_test.worst();
        if (notes.empty() && surplus() > m_test.poolCores * backtestTolerance) {
            notes.push_back({"real-pool-idler",
                             "The real pool ran " + coresText(surplus()) +
                                 " fewer than the replay. Machines were down or draining for a time, or a limit that "
                                 "is not in this config held jobs back."});
        }
        // This is the tolerance of the recorded pools in which chance has a part.
        constexpr double mostOfChance = 0.1;
        if ((m_test.seeds > 1 || m_test.total.simulated.evictions > 0) && worst.error <= mostOfChance) {
            notes.push_back({"chance", "Chance has a part, as in which machine is drained or which job is preempted, "
                                       "and the real pool is one draw. A longer stretch evens that out."});
        }
        notes.push_back({"other-config", "The replay gives " + rowInSentence(worst, m_test) + " " +
                                             coresText(worst.simulated.meanCores()) + " on average, and it had " +
                                             prose::figure(worst.real.meanCores()) +
                                             ". Check that this config was in force for the whole stretch, on the "
                                             "execute and submit machines too."});
        if (m_history.submitters.empty()) {
            notes.push_back({"no-priorities", "The users' priorities are guessed from what they held at the start. "
                                              "Import \"condor_userprio -allusers -long\" too."});
        }
    }

    const Backtest& m_test;
    const BacktestSources& m_sources;
    const History& m_history;
    std::vector<Sign> m_signs;
};

std::vector<BacktestNote> caveatsOf(const Backtest& test, const BacktestSources& sources) {
    constexpr double promptCycles = 3;
    constexpr double mostMisplaced = 0.1;
    constexpr Seconds tellingLength = 2 * 3600;
    std::vector<BacktestNote> notes;
    if (std::ranges::none_of(test.rows, [&](const BacktestRow& row) {
            return row.real.longWait > promptCycles * test.interval || row.real.starts == 0;
        })) {
        notes.push_back({"no-contention", "Jobs hardly waited in this stretch, so the quotas decided little. It does "
                                          "not show how well a busy pool is predicted."});
    }
    if (test.isGood() && test.misplaced > mostMisplaced) {
        notes.push_back({"small-groups", "Each group is small beside the pool, and their errors add up: " +
                                             prose::percent(test.misplaced) +
                                             " of the pool is in other hands than it really was."});
    }
    if (test.length() < tellingLength) {
        notes.push_back(
            {"short-stretch", "The stretch is short, so the jobs that ran at its start decide much of it."});
    }
    if (sources.stretch.from < sources.history.completeSince) {
        notes.push_back({"incomplete-history", "The history may lack jobs that ended early in the stretch."});
    }
    if (test.isGood() && (!sources.history.hasQueue || sources.history.unheardCores > 0)) {
        notes.push_back({"missing-jobs", "The queue or some schedd's history was not given, so some of the pool's jobs "
                                         "are in neither column."});
    }
    return notes;
}

} // namespace

void explain(Backtest& test, const BacktestSources& sources) {
    test.caveats = caveatsOf(test, sources);
    if (!test.isGood()) {
        test.reasons = Detective(test, sources).reasons();
    }
}

} // namespace quotalab
