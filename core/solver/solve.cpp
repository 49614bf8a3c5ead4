#include "core/solver/solve.h"

#include "core/base/meter.h"
#include "core/promises/cell_causes.h"
#include "core/scenario/situations.h"
#include "core/solver/conflict_search.h"
#include "core/solver/nearest.h"
#include "core/solver/pruning.h"

#include <numeric>

namespace quotalab {
namespace {

/// A config that meets a goal on the scenario's own seeds.
struct Settled {
    Pruned pruned;
    std::size_t freshSeeds = 0;
    bool isMarginal = false;
};

std::string titleOf(const ConfigEdits& edits, const Waste& waste) {
    constexpr double manyIdle = 0.05;
    if (preempts(edits) || drains(edits)) {
        return !drains(edits) ? "With preemption" : preempts(edits) ? "With preemption and draining" : "With draining";
    }
    return edits.empty()            ? "Today's config"
           : waste.idle >= manyIdle ? "With cores left idle"
                                    : "With no new preemption or draining";
}

class Solver {
public:
    Solver(const Scenario& scenario, const Settings& settings, const SolveOptions& options)
        : m_scenario(scenario), m_options(options), m_prover(scenario, m_goesOn),
          m_drafter(scenario, settings, m_prover.situations(), options.keep),
          m_ownTrials(trialsOf(scenario, settings, m_prover.situations(), m_seedsUsed)),
          m_search(m_prover, m_drafter, trialsOf(scenario, settings, m_prover.situations(), 1), [this] { report(); }),
          m_all(scenario.promises.size()) {
        std::iota(m_all.begin(), m_all.end(), 0);
        m_goal.leastMargins.assign(m_all.size(), aimedMargin);
        m_goal.leastMargins.resize(m_prover.promises().size());
        m_goal.mayPreempt = options.mayPreempt;
        m_goal.mayDrain = options.mayDrain;
    }

    Outcome<Answer> run() {
        try {
            enter("Trying today's config");
            m_search.run(m_goal.restrictedTo({}), 0);
            if (!m_prover.refusal().empty()) {
                return {{}, m_prover.refusal()};
            }
            findAnswer();
        } catch (const Stopped&) {
            if (!m_search.hasAttempts()) {
                return {};
            }
            m_answer.wasStopped = true;
            if (m_answer.solutions.empty()) {
                m_answer.solutions.push_back(
                    solutionOf(m_unchecked.value_or(unexplained(m_search.bestFor(m_goal).edits))));
            }
        }
        m_answer.configsTried = m_prover.configsTried();
        return {std::move(m_answer)};
    }

private:
    static constexpr int patience = 4;

    static Pruned unexplained(const ConfigEdits& edits) {
        Pruned pruned{edits};
        for (const KnobValue& knob : knobsIn(edits)) {
            pruned.changes.push_back({knob});
        }
        return pruned;
    }

    void enter(std::string stage) {
        m_stage = std::move(stage);
        report();
    }

    void report() const {
        if (!m_options.afterStep) {
            return;
        }
        SolveStatus status{m_stage, m_prover.configsTried()};
        if (m_search.hasAttempts()) {
            const Attempt& best = m_search.bestFor(m_goal);
            status.promisesKept = m_all.size() - m_goal.withTolerance(m_all).missedIn(best.readings).size();
            for (const ChangedKnob& change : m_unchecked.value_or(unexplained(best.edits)).changes) {
                status.lines.push_back(change.line());
            }
        }
        m_options.afterStep(status);
    }

    void findAnswer() {
        const auto overbooked =
            conflictOfAmounts(m_drafter.tree(), m_scenario.promises, m_drafter.stages(), promiseTolerance);
        if (overbooked) {
            m_answer.conflict = *overbooked;
            m_goal = withAmountsThatFit(m_goal, m_drafter);
            enter("Looking for a compromise");
            searchGentlyFirst(m_goal);
            return compromise();
        }
        std::optional<Settled> settled = todayIfSound();
        settled = settled ? settled : settle(m_goal);
        if (!settled) {
            enter("Looking for the promises that conflict");
            m_answer.conflict.promises = searchForConflict(m_goal, m_search);
            settled = m_answer.conflict.promises.empty() ? settle(m_goal) : std::nullopt;
        }
        if (!settled) {
            if (m_answer.conflict.promises.empty()) {
                m_answer.conflict.promises = searchForConflict(m_goal, m_search);
            }
            m_answer.conflict.reason = m_answer.conflict.promises.size() > 1
                                           ? "Their amounts add up, but no config that was tried keeps them together."
                                           : "No config that was tried keeps it, even by itself.";
            return compromise();
        }
        m_answer.freshSeeds = settled->freshSeeds;
        m_answer.isMarginal = settled->isMarginal;
        m_answer.solutions.push_back(solutionOf(settled->pruned));
        offerBusierPool(settled->pruned.edits);
    }

