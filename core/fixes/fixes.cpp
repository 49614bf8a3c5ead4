#include "core/fixes/fixes.h"

#include "core/analysis/run_work.h"
#include "core/base/meter.h"
#include "core/base/parallel.h"
#include "core/fixes/assessment.h"
#include "core/fixes/promise_guard.h"
#include "core/model/model.h"
#include "core/scenario/config_changes.h"
#include "core/scenario/situations.h"
#include "core/simulation/simulate.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <set>
#include <utility>

namespace quotalab {
namespace {

// Findings and fixes together may cost five times the run, and two seconds more. These figures, in the unit of RunWork,
// leave room for the findings and for trials that cost more than was planned.
constexpr double plannedRuns = 2.5;
constexpr double plannedExtraWork = 7e5;
/// A trial is given up once it has done so many times its planned work. A change can make a run far dearer.
constexpr double allowedOverrun = 1.5;
/// The trials that were given up share this, and what the plan left unspent, for a second attempt.
constexpr double reserveWork = 3e5;

constexpr double workPerMeteredStep = 0.35;
constexpr double workToProposePerGroup = 0.3;
constexpr double workToComparePerGroup = 2;
constexpr double workToComparePerFigure = 0.01;
constexpr double workToSweepPerAllocation = 0.05;
constexpr double workToMoveKnobPerGroup = 0.2;

constexpr std::size_t shortestWindow = 60;

/// A trial is one run with a change. It serves every finding for which that change is proposed.
struct TriedChange {
    std::size_t cycles = 0;
    bool withSubmitters = false;
    std::vector<std::size_t> assessments{};
    bool isGivenUp = false;
};

/// A long finding is judged on its first cycles only. The larger the scenario, the fewer they are.
std::size_t longestWindow(const Scenario& scenario) {
    constexpr double sizeTimesCycles = 3e5;
    constexpr double sizeOfEmptyScenario = 20;
    constexpr double coresPerSize = 50;
    double cores = 0;
    for (const MachineClass& machines : scenario.machines) {
        cores += static_cast<double>(machines.count * (machines.slot == SlotKind::Static ? 1 : machines.cpus));
    }
    const double size = sizeOfEmptyScenario + cores / coresPerSize + static_cast<double>(scenario.jobs.size());
    return std::max(shortestWindow, static_cast<std::size_t>(sizeTimesCycles / size));
}

Window windowFor(const Finding& finding, std::size_t longest, std::size_t firstJudged) {
    CycleSpan cycles = finding.evidence.cycles;
    cycles.last = std::min(cycles.last, cycles.first + longest - 1);
    if (finding.kind == FindingKind::OverQuota && cycles.first < shortestWindow) {
        // Without leftovers a pool fills slowly, so the fix is judged once it has had time to fill.
        return {{shortestWindow, std::max(cycles.last, 2 * shortestWindow - 1)}, shortestWindow};
    }
    return {cycles, std::min(firstJudged, cycles.first)};
}

/// Whether `other` reaches the same figure as `fix`, and sets at least the same knobs to get there.
bool addsNothingTo(const Fix& fix, const Fix& other) {
    std::set<std::string_view> names;
    for (const KnobValue& knob : other.change.knobs) {
        names.insert(knob.name);
    }
    return other.figure.after == fix.figure.after &&
           std::ranges::all_of(fix.change.knobs, [&](const KnobValue& knob) { return names.contains(knob.name); });
}

std::string changeOf(const Assessment& assessment) {
    std::string change = assessment.change.editsConfig ? "" : std::to_string(assessment.change.configChanges.front());
    for (const KnobValue& knob : assessment.change.knobs) {
        change += "\n" + knob.name + "=" + knob.value;
    }
    return change;
}

/// Returns nothing unless it runs to the end.
std::optional<Result> runFor(const Model& model, const TriedChange& trial, RunOptions options) {
    options.withSubmitters = trial.withSubmitters;
    options.cycles = static_cast<std::int64_t>(trial.cycles);
    auto result = simulate(model, options).value;
    return result && result->time.size() == trial.cycles ? std::move(result) : std::nullopt;
}

/// A search plans the trials that fit its budget, runs them, and ranks the fixes that they show.
class FixSearch {
public:
    /// There must be findings. The arguments must outlive it.
    FixSearch(const Scenario& scenario, const Result& result, const std::vector<Finding>& findings, FixEffort effort)
        : m_scenario(scenario), m_result(result), m_findings(findings), m_work(scenario, result),
          m_groups(static_cast<double>(result.groups.size())), m_isBounded(effort == FixEffort::Bounded),
          m_isUnfinished(findings.size(), true) {
        assert(!findings.empty());
        m_budget = plannedRuns * m_work.ofWholeRun() + plannedExtraWork;
    }

