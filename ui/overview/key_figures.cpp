#include "ui/overview/key_figures.h"

#include "core/analysis/cause_words.h"
#include "core/analysis/group_figures.h"
#include "core/config/group_edit.h"
#include "core/promises/promise_words.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/findings/finding_words.h"
#include "ui/promises/verdict.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

/// Returns null unless the latest run is complete and has judged some capacity.
const Ledger* judgedLedger(Workspace& workspace) {
    const auto& result = workspace.simulator().result();
    return result && result->ledger && result->ledger->capacityHours > 0 ? &*result->ledger : nullptr;
}

KeyFigure unknownFigure(Workspace& workspace) {
    return {.detail =
                workspace.simulator().isCurrent() ? QObject::tr("Nothing was judged") : QObject::tr("Simulating…")};
}

template <typename Test>
Tone harmIfFound(Workspace& workspace, Test test) {
    const auto& study = workspace.advisor().study();
    return study && std::ranges::any_of(study->findings, test) ? Tone::Harm : Tone::Plain;
}

double longestWaitWithNothingRunning(const Result& result, const GroupResult& group) {
    double longest = 0;
    std::optional<double> since;
    for (std::size_t cycle = 0; cycle < result.time.size(); ++cycle) {
        if (since) {
            longest = std::max(longest, result.time[cycle] - *since);
        }
        const bool waits =
            result.time[cycle] >= result.totals.from && group.idleJobs[cycle] > 0 && group.usage[cycle] <= 0;
        since = waits ? std::optional(since.value_or(result.time[cycle])) : std::nullopt;
    }
    return longest;
}

bool getsOnlyLeftovers(const Scenario& scenario, const std::string& group) {
    return std::ranges::any_of(scenario.promises, [&](const Promise& promise) {
        return promise.kind == PromiseKind::LeftoversOnly && isInSubtree(group, promise.group);
    });
}

} // namespace

KeyFigure promisesKept(Workspace& workspace) {
    const Verifier& verifier = workspace.verifier();
    if (verifier.state() == Verifier::State::NoPromises) {
        return {QObject::tr("None yet"), QObject::tr("Say what each group is owed")};
    }
    if (!verifier.isCurrent()) {
        return {.detail = verdictOf(verifier)};
    }
    const Matrix& matrix = *verifier.matrix();
    const std::size_t untested = matrix.count(PromiseStatus::NotTested);
    const QString situations = countText(static_cast<double>(matrix.situations.size()), "situation");
    return {QObject::tr("%1 of %2").arg(matrix.count(PromiseStatus::Kept)).arg(matrix.promises.size()),
            untested > 0 ? QObject::tr("Tried in %1; %2 not tested").arg(situations).arg(untested)
                         : QObject::tr("Tried in %1").arg(situations),
            !matrix.isKept() ? Tone::Harm
            : untested == 0  ? Tone::Good
                             : Tone::Plain};
}

KeyFigure poolInUse(Workspace& workspace) {
    const Ledger* ledger = judgedLedger(workspace);
    if (!ledger) {
        return unknownFigure(workspace);
    }
    const auto most = std::ranges::max_element(ledger->unused, {}, [](const auto& loss) { return loss.second.hours; });
    const double part = most == ledger->unused.end() ? 0 : most->second.hours / ledger->capacityHours;
    constexpr double leastWorthNaming = 0.005;
    return {partText(ledger->utilization()),
            part < leastWorthNaming
                ? QObject::tr("Next to nothing is unused")
                : QObject::tr("%1 unused: %2").arg(partText(part), toQString(labelOf(most->first, ledger->resources))),
            harmIfFound(workspace, [](const Finding& finding) { return finding.of == Harm::Unused; })};
}

KeyFigure workLost(Workspace& workspace) {
    const Ledger* ledger = judgedLedger(workspace);
    if (!ledger) {
        return unknownFigure(workspace);
    }
    const double hours = ledger->lostWork.hours;
    return {hoursText(hours, workspace.shares().unit),
            hours > 0 && ledger->usedHours > 0
                ? QObject::tr("%1 of all work, to evictions").arg(partText(hours / ledger->usedHours))
                : QObject::tr("No running job is evicted"),
            harmIfFound(workspace, [](const Finding& finding) { return finding.of == Harm::LostWork; })};
}

KeyFigure slowestStart(Workspace& workspace) {
    if (!judgedLedger(workspace)) {
        return unknownFigure(workspace);
    }
    const RunSnapshot& run = workspace.simulator().latest();
    const GroupTree& tree = workspace.document().design()->tree;
    std::set<GroupId> backlogged;
    for (const Batch& batch : run.scenario->jobs) {
        if (batch.arrivals && batch.arrivals->kind == ArrivalKind::Backlog) {
            backlogged.insert(tree.deepestOn(batch.group));
        }
    }
    KeyFigure slowest{QObject::tr("No wait"), QObject::tr("Every group starts jobs at once")};
    double longest = 0;
    const std::vector<GroupFigures> figures = figuresOf(*run.result);
    for (std::size_t row = 0; row < figures.size(); ++row) {
        const GroupResult& group = run.result->groups[row];
        const bool isBacklogged = backlogged.contains(tree.deepestOn(group.name));
        const auto usual = figures[row].own.find({FigureKind::P95Wait});
        const double wait = isBacklogged                      ? longestWaitWithNothingRunning(*run.result, group)
                            : usual != figures[row].own.end() ? usual->second
                                                              : 0;
        if (wait > longest && !getsOnlyLeftovers(*run.scenario, group.name)) {
            longest = wait;
            const bool hasRun = figures[row].own.at({FigureKind::Hours}) > 0;
            const QString detail = !hasRun        ? QObject::tr("%1 gets no job started")
                                   : isBacklogged ? QObject::tr("%1, with no job running")
                                                  : QObject::tr("%1, for 1 job in 20");
            slowest = {hasRun ? toQString(prose::duration(wait)) : QObject::tr("Never"),
                       detail.arg(groupLabel(group.name)), Tone::Plain, group.name};
        }
    }
    slowest.tone = harmIfFound(workspace, [&](const Finding& finding) {
        return finding.of == Harm::Shortfall && finding.harmed == slowest.group;
    });
    return slowest;
}

} // namespace quotalab
