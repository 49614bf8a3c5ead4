// Times the real window as it follows an edit and the mouse. docs/performance.md says how to run it.
#include "core/config/edit.h"
#include "core/scenario/scenario_file.h"
#include "ui/chart/chart_view.h"
#include "ui/document/workspace.h"
#include "ui/hierarchy/group_view.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QMouseEvent>
#include <QTimer>

#include <algorithm>
#include <cstdio>

using namespace quotalab;

namespace {

constexpr int repeats = 21;

class PaintCounter : public QObject {
public:
    explicit PaintCounter(QWidget& widget) { widget.installEventFilter(this); }

    int paints = 0;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        paints += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

void waitUntil(const std::function<bool()>& isDone) {
    while (!isDone()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void settle(Workspace& workspace) {
    waitUntil([&] {
        return workspace.simulator().isCurrent() && !workspace.advisor().isBusy() &&
               workspace.verifier().state() != Verifier::State::Waiting && !workspace.hasBusyJobs();
    });
    QApplication::processEvents();
}

double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void printTimes(const std::string& what, std::vector<double> times) {
    std::ranges::sort(times);
    std::printf("%-36s median %6.1f ms, worst %6.1f ms\n", what.c_str(), times[times.size() / 2], times.back());
}

QWidget& visibleCanvas(const MainWindow& window) {
    const auto views = window.findChildren<ChartView*>();
    return *(*std::ranges::find_if(views, &QWidget::isVisible))->currentWidget();
}

void timeEdits(Workspace& workspace, const MainWindow& window) {
    emit workspace.viewRequested(ViewId::Groups);
    settle(workspace);
    PaintCounter tree(*window.findChild<GroupView*>()->viewport());
    PaintCounter plot(visibleCanvas(window));
    const GroupSettings group = workspace.document().design()->settings.negotiator.groups.front();
    std::vector<double> toTree;
    std::vector<double> toPlot;
    for (int edit = 1; edit <= repeats; ++edit) {
        const auto shown = workspace.simulator().result();
        QElapsedTimer timer;
        timer.start();
        tree.paints = 0;
        const QuotaSetting quota{group.name, group.quotaKind, group.quota * (1 - edit / 100.0)};
        workspace.document().change(&Scenario::config, withGroupQuotas(workspace.document().scenario().config, {quota}),
                                    {});
        waitUntil([&] { return tree.paints > 0; });
        toTree.push_back(millisecondsOf(timer));
        waitUntil([&] { return workspace.simulator().result() != shown; });
        plot.paints = 0;
        waitUntil([&] { return plot.paints > 0; });
        toPlot.push_back(millisecondsOf(timer));
        waitUntil([&] { return workspace.simulator().isCurrent(); });
        // This edit's last picture is not the next one's cost. The search for findings goes on meanwhile.
        QEventLoop pause;
        QTimer::singleShot(50, &pause, &QEventLoop::quit);
        pause.exec();
    }
    printTimes("an edit, to the tree", toTree);
    printTimes("an edit, to the first plot", toPlot);
}

void timeFrames(const std::string& what, QWidget& canvas, const std::function<void(int)>& move) {
    PaintCounter plot(canvas);
    std::vector<double> times;
    for (int frame = 1; frame <= repeats; ++frame) {
        QElapsedTimer timer;
        timer.start();
        plot.paints = 0;
        move(frame);
        waitUntil([&] { return plot.paints > 0; });
        times.push_back(millisecondsOf(timer));
    }
    printTimes(what, times);
}

void timeMouse(Workspace& workspace, const MainWindow& window, ViewId view, const std::string& name) {
    emit workspace.viewRequested(view);
    const auto cycles = static_cast<double>(workspace.simulator().latest().cycles());
    workspace.selection().setZoom(Selection::Range{cycles * 0.05, cycles * 0.8});
    settle(workspace);
    QWidget& canvas = visibleCanvas(window);
    timeFrames("scrubbing " + name, canvas,
               [&](int frame) { workspace.setCycle(static_cast<std::size_t>(cycles * (frame + 5) / 40)); });
    const auto send = [&](QEvent::Type type, int x) {
        const QPointF at(x, canvas.height() / 4.0);
        QMouseEvent event(type, at, canvas.mapToGlobal(at), Qt::LeftButton, Qt::LeftButton, {});
        QApplication::sendEvent(&canvas, &event);
    };
    send(QEvent::MouseButtonPress, 300);
    timeFrames("panning " + name, canvas, [&](int frame) { send(QEvent::MouseMove, 296 - 3 * frame); });
    send(QEvent::MouseButtonRelease, 200);
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    const auto scenario = argc == 2 ? loadScenario(argv[1]).value : std::nullopt;
    if (!scenario) {
        std::fputs("Give one scenario with groups.\n", stderr);
        return 2;
    }
    Workspace workspace;
    MainWindow window(workspace);
    window.show();
    workspace.document().reset(*scenario, {});
    settle(workspace);
    timeEdits(workspace, window);
    timeMouse(workspace, window, ViewId::Timeline, "the timeline");
    timeMouse(workspace, window, ViewId::Fairness, "fairness");
    timeMouse(workspace, window, ViewId::Priorities, "priorities");
    timeMouse(workspace, window, ViewId::Waiting, "the queue");
    workspace.document().undoStack().setClean();
}
