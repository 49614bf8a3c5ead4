#include "ui/window/sharing_actions.h"

#include "core/base/files.h"
#include "core/report/report.h"
#include "ui/chart/chart_view.h"
#include "ui/common/dialogs.h"
#include "ui/document/workspace.h"

#include <QMenu>

namespace quotalab {
namespace {

/// Studies the run first, unless the advisor has done that already.
std::optional<std::string> reportOf(const RunSnapshot& run, std::optional<Study> study, const RunSnapshot& baseline,
                                    const Progress& progress) {
    if (!study) {
        study = studyRun(*run.scenario, *run.result, {.progress = progress});
    }
    return study ? reportHtml({.scenario = *run.scenario,
                               .result = *run.result,
                               .study = *study,
                               .baseline = baseline.scenario.get(),
                               .baselineResult = baseline.result.get()},
                              progress)
                 : std::nullopt;
}

} // namespace

SharingActions::SharingActions(Workspace& workspace, QMenu& menu, QWidget& window)
    : QObject(&window), m_workspace(workspace), m_window(window) {
    workspace.watch(m_jobs);
    connect(&m_jobs, &JobRunner::abandoned, this,
            [this] { emit m_workspace.announced(tr("The report was not saved.")); });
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
    const Advisor& advisor = m_workspace.advisor();
    m_jobs.start(
        [run = simulator.latest(), study = advisor.isCurrent() && !advisor.isBusy() ? advisor.study() : std::nullopt,
         baseline = m_workspace.comparer().baseline()](const Progress& progress) {
            return reportOf(run, study, baseline, progress);
        },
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