    /// A small pool scatters more, and costs less to try again.
    std::size_t freshSeedCount() const {
        constexpr double smallRun = 3e6;
        return poolTotalOf(m_scenario, "", 0) * static_cast<double>(m_scenario.cycles) <= smallRun ? 8 : 3;
    }

    std::vector<Trial> takeFreshTrials() {
        const std::size_t skipped = std::exchange(m_seedsUsed, m_seedsUsed + freshSeedCount());
        return trialsOf(m_scenario, m_drafter.settings(), m_prover.situations(), freshSeedCount(), skipped);
    }

    /// Adds the first trial that misses to the search's own, and returns whether there is one.
    bool learnsFrom(const ConfigEdits& edits, const std::vector<Trial>& trials, const Goal& goal) {
        const std::optional<std::size_t> miss = m_prover.firstMiss(edits, trials, goal);
        if (miss) {
            m_search.addTrial(trials[*miss]);
        }
        return miss.has_value();
    }

    /// A config that keeps its promises is not changed for the sake of a wider margin.
    std::optional<Settled> todayIfSound() {
        const Goal tolerant = m_goal.withTolerance(m_all);
        if (learnsFrom({}, m_ownTrials, tolerant)) {
            return {};
        }
        const std::vector<Trial> fresh = takeFreshTrials();
        if (learnsFrom({}, fresh, tolerant)) {
            m_fallback = Settled{.pruned = {}, .isMarginal = true};
            return {};
        }
        return Settled{{}, fresh.empty() ? 0 : freshSeedCount()};
    }

    /// Preemption and draining are tried only once nothing else will do.
    Attempt searchGentlyFirst(const Goal& goal) {
        Goal gentle = goal;
        gentle.mayPreempt = gentle.mayDrain = false;
        Attempt best = m_search.run(gentle, patience);
        return goal.isNearlyMetIn(best.readings) || !(goal.mayPreempt || goal.mayDrain) ? best
                                                                                        : m_search.run(goal, patience);
    }

    /// Searches until a config holds on the scenario's own seeds, and then on fresh ones. Each trial that shows a
    /// config up joins the search's own.
    std::optional<Settled> settle(const Goal& goal) {
        constexpr int mostChecks = 5;
        for (int checks = 0; checks < mostChecks;) {
            enter("Searching");
            const Attempt best = goal.firm ? m_search.run(goal, patience) : searchGentlyFirst(goal);
            if (!goal.isNearlyMetIn(best.readings)) {
                break;
            }
            const Goal reached = goal.withTolerance(goal.missedIn(best.readings));
            if (learnsFrom(best.edits, m_ownTrials, reached)) {
                continue;
            }
            enter("Taking out what is not needed");
            std::vector<Trial> known = m_search.trials();
            std::ranges::copy_if(m_ownTrials, std::back_inserter(known),
                                 [&](const Trial& trial) { return std::ranges::count(m_search.trials(), trial) == 0; });
            const Pruned pruned = prune(best.edits, reached, std::move(known), m_prover);
            m_unchecked = m_answer.solutions.empty() ? pruned : m_unchecked;
            enter("Checking on fresh seeds");
            const std::vector<Trial> fresh = takeFreshTrials();
            // The first checks ask for the margin that is aimed at, and the last only for what is promised.
            if (!learnsFrom(pruned.edits, fresh, ++checks <= 2 ? reached : goal.withTolerance(m_all))) {
                m_fallback.reset();
                return Settled{pruned, fresh.empty() ? 0 : freshSeedCount()};
            }
            const bool isKept = !m_prover.firstMiss(pruned.edits, fresh, goal.withTolerance(m_all));
            if (isKept || !m_fallback || m_fallback->isMarginal) {
                m_fallback = Settled{pruned, isKept ? freshSeedCount() : 0, !isKept};
            }
        }
        return std::exchange(m_fallback, {});
    }

