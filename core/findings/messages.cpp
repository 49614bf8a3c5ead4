// This words the findings of the ledger's causes.

#include "core/analysis/cause_words.h"
#include "core/analysis/series.h"
#include "core/findings/run_view.h"
#include "core/survey/match_report.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

using prose::figure;

std::string shortfallSentence(const RunView& run, std::size_t row, const Finding& finding) {
    const GroupLedger& group = run.ledger.groups[row];
    const Loss& loss = group.shortfall.at(finding.cause);
    const double due = std::max(loss.mean(), group.dueHours * 3600 / group.waitingSeconds);
    const std::string own = " lacked " + figure(loss.mean()) + " of the " + run.unit(due) + " that " +
                            (row == 0 ? "they were" : "it was") + " due, for " + prose::duration(loss.seconds) + ".";
    if (finding.groups.size() == 1) {
        return prose::capitalised(prose::group(finding.harmed)) + own;
    }
    return prose::capitalised(prose::groups(finding.groups)) + " lacked " + run.hours(finding.hours) +
           " of their shares. Worst off, " + prose::group(finding.harmed) + own;
}

std::string unusedSentence(const RunView& run, const Finding& finding) {
    const Loss& loss = run.ledger.unused.at(finding.cause);
    const double poolSize = run.ledger.capacityHours * 3600 / run.ledger.seconds;
    const bool namesGroups = run.result.groups.size() > 1 && !finding.groups.empty();
    return figure(loss.mean()) + " of the pool's " + run.unit(poolSize) + " (" +
           prose::percent(std::round(100 * std::min(1.0, loss.mean() / poolSize)) / 100) + ") stood unused for " +
           prose::duration(loss.seconds) + ", while jobs " +
           (namesGroups ? "of " + prose::groups(finding.groups) + " " : "") + "waited.";
}

bool hasJobsBelow(const RunView& run, const GroupTree& tree, GroupId group) {
    const auto row = findGroup(run.result, tree[group].settings.name);
    return std::ranges::any_of(run.result.groups[row.value()].demand, [](double demand) { return demand > 0; }) ||
           std::ranges::any_of(tree[group].children, [&](GroupId child) { return hasJobsBelow(run, tree, child); });
}

/// Names the static quotas that are served first, wherever they are above the group.
std::string nameStaticQuotas(const RunView& run, Finding& finding) {
    const GroupTree tree(run.settingsIn(finding.evidence.cycles.last).negotiator.groups);
    const GroupId harmed = tree.find(finding.harmed);
    std::vector<std::string> quotas;
    for (const GroupId group : harmed.valid() ? staticQuotasAbove(tree, harmed) : std::vector<GroupId>()) {
        if (finding.rivals.size() < mostRivals) {
            const GroupSettings& own = tree[group].settings;
            finding.rivals.push_back(own.name);
            quotas.push_back(own.name + " (" + figure(own.quota) +
                             (hasJobsBelow(run, tree, group) ? ")" : ", though it has no jobs)"));
        }
    }
    const auto size = static_cast<std::int64_t>(run.result.poolSize[finding.evidence.cycles.last]);
    finding.evidence = {EvidencePlot::PoolSize, finding.evidence.cycles, size, size};
    return quotas.empty() ? "" : " Ahead of it are the static quotas of " + prose::listed(quotas) + ".";
}

/// Names the group whose jobs match nothing, and the clause at fault.
std::string nameUnmatchableJobs(const RunView& run, Finding& finding) {
    const auto unmatchable = [&](const GroupLedger& group) {
        const auto loss = group.shortfall.find(finding.cause);
        return group.excess.of(finding.cause) + (loss != group.shortfall.end() ? loss->second.hours : 0);
    };
    const auto culprit = std::ranges::max_element(run.ledger.groups, {}, unmatchable);
    finding.group = run.nameOf(static_cast<std::size_t>(culprit - run.ledger.groups.begin()));
    const Settings& settings = run.settingsIn(finding.evidence.cycles.first);
    const GroupTree tree(settings.negotiator.groups);
    // Each look builds the whole pool again.
    int looksLeft = 2;
    for (std::size_t batch = 0; batch < run.scenario.jobs.size() && looksLeft > 0 && run.progress(0, 1); ++batch) {
        if (run.result.batches[batch].started > 0 ||
            tree.deepestOn(run.scenario.jobs[batch].group) != tree.find(finding.group)) {
            continue;
        }
        --looksLeft;
        if (const MatchReport report = reportMatches(run.scenario, settings, batch);
            report.matching == 0 && !report.obstacles.empty()) {
            const Obstacle& first = report.obstacles.front();
            return " For those of " + prose::group(finding.group) + ", the clause that rules out most slots is \"" +
                   first.clause + "\", in " + (first.side == Side::Job ? "the job's " : "the slot's ") +
                   first.attribute + ".";
        }
    }
    return " Most are of " + prose::group(finding.group) + ".";
}

} // namespace

std::string headingOf(const Finding& finding) {
    std::string title(titleOf(finding.kind));
    if (finding.kind == FindingKind::UnusedCapacity) {
        return title + ": " + withoutHyphens(finding.causeCode);
    }
    if (finding.of != Harm::Shortfall && finding.of != Harm::Cliff) {
        return title;
    }
    const std::size_t others = finding.group == finding.harmed ? finding.groups.size() - 1 : 0;
    return prose::name(finding.group) + (others > 0 ? " and " + std::to_string(others) + " more" : "") + ": " + title;
}

std::vector<GroupId> staticQuotasAbove(const GroupTree& tree, GroupId group) {
    std::vector<GroupId> found;
    for (GroupId node = group; node != GroupTree::root; node = tree[node].parent) {
        std::ranges::copy_if(tree[tree[node].parent].children, std::back_inserter(found), [&](GroupId sibling) {
            const GroupSettings& own = tree[sibling].settings;
            return sibling != node && own.quotaKind == QuotaKind::Static && own.quota > 0;
        });
    }
    return found;
}

void describe(const RunView& run, std::size_t row, Finding& finding) {
    finding.message =
        (finding.of == Harm::Unused ? unusedSentence(run, finding) : shortfallSentence(run, row, finding)) + " " +
        explanationOf(finding.cause, run.ledger.resources);
    const CauseKind kind = kindOf(finding.cause);
    if (kind == CauseKind::StaticQuotas) {
        finding.message += nameStaticQuotas(run, finding);
    } else if (kind == CauseKind::Unmatchable) {
        finding.message += nameUnmatchableJobs(run, finding);
    } else if (kind == CauseKind::Rounding) {
        finding.evidence.plot = finding.of == Harm::Shortfall ? EvidencePlot::Fairness : EvidencePlot::Timeline;
    } else if (!finding.rivals.empty()) {
        finding.message += (kind == CauseKind::HeldQuota ? " It was held by " : " Most went to ") +
                           prose::groups(finding.rivals) + ".";
        finding.group = kind == CauseKind::Leftovers ? finding.rivals.front() : finding.group;
    }
}

} // namespace quotalab