    /// Returns false if it is cancelled.
    bool plan(const Progress& progress) {
        const SettingsByCycle settings = readSettingsByCycle(m_scenario).value.value();
        const std::size_t longest = longestWindow(m_scenario);
        std::map<std::int64_t, GroupTree> trees;
        std::vector<Assessment> firstLeftOut;
        double proposing = 0;
        m_hasChance = hasChance(m_scenario);
        for (std::size_t index = 0; index < m_findings.size(); ++index) {
            if (progress && !progress(0, 1)) {
                return false;
            }
            proposing += workToProposePerGroup * m_groups;
            if (m_isBounded && proposing > mostWorkToPropose) {
                break;
            }
            const Finding& finding = m_findings[index];
            const std::size_t start = finding.evidence.cycles.first;
            const auto& [from, inForce] = *std::prev(settings.upper_bound(static_cast<std::int64_t>(start)));
            const GroupTree& tree = trees.try_emplace(from, inForce.negotiator.groups).first->second;
            std::vector<Assessment> assessments;
            for (Proposal& proposal : proposalsFor(finding, m_scenario, inForce, tree, m_result.poolSize[start])) {
                proposing += static_cast<double>(proposal.knobs.size());
                ConfigFix change = placeFix(m_scenario, proposal.knobs, start);
                assessments.push_back({&finding, std::move(proposal), std::move(change),
                                       windowFor(finding, longest, m_result.ledger->firstCycle)});
            }
            m_isUnfinished[index] = !scheduleIfAffordable(assessments);
            if (m_isUnfinished[index] && firstLeftOut.empty()) {
                firstLeftOut = std::move(assessments);
            }
        }
        // On a short run of a large pool, no finding may be affordable as a whole.
        for (const Assessment& assessment : firstLeftOut) {
            scheduleIfAffordable({assessment});
        }
        return true;
    }

    /// Returns false if it is cancelled.
    bool run(const Progress& progress) {
        m_model = m_trials.empty() ? std::nullopt : Model::compile(m_scenario, progress).value;
        if (!m_model) {
            return m_trials.empty();
        }
        const RunOptions options{.progress = [&](std::int64_t, std::int64_t) { return !progress || progress(0, 1); }};
        if (m_baseline.cycles > m_result.time.size()) {
            m_longer = runFor(*m_model, m_baseline, options);
            if (!m_longer) {
                return false;
            }
        }
        if (m_hasChance) {
            m_otherScenario = m_scenario;
            m_otherScenario.seed ^= 1U;
            m_otherModel = Model::compile(m_otherScenario, options.progress).value;
            m_otherBaseline = m_otherModel ? runFor(*m_otherModel, m_baseline, options) : std::nullopt;
            if (!m_otherBaseline) {
                return false;
            }
        }
        m_guard.emplace(m_scenario, options.progress);
        m_inEffect = config::knobsSetIn(m_scenario.config);
        std::vector<TriedChange*> trials;
        trials.reserve(m_trials.size());
        for (auto& [change, trial] : m_trials) {
            trials.push_back(&trial);
        }
        const auto firstAttempt = [&](std::size_t index, const std::stop_token& stop) {
            attempt(*trials[index], allowedOverrun * m_work.ofCycles(trials[index]->cycles), stop);
        };
        if (!runOnAllCores(trials.size(), firstAttempt, progress)) {
            return false;
        }
        std::erase_if(trials, [](const TriedChange* trial) { return !trial->isGivenUp; });
        const auto secondAttempt = [&](std::size_t index, const std::stop_token& stop) {
            const double allowed = (m_budget + reserveWork) / static_cast<double>(trials.size());
            if (allowed > allowedOverrun * m_work.ofCycles(trials[index]->cycles)) {
                attempt(*trials[index], allowed, stop);
            }
        };
        return runOnAllCores(trials.size(), secondAttempt, progress);
    }

