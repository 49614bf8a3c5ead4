#include "core/solver/search.h"

#include "core/solver/moves.h"

#include <algorithm>

namespace quotalab {
namespace {

/// A step gains little unless it takes the cost down to this part.
constexpr double realGain = 0.9;
/// A move is not worth all the trials unless it takes the cost of the worst ones down to this part.
constexpr double leastGain = 0.97;
constexpr std::size_t mostWorstTrials = 3;
/// So many moves of a step at most go through all the trials.
constexpr std::size_t mostFullTries = 3;
constexpr int mostSteps = 25;

struct Neighbour {
    Sketch sketch;
    ConfigEdits edits;
    const Move* move = nullptr;
    double cost = 0;
};

bool sets(const ConfigEdits& edits, std::string_view name) {
    return std::ranges::count(knobsIn(edits), name, &KnobValue::name) > 0;
}

} // namespace

bool preempts(const ConfigEdits& edits) {
    return sets(edits, "PREEMPTION_REQUIREMENTS");
}

bool drains(const ConfigEdits& edits) {
    return sets(edits, "DEFRAG_MAX_CONCURRENT_DRAINING");
}

Waste wasteIn(std::span<const TrialReadings> readings, const Prover& prover) {
    Waste waste;
    for (const TrialReadings& trial : readings) {
        const Reading& inUse = trial[prover.utilizationProbe()];
        const auto trials = static_cast<double>(readings.size());
        waste.idle += inUse.status == PromiseStatus::NotTested ? 0 : (1 - inUse.value) / trials;
        waste.lostWork += trial[prover.lostWorkProbe()].value / trials;
    }
    return waste;
}

SketchSearch::SketchSearch(Prover& prover, const Drafter& drafter, std::vector<Trial> trials,
                           std::function<void()> afterStep)
    : m_prover(prover), m_drafter(drafter), m_trials(std::move(trials)), m_afterStep(std::move(afterStep)) {}

void SketchSearch::addTrial(const Trial& trial) {
    if (std::ranges::count(m_trials, trial) > 0) {
        return;
    }
    std::vector<ConfigEdits> all;
    std::ranges::transform(m_attempts, std::back_inserter(all), &Attempt::edits);
    const std::vector<std::vector<TrialReadings>> readings = m_prover.runEach(all, {&trial, 1});
    m_trials.push_back(trial);
    for (std::size_t index = 0; index < all.size(); ++index) {
        m_attempts[index].readings.push_back(readings[index].front());
    }
}

bool SketchSearch::isAllowed(const Attempt& attempt, const Goal& goal) {
    return (goal.mayPreempt || !preempts(attempt.edits)) && (goal.mayDrain || !drains(attempt.edits));
}

const Attempt& SketchSearch::bestFor(const Goal& goal) const {
    return *std::ranges::min_element(m_attempts, {}, [&](const Attempt& attempt) {
        const Waste waste = wasteIn(attempt.readings, m_prover);
        return std::tuple(!isAllowed(attempt, goal), goal.costOf(attempt.readings),
                          preempts(attempt.edits) || drains(attempt.edits), knobsIn(attempt.edits).size(),
                          waste.idle + waste.lostWork);
    });
}

bool SketchSearch::add(const Sketch& sketch) {
    ConfigEdits edits = m_drafter.editsOf(sketch);
    if (m_keys.contains(keyOf(edits))) {
        return false;
    }
    std::vector<TrialReadings> readings = m_prover.run(edits, m_trials);
    m_keys.insert(keyOf(edits));
    m_attempts.push_back({sketch, std::move(edits), std::move(readings)});
    m_afterStep();
    return true;
}

std::vector<std::size_t> SketchSearch::worstTrialsOf(const Attempt& attempt, const Goal& goal) const {
    std::vector<std::size_t> worst;
    for (const std::size_t promise : goal.missedIn(attempt.readings)) {
        const std::size_t trial = worstTrialOf(promise, attempt.readings).value();
        if (worst.size() < mostWorstTrials && std::ranges::count(worst, trial) == 0) {
            worst.push_back(trial);
        }
    }
    return worst;
}

void SketchSearch::expand(const Attempt& from, const Goal& goal) {
    const std::vector<Move> moves = movesFrom(from.sketch, from.readings, goal, m_drafter, m_prover.promises());
    std::vector<Neighbour> neighbours;
    std::vector<ConfigEdits> candidates;
    std::set<std::string> seen = m_keys;
    for (const Move& move : moves) {
        Neighbour neighbour{from.sketch, {}, &move};
        move.make(neighbour.sketch);
        neighbour.edits = m_drafter.editsOf(neighbour.sketch);
        if (seen.insert(keyOf(neighbour.edits)).second) {
            candidates.push_back(neighbour.edits);
            neighbours.push_back(std::move(neighbour));
        }
    }
    std::vector<Trial> worst;
    std::vector<TrialReadings> before;
    for (const std::size_t index : worstTrialsOf(from, goal)) {
        worst.push_back(m_trials[index]);
        before.push_back(from.readings[index]);
    }
    const std::vector<std::vector<TrialReadings>> readings = m_prover.runEach(candidates, worst);
    for (std::size_t index = 0; index < neighbours.size(); ++index) {
        neighbours[index].cost = goal.costOf(readings[index]);
    }
    std::erase_if(neighbours, [&](const Neighbour& each) { return each.cost >= leastGain * goal.costOf(before); });
    std::ranges::stable_sort(neighbours, {},
                             [](const Neighbour& each) { return std::pair(each.cost, knobsIn(each.edits).size()); });

    // Moves that each help often mend different promises, and are then better still together.
    Sketch together = from.sketch;
    std::set<Lever> moved;
    for (const Neighbour& neighbour : neighbours) {
        if (moved.size() < mostFullTries && moved.insert(neighbour.move->lever).second) {
            neighbour.move->make(together);
        }
    }
    if (moved.size() > 1 && neighbours.front().cost > 0) {
        const double cost = goal.costOf(m_prover.run(m_drafter.editsOf(together), worst));
        if (cost < realGain * neighbours.front().cost) {
            neighbours.insert(neighbours.begin(), {.sketch = together, .edits = {}, .cost = cost});
        }
    }
    const double costBefore = goal.costOf(from.readings);
    std::size_t tried = 0;
    bool hasGained = false;
    for (const Neighbour& neighbour : neighbours) {
        // Of the moves that may be all that is needed, the best is wanted and not the first.
        if (tried == mostFullTries || (hasGained && neighbour.cost > 0)) {
            break;
        }
        if (add(neighbour.sketch)) {
            ++tried;
            hasGained |= goal.costOf(m_attempts.back().readings) < realGain * costBefore;
        }
    }
}

std::optional<std::size_t> SketchSearch::nextToExpand(const Goal& goal, const std::set<std::size_t>& expanded,
                                                      const std::vector<std::size_t>& stuckOn) const {
    const auto rankOf = [&](std::size_t index) {
        const std::vector<TrialReadings>& readings = m_attempts[index].readings;
        const std::vector<std::size_t> missed = goal.missedIn(readings);
        // Attempts that miss the same promise most are much alike, so after a vain step another kind has its turn.
        return std::tuple(goal.firm && std::ranges::count(missed, *goal.firm) > 0,
                          std::ranges::count(stuckOn, missed.front()), goal.costOf(readings));
    };
    std::optional<std::size_t> next;
    for (std::size_t index = 0; index < m_attempts.size(); ++index) {
        if (!expanded.contains(index) && isAllowed(m_attempts[index], goal) &&
            (!next || rankOf(index) < rankOf(*next))) {
            next = index;
        }
    }
    return next;
}

Attempt SketchSearch::run(const Goal& goal, int patience) {
    const auto leastCost = [&] { return goal.costOf(bestFor(goal).readings); };
    add({});
    if (leastCost() > 0) {
        add(directSketch(goal, m_drafter, m_prover.promises()));
    }
    std::set<std::size_t> expanded;
    // For each step since the last that gained, this has the promise that its attempt missed most.
    std::vector<std::size_t> stuckOn;
    double costToBeat = leastCost();
    for (int step = 0; leastCost() > 0 && step < mostSteps && std::ssize(stuckOn) < patience; ++step) {
        const std::optional<std::size_t> next = nextToExpand(goal, expanded, stuckOn);
        if (!next) {
            break;
        }
        expanded.insert(*next);
        stuckOn.push_back(goal.missedIn(m_attempts[*next].readings).front());
        // Expanding adds attempts, which moves the others.
        expand(Attempt(m_attempts[*next]), goal);
        if (leastCost() < realGain * costToBeat) {
            costToBeat = leastCost();
            stuckOn.clear();
        }
    }
    return bestFor(goal);
}

} // namespace quotalab
