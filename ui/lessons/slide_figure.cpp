#include "ui/lessons/slide_figure.h"

#include "core/analysis/series.h"
#include "core/findings/summary.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

namespace quotalab {
namespace {

/// The other run may have cycles of another length, so a moment is given by its time.
QString usageTextAt(const Result& result, const std::string& group, double time) {
    const auto cycle = static_cast<std::size_t>(std::ranges::upper_bound(result.time, time) - result.time.begin());
    const std::optional<std::size_t> row = group.empty() ? 0 : findGroup(result, group);
    if (cycle == 0 || !row) {
        return "–";
    }
    const double usage = seriesOf(result, *row, &GroupResult::usage, Extent::Subtree)[cycle - 1];
    if (!group.empty()) {
        return figureText(usage);
    }
    const bool hasPool = cycle <= result.poolSize.size() && result.poolSize[cycle - 1] > 0;
    return hasPool ? amountText(std::round(100 * usage / result.poolSize[cycle - 1])) + "\u00A0%" : "–";
}

} // namespace

Paragraphs SlideFigure::paragraphs() const {
    return {{label, Paragraph::Style::Caption},
            {before.isEmpty() ? now : before + " → " + now, Paragraph::Style::Figure}};
}

SlideFigure slideFigureOf(Workspace& workspace, const RunSnapshot& before) {
    const RunSnapshot& run = workspace.simulator().latest();
    if (!run) {
        return {};
    }
    const Selection::Names& selected = workspace.selection().groups();
    const std::string group = selected.empty() ? std::string() : selected.front();
    const double time = run.result->time[std::min(workspace.cycle(), run.result->time.size() - 1)];
    const QString units = toQString(prose::capitalised(workspace.shares().unit.plural().toStdString()));
    const QString subject =
        group.empty() ? QObject::tr("Pool in use") : QObject::tr("%1 for %2").arg(units, groupLabel(group));
    return {.label = time > 0 ? QObject::tr("%1, after %2").arg(subject, toQString(prose::duration(time)))
                              : QObject::tr("%1, at the start").arg(subject),
            .before = before ? usageTextAt(*before.result, group, time) : QString(),
            .now = usageTextAt(*run.result, group, time),
            .group = group};
}

Paragraphs summaryOfRun(Workspace& workspace) {
    const RunSnapshot& run = workspace.simulator().latest();
    if (!run || !run.result->ledger) {
        return {};
    }
    return {{QObject::tr("The whole run"), Paragraph::Style::Caption}, {toQString(summaryOf(*run.result->ledger))}};
}

} // namespace quotalab
