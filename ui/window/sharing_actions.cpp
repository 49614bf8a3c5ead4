#include "ui/window/sharing_actions.h"

#include "core/analysis/report.h"
#include "core/base/files.h"
#include "ui/chart/chart_view.h"
#include "ui/common/dialogs.h"
#include "ui/document/workspace.h"

#include <QMenu>

namespace quotalab {
namespace {

std::optional<std::string> reportOf(const Run& run, const Run& baseline, const Progress& progress) {
    const auto findings = diagnose(*run.scenario, *run.result, progress);
    const auto remedies =
        findings ? findFixes(*run.scenario, *run.result, *findings, FixEffort::Bounded, progress) : std::nullopt;
    if (!remedies) {
        return {};
    }
    return reportHtml(
        {*run.scenario, *run.result, *findings, *remedies, baseline.scenario.get(), baseline.result.get()}, progress);
}

} // namespace

SharingActions::SharingActions(Workspace& workspace, QMenu& menu, QWidget& window)
    : QObject(&window), m_workspace(workspace), m_window(window) {
    menu.addAction(tr("Save repor&t…"), tr("Ctrl+Shift+E"), this, &SharingActions::saveReport);
    QMenu* formats = menu.addMenu(tr("Save &plot as"));
    for (const QString suffix : {"png", "svg", "pdf", "csv"}) {
        formats->addAction(suffix.toUpper() + "…", this, [this, suffix] { savePlot(suffix); });
    }
}

void SharingActions::savePlot(const QString& suffix) {
    ChartView* plot = nullptr;
    for (ChartView* view : m_window.findChildren<ChartView*>()) {
        if (view->isVisible() && view->chart() &&
            (!plot || view->mapTo(&m_window, QPoint()).y() > plot->mapTo(&m_window, QPoint()).y())) {
            plot = view;
        }
    }
    if (!plot) {
        emit m_workspace.refused(tr("There is no plot on screen to save."));
    } else if (const QString path = askSavePath(&m_window, tr("Save the plot"), "plot." + suffix, suffix);
               !path.isEmpty() && plot->chart()) {
        tell(path, plot->save(path));
    }
}

void SharingActions::saveReport() {
    const Simulator& simulator = m_workspace.simulator();
    if (!simulator.isCurrent() || !simulator.latest() || simulator.latest().isContinued) {
        emit m_workspace.refused(
            tr("A report needs a finished run of the scenario as it is now, on a fresh accountant."));
        return;
    }
    const QString path = askSavePath(&m_window, tr("Save a report"), "report.html", "html");
    if (path.isEmpty()) {
        return;
    }
    emit m_workspace.announced(tr("Writing the report…"));
    m_jobs.start([run = simulator.latest(), baseline = m_workspace.comparer().baseline()](
                     const Progress& progress) { return reportOf(run, baseline, progress); },
                 [this, path](const std::optional<std::string>& page) {
                     if (page) {
                         tell(path, writeFile(path.toStdString(), *page));
                     }
                 });
}

void SharingActions::tell(const QString& path, const Problems& problems) {
    if (hasErrors(problems)) {
        showFailure(&m_window, tr("It was not saved."), problems);
    } else {
        emit m_workspace.announced(tr("Saved %1.").arg(path));
    }
}

} // namespace quotalab
