#include "ui/window/sharing_actions.h"

#include "core/base/files.h"
#include "core/report/report.h"
#include "ui/common/dialogs.h"
#include "ui/document/workspace.h"
#include "ui/pictures/widget_picture.h"

#include <QMenu>

namespace quotalab {
namespace {

/// This is what the window has verified of the run's own scenario, if anything.
struct KnownVerdict {
    std::shared_ptr<const Matrix> matrix{};
    std::optional<PoolSizes> sizes{};
};

/// Studies the run first, unless the advisor has done that already.
std::optional<std::string> reportOf(const RunSnapshot& run, std::optional<Study> study, const RunSnapshot& baseline,
                                    const KnownVerdict& known, const Progress& progress) {
    if (!study) {
        study = studyRun(*run.scenario, *run.result, {.progress = progress});
    }
    return study ? reportHtml({.scenario = *run.scenario,
                               .result = *run.result,
                               .study = *study,
                               .baseline = baseline.scenario.get(),
                               .baselineResult = baseline.result.get(),
                               .matrix = known.matrix.get(),
                               .sizes = known.sizes ? &*known.sizes : nullptr},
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
    menu.addAction(tr("&Copy picture"), tr("Ctrl+Shift+C"), this, [this] {
        if (WidgetPicture* picture = pictureOnScreen()) {
            picture->copy();
            emit m_workspace.announced(tr("The picture is on the clipboard."));
        }
    });
    QMenu* formats = menu.addMenu(tr("Save &picture as"));
    for (const auto format : {PictureFormat::Png, PictureFormat::Svg, PictureFormat::Pdf, PictureFormat::Csv}) {
        formats->addAction(suffixOf(format).toUpper() + "…", this, [this, format] {
            WidgetPicture* picture = pictureOnScreen();
            if (const QString path = picture ? picture->saveAs(format) : QString(); !path.isEmpty()) {
                tell(path, {});
            }
        });
    }
    menu.addAction(tr("En&large picture"), tr("Ctrl+Shift+F"), this, [this] {
        if (WidgetPicture* picture = pictureOnScreen()) {
            picture->setFillsWindow(!picture->fillsWindow());
        }
    });
}

WidgetPicture* SharingActions::pictureOnScreen() {
    WidgetPicture* picture = WidgetPicture::foremostIn(m_window);
    if (!picture || !picture->exists()) {
        emit m_workspace.refused(tr("There is no picture on screen."));
        return nullptr;
    }
    return picture;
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
    const Verifier& verifier = m_workspace.verifier();
    // While a situation is open, the run is of another scenario than the matrix.
    const KnownVerdict known = verifier.isCurrent() && !simulator.openCell()
                                   ? KnownVerdict{verifier.matrix(), verifier.sizes()}
                                   : KnownVerdict();
    m_jobs.start([run = simulator.latest(),
                  study = advisor.isCurrent() && !advisor.isBusy() ? advisor.study() : std::nullopt,
                  baseline = m_workspace.comparer().baseline(),
                  known](const Progress& progress) { return reportOf(run, study, baseline, known, progress); },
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
