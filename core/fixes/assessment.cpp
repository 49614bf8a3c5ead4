#include "core/fixes/assessment.h"

#include "core/analysis/series.h"
#include "core/analysis/sweep.h"
#include "core/base/text.h"
#include "core/config/knob_values.h"
#include "core/prose/prose.h"
#include "core/quota/quotas.h"
#include "core/scenario/experiments.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <span>
#include <utility>

namespace quotalab {
namespace {

using prose::figure;

/// A fix must mend this part of the harm.
constexpr double worthwhile = 0.1;
/// What a fix loses in merit for each core that it gives beyond the harm, and for each that it costs.
constexpr double overshootPenalty = 0.25;
constexpr double costPenalty = 0.5;

/// The group's largest jump, up or down, under the changed config.
double highestCliff(ScenarioRun trial, const Finding& finding, CycleSpan cycles, const Progress& progress) {
    const SettingsByCycle& settings = trial.model.settings();
    const Settings& inForce = std::prev(settings.upper_bound(static_cast<std::int64_t>(cycles.first)))->second;
    const std::optional<Sweep> swept =
        sweep(trial.model.scenario(), inForce, sweepForCliff(finding, trial.result), progress).value;
    double highest = swept ? 0 : finding.harm;
    for (const Cliff& cliff : swept ? swept->cliffs : std::vector<Cliff>()) {
        if (swept->groups[cliff.group].name == finding.harmed) {
            highest = std::max(highest, std::abs(cliff.change()));
        }
    }
    return highest;
}

void addLinesAndMachines(Fix& fix, const config::SetKnobs& inEffect) {
    for (const KnobValue& knob : fix.change.knobs) {
        // A line with a prefix, such as "NEGOTIATOR.", would win over a later one without.
        const auto set = inEffect.find(lowerCase(knob.name));
        const std::string& name = set == inEffect.end() ? knob.name : set->second.spelling;
        fix.lines.push_back(name + " =" + (knob.value.empty() ? "" : " " + knob.value));
        const config::Machine machine = machineOfKnob(knob.name);
        if (std::ranges::count(fix.machines, machine) == 0) {
            fix.machines.push_back(machine);
        }
    }
}

/// Returns the groups that accept no surplus, and that the change lets go well beyond their quotas.
std::vector<std::string> liftedCaps(ScenarioRun baseline, const Result& after, CycleSpan cycles) {
    const SettingsByCycle& settings = baseline.model.settings();
    const GroupTree tree(
        std::prev(settings.upper_bound(static_cast<std::int64_t>(cycles.first)))->second.negotiator.groups);
    const Table<GroupId, GroupQuota> quotas = assignQuotas(tree, meanOver(after.poolSize, cycles), false);
    std::vector<BeforeAndAfter> subtrees(after.groups.size());
    std::vector<std::string> names;
    for (std::size_t row = std::min(after.groups.size(), baseline.result.groups.size()); row-- > 1;) {
        BeforeAndAfter& usage = subtrees[row];
        usage = {usage.before + meanOver(baseline.result.groups[row].meanUsage, cycles),
                 usage.after + meanOver(after.groups[row].meanUsage, cycles)};
        BeforeAndAfter& parent = subtrees[after.groups[row].parent];
        parent = {parent.before + usage.before, parent.after + usage.after};
        constexpr double wellBeyond = 1.1;
        if (const GroupId group = tree.find(after.groups[row].name);
            group.valid() && !tree[group].settings.acceptSurplus &&
            usage.after > wellBeyond * std::max(usage.before, quotas[group].subtree) + 1) {
            names.insert(names.begin(), after.groups[row].name);
        }
    }
    return names;
}

void addPayers(Fix& fix, const Result& before, const Result& after, CycleSpan cycles) {
    for (std::size_t row = 0; row < std::min(before.groups.size(), after.groups.size()); ++row) {
        const BeforeAndAfter usage{meanOver(before.groups[row].meanUsage, cycles),
                                   meanOver(after.groups[row].meanUsage, cycles)};
        if (usage.change() <= -0.01) {
            fix.payers.push_back({.group = before.groups[row].name, .usage = usage});
        }
    }
    std::ranges::stable_sort(fix.payers, {}, [](const GroupChange& payer) { return payer.usage.change(); });
}

std::string whereToSetIt(const Fix& fix, const Scenario& scenario) {
    std::vector<std::string> machines;
    std::ranges::transform(fix.machines, std::back_inserter(machines),
                           [](config::Machine machine) { return std::string(nameOf(machine)); });
    std::vector<std::string> cycles;
    std::ranges::transform(fix.change.configChanges, std::back_inserter(cycles),
                           [&](std::size_t index) { return std::to_string(scenario.configChanges[index].cycle); });
    return " Set it on " + prose::listed(machines) +
           (cycles.empty() ? "."
                           : std::string(fix.change.editsConfig ? ", and also" : ",") +
                                 " in the config change of cycle " + prose::listed(cycles) + ".");
}

std::string effectOf(const Fix& fix, const Balance& balance, const Scenario& scenario) {
    std::string text = "In a simulation, the " + fix.measure + " goes from " + figure(fix.figure.before) + " to " +
                       figure(fix.figure.after) + ".";
    if (std::abs(fix.idle.change()) >= 0.5) {
        text += " Unused capacity goes from " + figure(fix.idle.before) + " to " + figure(fix.idle.after) + ".";
    }
    if (balance.unused - fix.idle.change() >= 0.5) {
        text += " In the cycles before, it leaves more of the pool unused.";
    }
    if (balance.lostWork >= 0.05) {
        text += " Evictions lose work worth " + figure(balance.lostWork) + " more.";
    }
    std::vector<std::string> payers;
    payers.reserve(fix.payers.size());
    for (const GroupChange& payer : fix.payers) {
        payers.push_back(figure(-payer.usage.change()) + " from " + prose::group(payer.group));
    }
    text += payers.empty() ? " No group loses by it." : " It takes " + prose::listed(payers) + ".";
    const std::string notice = experimentNotice(scenario.experiments.rules());
    return text + whereToSetIt(fix, scenario) + (notice.empty() ? "" : " " + notice);
}

bool isWorthIt(const Balance& balance, const Finding& finding) {
    return balance.gain >= worthwhile * finding.harm && balance.gain > balance.cost() + negligible &&
           balance.worsening <= worthwhile * balance.gain && !balance.starvesAGroup;
}

} // namespace

void judge(Assessment& assessment, ScenarioRun baseline, ScenarioRun trial, const config::SetKnobs& inEffect,
           const Progress& progress) {
    const CycleSpan cycles = assessment.window.cycles;
    assert(cycles.last < std::min(baseline.result.time.size(), trial.result.time.size()));
    const Finding& finding = *assessment.finding;
    const auto bothRuns = [&](const auto& figureOf) {
        return BeforeAndAfter{figureOf(baseline.result), figureOf(trial.result)};
    };
    const std::string when =
        " in cycles " + std::to_string(cycles.first) + " to " + std::to_string(cycles.last) +
        (std::cmp_greater_equal(cycles.last, baseline.model.scenario().cycles) ? " of a longer run" : "");
    const std::string who = finding.submitter.empty() ? prose::group(finding.harmed) : finding.submitter;

    Fix fix;
    Balance balance = weigh(finding, assessment.window, baseline.result, trial.result);
    fix.measure = "mean usage of " + who + when;
    fix.figure = bothRuns([&](const Result& run) { return usageOfHarmed(run, finding, cycles); });
    if (finding.of == Harm::Cliff) {
        // At the foot of the cliff the group has what its fraction says, so a fix may bring it down to there.
        const Series& usage = baseline.result.groups[findGroup(baseline.result, finding.harmed).value()].usage;
        const double top = std::ranges::max(std::span(usage).subspan(cycles.first, cycles.size()));
        const bool isOnTop = top > finding.harm;
        const double foot = isOnTop ? std::min(top - finding.harm, fix.figure.before) : fix.figure.before;
        const bool keepsItsUsage = fix.figure.after > (1 - worthwhile / 2) * foot;
        fix.measure = "highest cliff for " + who + " near today's pool size";
        fix.figure = {finding.harm, highestCliff(trial, finding, cycles, progress)};
        balance.gain = keepsItsUsage ? -fix.figure.change() : 0;
    } else if (finding.of == Harm::LostWork) {
        fix.measure = "mean loss of work" + when;
        fix.figure = bothRuns([&](const Result& run) { return lostWorkIn(run, cycles); });
    } else if (fix.figure.change() <= negligible && finding.of == Harm::Shortfall) {
        // A fix that passes over the group that is worst off must mend half of the whole harm.
        fix.measure = "mean shortfall of these groups" + when;
        fix.figure =
            bothRuns([&](const Result& run) { return shortfallOfHarmed(baseline.result, run, finding, cycles); });
        balance.gain = finding.submitter.empty() && -2 * fix.figure.change() >= finding.harm ? -fix.figure.change() : 0;
    } else if (fix.figure.change() <= negligible) {
        // What was unused may go to another of the waiting groups.
        fix.measure = "mean usage of all groups" + when;
        fix.figure = bothRuns([&](const Result& run) { return usageOfAll(run, cycles); });
    }
    if (!isWorthIt(balance, finding)) {
        return;
    }

    fix.change = assessment.change;
    fix.title = assessment.proposal.title;
    const std::vector<std::string> caps = liftedCaps(baseline, trial.result, cycles);
    const bool killsJobs = balance.lostWork > worthwhile * worthwhile * balance.gain;
    fix.title += caps.empty() ? "" : ", which lifts the cap of " + prose::groups(caps);
    fix.title += !killsJobs ? "" : caps.empty() ? ", which kills jobs" : " and kills jobs";
    fix.isDrastic = killsJobs || !caps.empty();
    fix.idle = bothRuns(
        [&](const Result& run) { return std::max(0.0, meanOver(run.poolSize, cycles) - usageOfAll(run, cycles)); });
    addPayers(fix, baseline.result, trial.result, cycles);
    addLinesAndMachines(fix, inEffect);
    fix.effect = effectOf(fix, balance, baseline.model.scenario());
    const double overshoot =
        hasNominalDue(finding) ? 0 : std::clamp(balance.gain - finding.harm - 1, 0.0, finding.harm);
    assessment.merit =
        (std::min(balance.gain, finding.harm) - overshootPenalty * overshoot - costPenalty * balance.cost()) /
        finding.harm;
    assessment.fix = std::move(fix);
}

void confirm(Assessment& assessment, const Result& baseline, const Result& otherBaseline, const Result& otherTrial) {
    const Finding& finding = *assessment.finding;
    // A cliff is a matter of arithmetic, which has no chance in it.
    if (!assessment.fix || finding.of == Harm::Cliff) {
        return;
    }
    const Balance again = weigh(finding, assessment.window, otherBaseline, otherTrial);
    const double scatter = std::max(weigh(finding, assessment.window, baseline, otherBaseline).gain,
                                    weigh(finding, assessment.window, otherBaseline, baseline).gain);
    if (!isWorthIt(again, finding) || again.gain <= scatter) {
        assessment.fix.reset();
    }
}

SweepRequest sweepForCliff(const Finding& finding, const Result& result) {
    const double size = result.poolSize[finding.evidence.cycles.first];
    const auto at = static_cast<double>(finding.evidence.fromSize);
    return sweepAround(std::min(0.75 * size, at - 1), std::max(1.25 * size, at), 1, result.groups.size());
}

} // namespace quotalab
