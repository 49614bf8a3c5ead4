#include "core/findings/findings.h"

#include "core/analysis/cause_words.h"
#include "core/findings/run_view.h"

#include <algorithm>
#include <cassert>

namespace quotalab {
namespace {

CycleSpan judgedCycles(const RunView& run) {
    const std::size_t last = run.result.time.size() - 1;
    return {std::min(run.ledger.firstCycle, last), last};
}

Finding aboutTheRun(const RunView& run, FindingKind kind, std::string message) {
    return {.kind = kind,
            .group = run.nameOf(0),
            .harmed = run.nameOf(0),
            .message = std::move(message),
            .evidence = {EvidencePlot::Timeline, judgedCycles(run)}};
}

/// A run in which nothing could be learnt must not pass for a sound one.
void noteIfNothingWasLearnt(const RunView& run, std::vector<Finding>& findings) {
    constexpr double leastWaiting = 0.05;
    const Ledger& ledger = run.ledger;
    if (ledger.seconds <= 0) {
        findings.push_back(aboutTheRun(run, FindingKind::NoCompetition,
                                       "The run ends within its warm-up, so nothing was judged. Run more cycles."));
    } else if (ledger.capacityHours <= 0) {
        const bool hasMachines =
            std::ranges::any_of(run.scenario.machines, [](const auto& each) { return each.count > 0; });
        findings.push_back(
            aboutTheRun(run, FindingKind::EmptyPool,
                        hasMachines ? "No slot counts towards the pool's size, so this run says nothing of the quotas "
                                      "(NEGOTIATOR_SLOT_CONSTRAINT, NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT, SLOT_WEIGHT)."
                                    : "There are no machines, so this run says nothing of the quotas."));
    } else if (ledger.waitingSeconds < leastWaiting * ledger.seconds) {
        findings.push_back(aboutTheRun(
            run, FindingKind::NoCompetition,
            std::string(ledger.waitingSeconds > 0 ? "Jobs hardly ever had to wait" : "No job had to wait") +
                ", so the groups never competed, and this run says little of the quotas. Make the groups busy."));
    }
}

void noteLostWork(const RunView& run, std::vector<Finding>& findings) {
    constexpr double leastOfWork = 0.05;
    const Ledger& ledger = run.ledger;
    if (ledger.lostWork.hours <= 0 || ledger.lostWork.hours < leastOfWork * ledger.usedHours) {
        return;
    }
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < ledger.groups.size(); ++row) {
        if (ledger.groups[row].lostWorkHours > 0) {
            rows.push_back(row);
        }
    }
    std::ranges::stable_sort(rows, std::greater(), [&](std::size_t row) { return ledger.groups[row].lostWorkHours; });
    Finding finding = aboutTheRun(run, FindingKind::LostWork, "");
    finding.of = Harm::LostWork;
    std::ranges::transform(rows, std::back_inserter(finding.groups), [&](std::size_t row) { return run.nameOf(row); });
    finding.group = finding.harmed = finding.groups.front();
    finding.hours = ledger.lostWork.hours;
    finding.harm = finding.hours * 3600 / ledger.seconds;
    finding.message =
        "Jobs of " + prose::groups(finding.groups) + " lost " + run.hours(finding.hours) + " of work, against " +
        run.hours(ledger.usedHours) +
        " used in all. Preemption, draining or an outage threw them off, and they start from the beginning "
        "(MAXJOBRETIREMENTTIME).";
    findings.push_back(std::move(finding));
}

/// Within a group the ledger has no shares, so this goes by a submitter that has nothing at all.
void noteStarvedSubmitter(const RunView& run, std::vector<Finding>& findings) {
    constexpr std::size_t fewestCycles = 10;
    const StarvedSubmitter* worst = nullptr;
    for (const auto& [name, starved] : run.ledger.starvedSubmitters) {
        if (4 * starved.loss.seconds >= run.ledger.seconds && starved.loss.cycles.size() >= fewestCycles &&
            starved.smallerMatches >= starved.cpus && (worst == nullptr || starved.loss.hours > worst->loss.hours)) {
            worst = &starved;
        }
    }
    if (worst == nullptr || std::ranges::count(findings, FindingKind::MulticoreStarvation, &Finding::kind) > 0) {
        return;
    }
    const std::string& group = run.nameOf(worst->group);
    Finding finding{.kind = FindingKind::MulticoreStarvation,
                    .of = Harm::Shortfall,
                    .cause = causeOf(CauseKind::Fragmentation),
                    .group = group,
                    .harmed = group,
                    .groups = {group},
                    .harm = worst->loss.mean(),
                    .hours = worst->loss.hours,
                    .evidence = {EvidencePlot::Timeline, worst->loss.cycles},
                    .submitter = worst->name};
    finding.message = "No " + std::to_string(worst->cpus) + "-core job of " + worst->name + " ran for " +
                      prose::duration(worst->loss.seconds) + ", while smaller jobs of " + prose::group(group) +
                      " kept starting. " + explanationOf(finding.cause, run.ledger.resources);
    findings.push_back(std::move(finding));
}

} // namespace

std::optional<std::vector<Finding>> diagnose(const Scenario& scenario, const Result& result, const Progress& progress) {
    assert(result.ledger);
    std::vector<Finding> findings;
    const std::optional<SettingsByCycle> settings = readSettingsByCycle(scenario).value;
    if (!settings || result.time.empty()) {
        return findings;
    }
    bool cancelled = false;
    const Progress goOn = [&](std::int64_t done, std::int64_t total) {
        cancelled = cancelled || (progress && !progress(done, total));
        return !cancelled;
    };
    const RunView run{scenario, result, *result.ledger, *settings, goOn};
    noteIfNothingWasLearnt(run, findings);
    if (run.ledger.capacityHours > 0) {
        readCauses(run, findings);
        noteStarvedSubmitter(run, findings);
        noteLostWork(run, findings);
        findCliffs(run, findings);
    }
    for (Finding& finding : findings) {
        finding.causeCode = finding.cause.valid() ? codeOf(finding.cause, run.ledger.resources) : "";
    }
    std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
        return std::pair(!isBeyondReach(finding.cause), finding.hours);
    });
    return goOn(1, 1) ? std::optional(std::move(findings)) : std::nullopt;
}

} // namespace quotalab