    /// Where the promises are kept by leaving cores idle, this looks for a config that fills them at some other cost.
    void offerBusierPool(const ConfigEdits& first) {
        constexpr double worthAChoice = 0.03;
        const std::vector<TrialReadings> readings = m_prover.run(first, m_search.trials());
        const std::size_t probe = m_prover.utilizationProbe();
        const std::optional<std::size_t> worst = worstTrialOf(probe, readings);
        const double idle = m_answer.solutions.front().waste.idle;
        if (first.empty() || !worst || idle < 2 * worthAChoice) {
            return;
        }
        Goal busier = m_goal;
        busier.leastMargins[probe] = readings[*worst][probe].margin / 2;
        busier.firm = probe;
        const std::optional<Settled> other = settle(busier);
        if (!other || other->isMarginal) {
            return;
        }
        Solution solution = solutionOf(other->pruned);
        if (solution.waste.idle > idle - worthAChoice) {
            return;
        }
        const bool costsNothing = !preempts(other->pruned.edits) && !drains(other->pruned.edits) &&
                                  solution.changes.size() <= m_answer.solutions.front().changes.size();
        if (costsNothing) {
            m_answer.solutions.clear();
            m_answer.freshSeeds = other->freshSeeds;
            m_answer.isMarginal = false;
        }
        m_answer.solutions.push_back(std::move(solution));
    }

    void compromise() {
        enter("Working out the nearest amounts");
        const ConfigEdits best = m_search.bestFor(m_goal).edits;
        const std::vector<TrialReadings> own = m_prover.run(best, m_ownTrials);
        Goal achieved = m_goal;
        for (const std::size_t promise : m_all) {
            const std::optional<std::size_t> worst = worstTrialOf(promise, own);
            const double margin = worst ? own[*worst][promise].margin : 0;
            achieved.leastMargins[promise] =
                margin < -promiseTolerance ? margin + aimedMargin : std::min(margin, aimedMargin);
        }
        const Pruned pruned = prune(best, achieved, m_ownTrials, m_prover);
        m_unchecked = pruned;
        std::vector<Trial> trials = takeFreshTrials();
        const std::size_t freshSeeds = trials.empty() ? 0 : freshSeedCount();
        trials.insert(trials.end(), m_ownTrials.begin(), m_ownTrials.end());
        const std::vector<TrialReadings> readings = m_prover.run(pruned.edits, trials);
        Solution& solution = m_answer.solutions.emplace_back(solutionOf(pruned));
        if (solution.matrix.isKept()) {
            // Only a fresh seed broke a promise.
            m_answer.conflict = {};
            m_answer.isMarginal = true;
            return;
        }
        m_answer.freshSeeds = freshSeeds;
        for (const std::size_t promise : m_all) {
            m_answer.nearest.push_back(nearestKept(m_scenario.promises[promise], promise, readings));
        }
        Scenario changed = m_scenario;
        changed.config = solution.config;
        if (!addCauses(solution.matrix, changed, settingsToVerify(changed).value.value(), m_goesOn)) {
            throw Stopped();
        }
    }

    /// It runs nothing, so that it also serves after a stop.
    Solution solutionOf(Pruned pruned) const {
        std::vector<Trial> trials = m_ownTrials;
        const std::vector<TrialReadings> readings = m_prover.recall(pruned.edits, trials);
        for (ChangedKnob& change : pruned.changes) {
            std::erase_if(change.neededBy, [&](std::size_t promise) { return promise >= m_all.size(); });
        }
        const Waste waste = wasteIn(readings, m_prover);
        return {titleOf(pruned.edits, waste), std::move(pruned.changes), m_prover.configOf(pruned.edits), waste,
                matrixOf(m_scenario, m_prover.situations(), trials, readings)};
    }

    const Scenario& m_scenario;
    const SolveOptions& m_options;
    const std::chrono::steady_clock::time_point m_began = std::chrono::steady_clock::now();
    const Progress m_goesOn = [this](std::int64_t done, std::int64_t total) {
        const bool hasTime = !m_options.timeLimit || std::chrono::steady_clock::now() - m_began < *m_options.timeLimit;
        return hasTime && (!m_options.progress || m_options.progress(done, total));
    };
    std::size_t m_seedsUsed = static_cast<std::size_t>(m_scenario.situations.seeds);
    Prover m_prover;
    Drafter m_drafter;
    std::vector<Trial> m_ownTrials; ///< These are the ones that verify() runs.
    SketchSearch m_search;
    std::vector<std::size_t> m_all; ///< It lists the indexes of the scenario's promises.
    Goal m_goal;
    std::string m_stage;
    std::optional<Pruned> m_unchecked; ///< A stop would leave this as the answer.
    std::optional<Settled> m_fallback; ///< This is the answer if no config does better on fresh seeds.
    Answer m_answer;
};

} // namespace

Outcome<Answer> solve(const Scenario& scenario, const SolveOptions& options) {
    auto [settings, problems] = settingsToVerify(scenario);
    if (!settings) {
        return {{}, std::move(problems)};
    }
    Outcome<Answer> answer = Solver(scenario, *settings, options).run();
    append(problems, answer.problems);
    return {std::move(answer.value), std::move(problems)};
}

} // namespace quotalab