    std::vector<TriedFixes> take() {
        for (const auto& [change, trial] : m_trials) {
            for (const std::size_t assessment : trial.assessments) {
                const std::size_t index = indexOf(m_assessments[assessment]);
                m_isUnfinished[index] = m_isUnfinished[index] || trial.isGivenUp;
            }
        }
        // Fixes whose merits round to the same step stay in the order proposed, which is the least drastic first.
        constexpr double meritSteps = 20;
        std::ranges::stable_sort(m_assessments, std::greater(), [](const Assessment& each) {
            return std::pair(each.fix && !each.fix->isDrastic, std::round(each.merit * meritSteps));
        });
        std::vector<TriedFixes> all(m_findings.size());
        for (Assessment& assessment : m_assessments) {
            std::vector<Fix>& fixes = all[indexOf(assessment)].fixes;
            if (assessment.fix &&
                std::ranges::none_of(fixes, [&](const Fix& fix) { return addsNothingTo(fix, *assessment.fix); })) {
                fixes.push_back(std::move(*assessment.fix));
            }
        }
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (all[index].fixes.empty() && m_isUnfinished[index]) {
                all[index] = untriedFixes();
            } else if (const Finding& finding = m_findings[index]; all[index].fixes.empty()) {
                const bool wasTried = std::ranges::count(m_assessments, &finding, &Assessment::finding) > 0;
                const std::string advice(finding.cause.valid() ? ruleOf(finding.cause).advice : "");
                all[index].note = (wasTried ? std::string("None of the config changes that were simulated helps") +
                                                  (m_scenario.promises.empty() ? "." : " without breaking a promise.")
                                            : "Quotalab knows no config change for this.") +
                                  (advice.empty() ? "" : " " + advice);
            }
        }
        return all;
    }

private:
    static constexpr double mostWorkToPropose = 1e5;

    std::size_t indexOf(const Assessment& assessment) const {
        return static_cast<std::size_t>(assessment.finding - m_findings.data());
    }

    /// A change can fill a huge pool that stood empty. The run and its findings must not be lost over that.
    void attempt(TriedChange& trial, double allowedWork, const std::stop_token& stop) {
        try {
            runAndJudge(trial, allowedWork, stop);
        } catch (const std::bad_alloc&) {
            trial.isGivenUp = true;
            dropFixes(trial);
        }
    }

    void runAndJudge(TriedChange& trial, double allowedWork, const std::stop_token& stop) {
        Config config = m_scenario.config;
        std::vector<ConfigChange> changes = m_scenario.configChanges;
        applyFix(m_assessments[trial.assessments.front()].change, config, changes);
        const std::optional<Model> changed = m_model->withConfig(config, changes).value;
        if (!changed) {
            return;
        }
        const Progress goOn = [&](std::int64_t, std::int64_t) { return !stop.stop_requested(); };
        // Within a cycle, a run asks whether to go on after each fixed amount of work. Counting those questions, and
        // the matches, measures it in a way that repeats.
        double metered = 0;
        double matching = 0;
        const Progress withinBudget = [&, lastDone = std::int64_t{0}](std::int64_t done, std::int64_t) mutable {
            const bool isWithinCycle = std::exchange(lastDone, done) == done;
            trial.isGivenUp = m_isBounded && std::max(metered, matching) > allowedWork;
            metered += isWithinCycle ? workPerMeteredStep * Meter::stepsBetweenQuestions : 0;
            return !trial.isGivenUp && !stop.stop_requested();
        };
        const auto countMatches = [&matching](const Result& soFar) {
            matching += RunWork::ofMatchesIn(soFar, soFar.time.size() - 1);
        };
        if (const auto result = runFor(*changed, trial, {.progress = withinBudget, .afterCycle = countMatches})) {
            trial.isGivenUp = false;
            for (std::size_t next = 0; next < trial.assessments.size() && !stop.stop_requested(); ++next) {
                judge(m_assessments[trial.assessments[next]], {*m_model, m_longer ? *m_longer : m_result},
                      {*changed, *result}, m_inEffect, goOn);
            }
            confirmWithOtherSeed(trial, config, changes, goOn);
            if (helps(trial) && m_guard->objectsTo(config, changes, goOn)) {
                dropFixes(trial);
            }
        }
    }

    bool helps(const TriedChange& trial) const {
        return std::ranges::any_of(trial.assessments,
                                   [&](std::size_t index) { return m_assessments[index].fix.has_value(); });
    }

    void dropFixes(const TriedChange& trial) {
        for (const std::size_t index : trial.assessments) {
            m_assessments[index].fix.reset();
        }
    }

    void confirmWithOtherSeed(const TriedChange& trial, const Config& config, const std::vector<ConfigChange>& changes,
                              const Progress& goOn) {
        if (!m_otherModel || !helps(trial)) {
            return;
        }
        const std::optional<Result> again =
            runFor(m_otherModel->withConfig(config, changes).value.value(), trial, {.progress = goOn});
        for (const std::size_t index : trial.assessments) {
            if (again) {
                confirm(m_assessments[index], m_longer ? *m_longer : m_result, *m_otherBaseline, *again);
            } else {
                m_assessments[index].fix.reset();
            }
        }
    }

