#include "core/analysis/fixes.h"

#include "core/analysis/parallel.h"
#include "core/analysis/remedy/verdict.h"
#include "core/base/meter.h"
#include "core/simulation/simulate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace quotalab {
namespace {

using remedy::Hearing;

// Work is counted in cycles, times a measure of the scenario's size. A million take about a second.
constexpr double boundedWork = 5e6;
constexpr double workPerWindow = 3e5;
constexpr std::size_t shortestWindow = 60;

/// One run with a change, which serves every finding for which that change is proposed.
struct Trial {
    std::size_t cycles = 0;
    bool withSubmitters = false;
    std::vector<std::size_t> hearings{};
    bool isGivenUp = false;
};

/// By the change, as text.
using Trials = std::map<std::string, Trial>;

double workPerCycle(const Scenario& scenario) {
    double cores = 0;
    for (const MachineClass& machines : scenario.machines) {
        cores += static_cast<double>(machines.count * (machines.slot == SlotKind::Static ? 1 : machines.cpus));
    }
    return 20 + cores / 50 + static_cast<double>(scenario.jobs.size());
}

CycleSpan cyclesToJudge(const Finding& finding, double perCycle) {
    CycleSpan cycles = finding.evidence.cycles;
    const std::size_t longest = std::max(shortestWindow, static_cast<std::size_t>(workPerWindow / perCycle));
    cycles.last = std::min(cycles.last, cycles.first + longest - 1);
    if (finding.kind == FindingKind::OverQuota && cycles.first < shortestWindow) {
        // Without leftovers a pool fills slowly, and that is not how it stays.
        return {shortestWindow, std::max(cycles.last, 2 * shortestWindow - 1)};
    }
    return cycles;
}

/// The worst of each kind, then the second worst of each, and so on.
std::vector<std::size_t> orderOfUrgency(const std::vector<Finding>& findings) {
    std::map<FindingKind, int> seen;
    std::vector<int> ranks;
    std::ranges::transform(findings, std::back_inserter(ranks), [&](const Finding& each) { return seen[each.kind]++; });
    std::vector<std::size_t> order(findings.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return ranks[index]; });
    return order;
}

/// The other turns the same knobs further, or more besides, for the same figure.
bool addsNothingTo(const Fix& fix, const Fix& other) {
    return other.figure.after == fix.figure.after && std::ranges::all_of(fix.knobs, [&](const KnobValue& knob) {
               return std::ranges::count(other.knobs, knob.name, &KnobValue::name) > 0;
           });
}

class FixSearch {
public:
    FixSearch(const Scenario& scenario, const std::vector<Finding>& findings, FixEffort effort)
        : m_scenario(scenario), m_findings(findings), m_effort(effort), m_perCycle(workPerCycle(scenario)),
          m_remedies(findings.size()) {}

    void plan(const Result& result) {
        for (const std::size_t index : orderOfUrgency(m_findings)) {
            const Finding& finding = m_findings[index];
            const std::size_t start = finding.evidence.cycles.first;
            const auto [settings, isNew] = m_settings.try_emplace(m_scenario.configChanges.empty() ? 0 : start);
            if (isNew) {
                settings->second = remedy::settingsIn(m_scenario, start);
            }
            const CycleSpan cycles = cyclesToJudge(finding, m_perCycle);
            auto proposals = remedy::proposalsFor(finding, m_scenario, settings->second, result.poolSize[start]);
            m_remedies[index].tried =
                m_effort == FixEffort::Complete || m_work + addedWork(proposals, cycles) <= boundedWork;
            if (m_remedies[index].tried) {
                m_work += addedWork(proposals, cycles);
                for (remedy::Proposal& proposal : proposals) {
                    schedule({&finding, std::move(proposal), cycles});
                }
            }
        }
    }

    /// Returns false if it is cancelled.
    bool run(const Result& result, const Progress& progress) {
        std::optional<Result> longer;
        if (m_baseline.cycles > result.time.size()) {
            Scenario scenario = m_scenario;
            longer = runFor(scenario, m_baseline,
                            [&](std::int64_t, std::int64_t) { return !progress || progress(0, std::ssize(m_trials)); });
            if (!longer) {
                return false;
            }
        }
        const remedy::Tried baseline{m_scenario, longer ? *longer : result};
        const auto tryOne = [&](std::size_t index, const std::stop_token& stop) {
            Trial& trial = std::next(m_trials.begin(), static_cast<std::ptrdiff_t>(index))->second;
            Scenario changed = m_scenario;
            changed.config = withFix(std::move(changed.config), m_hearings[trial.hearings.front()].proposal.knobs);
            const Progress goOn = [&](std::int64_t, std::int64_t) { return !stop.stop_requested(); };
            const Progress withinReason = [&, left = patienceWith(trial)](std::int64_t, std::int64_t) mutable {
                trial.isGivenUp = --left < 0;
                return !trial.isGivenUp && !stop.stop_requested();
            };
            if (const auto tried = runFor(changed, trial, withinReason)) {
                for (const std::size_t hearing : trial.hearings) {
                    remedy::judge(m_hearings[hearing], baseline, {changed, *tried}, goOn);
                }
            }
        };
        return runOnAllCores(m_trials.size(), tryOne, progress);
    }

