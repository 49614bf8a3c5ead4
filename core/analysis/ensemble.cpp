#include "core/analysis/ensemble.h"

#include "core/base/parallel.h"
#include "core/simulation/simulate.h"

#include <algorithm>
#include <cassert>
#include <mutex>

namespace quotalab {
namespace {

/// Runs end in any order, and a sum depends on the order of its terms.
Scatter scatterInOrder(std::vector<double>& values) {
    std::ranges::sort(values);
    return scatterOf(values);
}

void widen(Envelope& envelope, const Series& series) {
    if (envelope.least.empty()) {
        envelope = {series, series};
    }
    for (std::size_t cycle = 0; cycle < series.size(); ++cycle) {
        envelope.least[cycle] = std::min(envelope.least[cycle], series[cycle]);
        envelope.most[cycle] = std::max(envelope.most[cycle], series[cycle]);
    }
}

/// Keeps the little that an ensemble needs of each run, so that no more results are held than there are cores.
class EnsembleBuilder {
public:
    EnsembleBuilder(const Result& result, const Result* baseline)
        : m_ensemble{.seeds = 0, .groups = figuresOf(result), .usage = std::vector<Envelope>(result.groups.size())},
          m_values(result.groups.size()) {
        if (baseline != nullptr) {
            m_ensemble.comparison = compare(*baseline, result);
            for (GroupChange& change : m_ensemble.comparison->groups) {
                m_changes[change.group] = &change;
            }
        }
        add(result, baseline);
    }

    /// Any thread may call it.
    void add(const Result& result, const Result* baseline) {
        const std::vector<GroupFigures> groups = figuresOf(result);
        const Comparison comparison = baseline != nullptr ? compare(*baseline, result) : Comparison();
        const std::scoped_lock lock(m_mutex);
        ++m_ensemble.seeds;
        widen(m_ensemble.idle, result.idle);
        for (std::size_t row = 0; row < groups.size(); ++row) {
            widen(m_ensemble.usage[row], result.groups[row].usage);
            for (const auto& [figure, value] : groups[row].shown()) {
                m_values[row][figure].push_back(value);
            }
        }
        if (baseline != nullptr) {
            addComparison(comparison);
        }
    }

    Ensemble take() {
        if (m_ensemble.seeds == 1) {
            return std::move(m_ensemble);
        }
        for (std::size_t row = 0; row < m_values.size(); ++row) {
            for (auto& [figure, values] : m_values[row]) {
                m_ensemble.groups[row].ranges[figure] = scatterInOrder(values);
            }
        }
        for (auto& [figure, pairs] : m_pairs) {
            *figure = {scatterInOrder(pairs.before).mean, scatterInOrder(pairs.after).mean,
                       scatterInOrder(pairs.changes)};
        }
        if (m_ensemble.comparison) {
            sortByGain(*m_ensemble.comparison);
        }
        return std::move(m_ensemble);
    }

private:
    struct Pairs {
        std::vector<double> before;
        std::vector<double> after;
        std::vector<double> changes;
    };

    void addPair(BeforeAndAfter& figure, const BeforeAndAfter& ofSeed) {
        Pairs& pairs = m_pairs[&figure];
        pairs.before.push_back(ofSeed.before);
        pairs.after.push_back(ofSeed.after);
        pairs.changes.push_back(ofSeed.change());
    }

    void addComparison(const Comparison& comparison) {
        addPair(m_ensemble.comparison->idle, comparison.idle);
        for (const GroupChange& ofSeed : comparison.groups) {
            GroupChange& change = *m_changes.at(ofSeed.group);
            for (const auto mean :
                 {&GroupChange::usage, &GroupChange::fairShare, &GroupChange::idleJobs, &GroupChange::waitingTime}) {
                addPair(change.*mean, ofSeed.*mean);
            }
            for (const auto& [figure, pair] : ofSeed.figures) {
                addPair(change.figures[figure], pair);
            }
        }
    }

    std::mutex m_mutex;
    Ensemble m_ensemble;
    std::vector<std::map<FigureId, std::vector<double>>> m_values; ///< There is one for each group.
    // These point into the ensemble's comparison.
    std::map<std::string, GroupChange*> m_changes;
    std::map<BeforeAndAfter*, Pairs> m_pairs;
};

Outcome<Result> runWithLaterSeed(const FinishedRun& run, std::size_t later, const std::stop_token& stop) {
    Scenario scenario = run.scenario;
    scenario.seed += later;
    return simulate(scenario, {.progress = [&stop](std::int64_t, std::int64_t) { return !stop.stop_requested(); },
                               .withSubmitters = false,
                               .cyclesPerEntry = run.result.cyclesPerEntry});
}

} // namespace

bool Ensemble::varies() const {
    const auto isWide = [](const auto& range) { return range.second.least != range.second.most; };
    const auto changeVaries = [](const GroupChange& change) {
        return std::ranges::any_of(change.figures, [](const auto& figure) {
            return figure.second.scatter && figure.second.scatter->least != figure.second.scatter->most;
        });
    };
    return std::ranges::any_of(groups,
                               [&](const GroupFigures& group) { return std::ranges::any_of(group.ranges, isWide); }) ||
           (comparison && std::ranges::any_of(comparison->groups, changeVaries));
}

Outcome<Ensemble> runEnsemble(const FinishedRun& run, const std::optional<FinishedRun>& baseline, std::size_t seeds,
                              const Progress& progress) {
    assert(seeds >= 1);
    EnsembleBuilder builder(run.result, baseline ? &baseline->result : nullptr);
    std::vector<Problems> refusals(seeds - 1);
    const auto runSeed = [&](std::size_t index, const std::stop_token& stop) {
        const Outcome<Result> after = runWithLaterSeed(run, index + 1, stop);
        const Outcome<Result> before = baseline ? runWithLaterSeed(*baseline, index + 1, stop) : Outcome<Result>();
        if (!after.value || (baseline && !before.value)) {
            refusals[index] = after.value ? before.problems : after.problems;
        } else if (!stop.stop_requested()) {
            builder.add(*after.value, baseline ? &*before.value : nullptr);
        }
    };
    if (!runOnAllCores(refusals.size(), runSeed, progress)) {
        return {};
    }
    if (const auto refusal = std::ranges::find_if(refusals, [](const Problems& each) { return hasErrors(each); });
        refusal != refusals.end()) {
        return {{}, *refusal};
    }
    return {builder.take()};
}

std::string seedsNote(const Ensemble& ensemble) {
    constexpr const char* comparisonNote =
        " Before and after are means over them, and a change stands out if chance would give it less than once in 100.";
    const std::string seeds = std::to_string(ensemble.seeds) + " seeds";
    if (ensemble.seeds == 1) {
        return "";
    }
    return ensemble.varies() ? "Ranges are over " + seeds + "." + (ensemble.comparison ? comparisonNote : "")
                             : "All " + seeds +
                                   " give the same figures. Only random arrivals, scattered run times "
                                   "and random() depend on the seed.";
}

} // namespace quotalab