    /// The work of judging it, and of the cycles that its trial does not have yet.
    double addedWork(const Assessment& assessment) const {
        const std::size_t cycles = assessment.window.cycles.last + 1;
        double work = m_groups * (workToComparePerGroup + workToComparePerFigure * static_cast<double>(cycles));
        if (assessment.finding->kind == FindingKind::StaticQuotaCliff) {
            const SweepRequest request = sweepForCliff(*assessment.finding, m_result);
            const std::int64_t steps = (request.to - request.from) / request.step;
            work += m_work.ofSetup() + workToSweepPerAllocation * m_groups * static_cast<double>(steps);
        }
        if (const auto planned = m_trials.find(changeOf(assessment)); planned != m_trials.end()) {
            return work + std::max(0.0, m_work.ofCycles(cycles) - m_work.ofCycles(planned->second.cycles));
        }
        const auto moved = static_cast<double>(std::ranges::count(assessment.proposal.knobs, "", &KnobValue::value));
        return work + m_work.ofCycles(cycles) + m_work.ofConfig() + workToMoveKnobPerGroup * m_groups * moved;
    }

    /// Schedules all of them or none. They must be of one finding.
    bool scheduleIfAffordable(const std::vector<Assessment>& assessments) {
        double work = 0;
        for (const Assessment& assessment : assessments) {
            work += addedWork(assessment);
        }
        // About every other trial helps, and is then run again with another seed.
        work *= m_hasChance ? 1.5 : 1;
        // It is then also run whole, to see that it breaks no promise.
        work += m_scenario.promises.empty() ? 0 : m_work.ofWholeRun() * static_cast<double>(assessments.size()) / 2;
        if (const std::size_t cycles = assessments.empty() ? 0 : assessments.front().window.cycles.last + 1;
            cycles > m_baseline.cycles) {
            const double more =
                m_work.ofCycles(cycles) - (m_baseline.cycles > 0 ? m_work.ofCycles(m_baseline.cycles) : 0);
            work += (m_hasChance ? more : 0) + (cycles > m_result.time.size() ? m_work.ofCycles(cycles) : 0);
        }
        if (m_isBounded && work > m_budget) {
            return false;
        }
        m_budget -= work;
        for (const Assessment& assessment : assessments) {
            TriedChange& own = m_trials[changeOf(assessment)];
            for (TriedChange* trial : {&own, &m_baseline}) {
                trial->cycles = std::max(trial->cycles, assessment.window.cycles.last + 1);
                trial->withSubmitters |= !assessment.finding->submitter.empty();
            }
            own.assessments.push_back(m_assessments.size());
            m_assessments.push_back(assessment);
        }
        return true;
    }

    const Scenario& m_scenario;
    std::optional<Model> m_model;
    const Result& m_result;
    const std::vector<Finding>& m_findings;
    RunWork m_work;
    double m_groups;
    bool m_isBounded;
    std::vector<bool> m_isUnfinished; ///< For each finding, whether some of its proposals were not tried to the end.
    double m_budget = 0;              ///< The work that is not planned yet.
    std::vector<Assessment> m_assessments;
    std::map<std::string, TriedChange> m_trials; ///< By the change, as text.
    TriedChange m_baseline;
    std::optional<Result> m_longer; ///< The baseline, if an assessment needs more cycles than the run had.
    config::SetKnobs m_inEffect;
    std::optional<PromiseGuard> m_guard;
    // Where chance plays a part, a fix must hold with another seed too.
    bool m_hasChance = false;
    Scenario m_otherScenario;
    std::optional<Model> m_otherModel;
    std::optional<Result> m_otherBaseline;
};

} // namespace

std::optional<std::vector<TriedFixes>> findFixes(const Scenario& scenario, const Result& result,
                                                 const std::vector<Finding>& findings, FixEffort effort,
                                                 const Progress& progress) {
    if (findings.empty()) {
        return std::vector<TriedFixes>();
    }
    FixSearch search(scenario, result, findings, effort);
    return search.plan(progress) && search.run(progress) ? std::optional(search.take()) : std::nullopt;
}

TriedFixes untriedFixes() {
    return {.fixes = {},
            .tried = false,
            .note = "Not every fix was tried yet, because that takes long on a pool of this size."};
}

std::string_view nameOf(config::Machine machine) {
    return machine == config::Machine::CentralManager ? "the central manager"
           : machine == config::Machine::Execute      ? "the execute machines"
                                                      : "the submit machines";
}

} // namespace quotalab
