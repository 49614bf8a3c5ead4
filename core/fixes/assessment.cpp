#include "core/fixes/assessment.h"

#include "core/analysis/series.h"
#include "core/analysis/sweep.h"
#include "core/base/text.h"
#include "core/config/knob_values.h"
#include "core/findings/config_period.h"
#include "core/scenario/experiments.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace quotalab {
namespace {

using prose::figure;

/// A fix must mend this part of the harm.
constexpr double worthwhile = 0.1;
/// What a fix loses in merit for each core that it gives beyond the harm, and for each that it leaves idle.
constexpr double overshootPenalty = 0.25;
constexpr double wastePenalty = 0.5;

double meanUsage(const Result& result, const Finding& finding, CycleSpan cycles) {
    if (finding.submitter.empty()) {
        return meanOver(result.groups[findGroup(result, finding.harmed).value()].usage, cycles);
    }
    return meanOver(std::ranges::find(result.submitters, finding.submitter, &SubmitterResult::name)->usage, cycles);
}

BeforeAndAfter totalUsage(const Comparison& comparison) {
    BeforeAndAfter total;
    for (const GroupChange& change : comparison.groups) {
        total = {total.before + change.usage.before, total.after + change.usage.after};
    }
    return total;
}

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
    for (const KnobValue& knob : fix.knobs) {
        // A line with a prefix, such as "NEGOTIATOR.", would win over a later one without.
        const auto set = inEffect.find(lowerCase(knob.name));
        const std::string& name = set == inEffect.end() ? knob.name : set->second.spelling;
        fix.lines.push_back(name + " =" + (knob.value.empty() ? "" : " " + knob.value));
        const config::Machine machine = config::knobUsedBy(knob.name).knob->machine;
        if (std::ranges::count(fix.machines, machine) == 0) {
            fix.machines.push_back(machine);
        }
    }
}

/// Whether another group falls short by more than this one gains. Any change reshuffles which multi-core jobs find
/// room, so a gain alone can be luck.
bool onlyMovesTheHarm(const Comparison& comparison, double mended) {
    return std::ranges::any_of(comparison.groups, [&](const GroupChange& change) {
        const double shortBefore = std::max(0.0, change.fairShare.before - change.usage.before);
        return change.usage.change() < -mended && change.fairShare.after - change.usage.after - shortBefore > mended;
    });
}

std::string effectOf(const Fix& fix, const BeforeAndAfter& earlierIdle, AllocationRules rules) {
    std::string text = "In a simulation, the " + fix.measure + " goes from " + figure(fix.figure.before) + " to " +
                       figure(fix.figure.after) + ".";
    if (std::abs(fix.idle.change()) >= 0.5) {
        text += " Idle capacity goes from " + figure(fix.idle.before) + " to " + figure(fix.idle.after) + ".";
    }
    if (earlierIdle.change() >= 0.5) {
        text += " In the cycles before, idle capacity rises from " + figure(earlierIdle.before) + " to " +
                figure(earlierIdle.after) + ".";
    }
    std::vector<std::string> payers;
    payers.reserve(fix.payers.size());
    for (const GroupChange& payer : fix.payers) {
        payers.push_back(figure(-payer.usage.change()) + " from " + prose::group(payer.group));
    }
    text += payers.empty() ? " No group loses by it." : " It takes " + prose::listed(payers) + ".";
    std::vector<std::string> machines;
    std::ranges::transform(fix.machines, std::back_inserter(machines),
                           [](config::Machine machine) { return std::string(nameOf(machine)); });
    const std::string notice = experimentNotice(rules);
    return text + " Set it on " + prose::listed(machines) + "." + (notice.empty() ? "" : " " + notice);
}

} // namespace

void judge(Assessment& assessment, ScenarioRun baseline, ScenarioRun trial, const config::SetKnobs& inEffect,
           const Progress& progress) {
    assert(assessment.cycles.last < std::min(baseline.result.time.size(), trial.result.time.size()));
    const Finding& finding = *assessment.finding;
    const CycleSpan cycles = assessment.cycles;
    const Comparison comparison = compare(baseline.result, trial.result, cycles);
    const std::string when =
        " in cycles " + std::to_string(cycles.first) + " to " + std::to_string(cycles.last) +
        (std::cmp_greater_equal(cycles.last, baseline.model.scenario().cycles) ? " of a longer run" : "");
    const std::string who = finding.submitter.empty() ? prose::group(finding.harmed) : finding.submitter;
    const BeforeAndAfter usage{meanUsage(baseline.result, finding, cycles), meanUsage(trial.result, finding, cycles)};

    Fix fix{.title = assessment.proposal.title,
            .effect = {},
            .knobs = assessment.proposal.knobs,
            .lines = {},
            .measure = "mean usage of " + who + when,
            .figure = usage,
            .payers = {},
            .idle = comparison.idle,
            .machines = {}};
    double mended = usage.change();
    if (finding.kind == FindingKind::StaticQuotaCliff) {
        fix.measure = "highest cliff for " + who + " near today's pool size";
        fix.figure = {finding.harm, highestCliff(trial, finding, cycles, progress)};
        mended = usage.change() > -detect::mattersToGroup * usage.before ? -fix.figure.change() : 0;
    } else if (finding.kind == FindingKind::StrandedSlots || finding.kind == FindingKind::StaleAds) {
        // The harm is the whole pool's, and the group has only a part in it.
        mended = usage.change() > negligible ? totalUsage(comparison).change() : 0;
    } else if (finding.kind == FindingKind::UnmatchableDemand && mended < worthwhile * finding.harm) {
        // What was held may go to another of the waiting groups.
        fix.measure = "mean usage of all groups" + when;
        fix.figure = totalUsage(comparison);
        mended = fix.figure.change();
    }
    if (mended < worthwhile * finding.harm ||
        (finding.kind == FindingKind::MulticoreStarvation && onlyMovesTheHarm(comparison, mended))) {
        return;
    }

    const double workLost = -totalUsage(comparison).change();
    for (const GroupChange& change : comparison.groups | std::views::reverse) {
        if (change.usage.change() <= -0.01) {
            fix.payers.push_back(change);
        }
    }
    addLinesAndMachines(fix, inEffect);
    const BeforeAndAfter earlierIdle =
        cycles.first == 0 ? BeforeAndAfter() : compare(baseline.result, trial.result, {0, cycles.first - 1}).idle;
    fix.effect = effectOf(fix, earlierIdle, trial.result.rules);
    const double overshoot = std::clamp(mended - finding.harm - 1, 0.0, finding.harm);
    const double waste = std::max({0.0, workLost, earlierIdle.change()});
    assessment.merit =
        (std::min(mended, finding.harm) - overshootPenalty * overshoot - wastePenalty * waste) / finding.harm -
        assessment.proposal.drawback;
    assessment.fix = std::move(fix);
}

SweepRequest sweepForCliff(const Finding& finding, const Result& result) {
    const double size = result.poolSize[finding.evidence.cycles.first];
    const auto at = static_cast<double>(finding.evidence.fromSize);
    return sweepAround(std::min(0.75 * size, at - 1), std::max(1.25 * size, at), 1, result.groups.size());
}

} // namespace quotalab