    std::vector<Remedies> take() {
        std::vector<bool> isUnfinished(m_findings.size());
        for (const auto& [change, trial] : m_trials) {
            for (const std::size_t hearing : trial.hearings) {
                const std::size_t index = indexOf(m_hearings[hearing]);
                isUnfinished[index] = isUnfinished[index] || trial.isGivenUp;
            }
        }
        // Those that mend about as much stay in the order proposed.
        std::ranges::stable_sort(m_hearings, std::greater(),
                                 [](const Hearing& each) { return std::round(each.merit * 20); });
        for (Hearing& hearing : m_hearings) {
            std::vector<Fix>& fixes = m_remedies[indexOf(hearing)].fixes;
            if (hearing.fix &&
                std::ranges::none_of(fixes, [&](const Fix& fix) { return addsNothingTo(fix, *hearing.fix); })) {
                fixes.push_back(std::move(*hearing.fix));
            }
        }
        for (std::size_t index = 0; index < m_findings.size(); ++index) {
            Remedies& remedies = m_remedies[index];
            const std::string advice(remedy::adviceFor(m_findings[index].kind));
            remedies.tried = remedies.tried && (!isUnfinished[index] || !remedies.fixes.empty());
            if (!remedies.tried) {
                remedies.note = "Not every fix was tried yet, because that takes long on a pool of this size.";
            } else if (remedies.fixes.empty()) {
                remedies.note =
                    "None of the config changes that were simulated helps." + (advice.empty() ? "" : " " + advice);
            }
        }
        return std::move(m_remedies);
    }

private:
    std::size_t indexOf(const Hearing& hearing) const {
        return static_cast<std::size_t>(hearing.finding - m_findings.data());
    }

    /// How often the trial may ask whether to go on, which it does after each cycle and each fixed amount of work. A
    /// change can make a run a thousand times dearer, as preemption by live usage does. Unlike a time, this repeats.
    std::int64_t patienceWith(const Trial& trial) const {
        constexpr double leastWork = 2e6;
        const auto cycles = static_cast<double>(trial.cycles);
        const double work = leastWork + 3 * cycles * m_perCycle;
        return m_effort == FixEffort::Complete ? INT64_MAX : std::llround(cycles + work / Meter::stepsBetweenQuestions);
    }

    static std::string changeOf(const remedy::Proposal& proposal) {
        std::string change;
        for (const KnobValue& knob : proposal.knobs) {
            change += knob.name + "=" + knob.value + "\n";
        }
        return change;
    }

    /// Nothing unless it runs to the end.
    static std::optional<Result> runFor(Scenario& scenario, const Trial& trial, const Progress& progress) {
        scenario.cycles = static_cast<std::int64_t>(trial.cycles);
        auto result = simulate(scenario, {.progress = progress, .withSubmitters = trial.withSubmitters}).value;
        return result && result->time.size() == trial.cycles ? std::move(result) : std::nullopt;
    }

    double addedWork(const std::vector<remedy::Proposal>& proposals, CycleSpan cycles) const {
        std::size_t added = 0;
        for (const remedy::Proposal& proposal : proposals) {
            const auto planned = m_trials.find(changeOf(proposal));
            added +=
                cycles.last + 1 - std::min(cycles.last + 1, planned == m_trials.end() ? 0 : planned->second.cycles);
        }
        return static_cast<double>(added) * m_perCycle;
    }

    void schedule(Hearing hearing) {
        Trial& own = m_trials[changeOf(hearing.proposal)];
        for (Trial* trial : {&own, &m_baseline}) {
            trial->cycles = std::max(trial->cycles, hearing.cycles.last + 1);
            trial->withSubmitters |= !hearing.finding->submitter.empty();
        }
        own.hearings.push_back(m_hearings.size());
        m_hearings.push_back(std::move(hearing));
    }

    const Scenario& m_scenario;
    const std::vector<Finding>& m_findings;
    FixEffort m_effort;
    double m_perCycle;
    std::vector<Remedies> m_remedies;
    std::map<std::size_t, Settings> m_settings;
    std::vector<Hearing> m_hearings;
    Trials m_trials;
    Trial m_baseline;
    double m_work = 0;
};

} // namespace

std::optional<std::vector<Remedies>> findFixes(const Scenario& scenario, const Result& result,
                                               const std::vector<Finding>& findings, FixEffort effort,
                                               const Progress& progress) {
    FixSearch search(scenario, findings, effort);
    search.plan(result);
    return search.run(result, progress) ? std::optional(search.take()) : std::nullopt;
}

Config withFix(Config config, const std::vector<KnobValue>& knobs) {
    for (const KnobValue& knob : knobs) {
        config = knob.value.empty() ? withoutKnob(std::move(config), knob.name)
                                    : withKnob(std::move(config), knob.name, knob.value);
    }
    return config;
}

std::string_view nameOf(config::Machine machine) {
    return machine == config::Machine::CentralManager ? "the central manager"
           : machine == config::Machine::Execute      ? "the execute machines"
                                                      : "the submit machines";
}

} // namespace quotalab
