#include "tests/support/suite.h"
#include "ui/document/workspace.h"
#include "ui/pictures/widget_picture.h"
#include "ui/plots/run_plot.h"
#include "ui/runs/slot_grid.h"
#include "ui/runs/slot_picture.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QMainWindow>
#include <QSplitter>
#include <QSvgRenderer>
#include <QTabWidget>
#include <QTemporaryDir>
#include <QTest>
#include <QToolButton>
#include <QVBoxLayout>

using namespace quotalab;

namespace {

/// One group holds 60 of every 64 cores.
Scenario busyMachines(std::int64_t machines) {
    Scenario scenario;
    scenario.config.text = "GROUP_NAMES = a\nGROUP_QUOTA_DYNAMIC_a = 1\n";
    scenario.machines = {
        {.name = "node", .count = machines, .cpus = 64, .memory = 64'000, .slot = SlotKind::Partitionable}};
    scenario.jobs = {{.user = "u", .group = "a", .count = machines, .runtimes = {100'000}, .cpus = 60}};
    scenario.cycles = 4;
    return scenario;
}

/// A window with one view in it.
struct Easel {
    void show(QWidget* view, const Scenario& scenario) {
        window.setCentralWidget(view);
        window.resize(900, 500);
        window.show();
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        workspace.document().reset(scenario, {});
        QTRY_VERIFY(workspace.simulator().isCurrent());
    }

    /// Moves the mouse onto the picture, and clicks one of the buttons that appear.
    void pressOn(QWidget& picture, const QString& label) {
        QTest::mouseMove(window.windowHandle(), {-5, -5});
        QTest::mouseMove(window.windowHandle(), picture.mapTo(&window, picture.rect().center()));
        QCoreApplication::processEvents();
        for (QToolButton* button : picture.findChildren<QToolButton*>()) {
            if (button->isVisible() && button->text() == label) {
                QTest::mouseClick(button, Qt::LeftButton);
                return;
            }
        }
        QFAIL(qPrintable("There is no button " + label));
    }

    Workspace workspace;
    QMainWindow window;
};

int pixelsOf(const QImage& image, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < image.height(); y += 4) {
        for (int x = 0; x < image.width(); x += 4) {
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
        }
    }
    return count;
}

} // namespace

class PicturesTest : public QObject {
    Q_OBJECT
private slots:
    void aCopyHasTheBandsAndNoCursor() {
        Easel easel;
        auto* plot = new RunPlot(easel.workspace, "Timeline", timelineChart);
        easel.show(plot, busyMachines(4));
        QTRY_VERIFY(plot->chart());
        easel.pressOn(*plot, "Copy");
        const QImage copied = QApplication::clipboard()->image();
        QVERIFY(pixelsOf(copied, easel.workspace.document().design()->colours("a")) >
                copied.width() * copied.height() / 32);

        const QImage onScreen = plot->currentWidget()->grab().toImage();
        QTest::keyClick(plot, Qt::Key_Home);
        QVERIFY(plot->currentWidget()->grab().toImage() != onScreen);
        easel.pressOn(*plot, "Copy");
        QCOMPARE(QApplication::clipboard()->image(), copied);
    }

    void aPictureFillsTheWindowAndGoesBack_data() {
        QTest::addColumn<QWidget*>("holder");
        QTest::newRow("layout") << new QWidget;
        QTest::newRow("splitter") << static_cast<QWidget*>(new QSplitter(Qt::Vertical));
        QTest::newRow("tabs") << static_cast<QWidget*>(new QTabWidget);
    }

    void aPictureFillsTheWindowAndGoesBack() {
        QFETCH(QWidget*, holder);
        Easel easel;
        auto* strip = new TimelineStrip(easel.workspace);
        strip->setFixedHeight(120);
        auto* other = new QLabel("other");
        auto* tabs = qobject_cast<QTabWidget*>(holder);
        auto* layout = tabs || qobject_cast<QSplitter*>(holder) ? nullptr : new QVBoxLayout(holder);
        for (QWidget* part : std::initializer_list<QWidget*>{strip, other}) {
            tabs     ? static_cast<void>(tabs->addTab(part, "tab"))
            : layout ? layout->addWidget(part)
                     : part->setParent(holder);
        }
        easel.show(holder, busyMachines(4));
        QTRY_VERIFY(strip->chart());
        const QRect place = strip->geometry();
        const QWidget* parent = strip->parentWidget();

        easel.pressOn(*strip, "Enlarge");
        QTRY_VERIFY(strip->height() > 400 && strip->width() > 850 && strip->hasFocus());
        QTest::keyClick(easel.window.windowHandle(), Qt::Key_Escape);
        QTRY_VERIFY(strip->isVisible() && strip->parentWidget() == parent);
        QTRY_COMPARE(strip->geometry(), place);
        if (tabs) {
            easel.pressOn(*strip, "Enlarge");
            tabs->setCurrentIndex(1);
            QTRY_COMPARE(tabs->widget(0), strip);
            QVERIFY(!strip->isVisible() && other->isVisible());
        }
    }

    void slotsShowFreeCoresAtAnySize_data() {
        QTest::addColumn<int>("machines");
        QTest::addColumn<QString>("heading");
        QTest::newRow("cells") << 150
                               << "node: 150 machines, with 600 of 9,600 cores unclaimed, at most 4 on one machine";
        QTest::newRow("columns")
            << 1000 << "node: 1,000 machines, with 4,000 of 64,000 cores unclaimed, at most 4 on one machine";
    }

    void slotsShowFreeCoresAtAnySize() {
        QFETCH(int, machines);
        Easel easel;
        auto* grid = new SlotGrid(easel.workspace);
        easel.show(grid, busyMachines(machines));
        QTRY_VERIFY_WITH_TIMEOUT(grid->frame(), 60'000);
        QTEST(grid->findChild<SlotPicture*>()->headings().join('|'), "heading");

        WidgetPicture& picture = *WidgetPicture::foremostIn(easel.window);
        const QImage image = picture.image();
        QVERIFY(pixelsOf(image, easel.workspace.document().design()->colours("a")) >
                image.width() * image.height() / 100);
        const QTemporaryDir folder;
        QVERIFY(picture.save(folder.filePath("slots.svg")).empty());
        QVERIFY(QSvgRenderer(folder.filePath("slots.svg")).isValid());
        QVERIFY(hasErrors(picture.save(folder.filePath("slots.csv"))));
    }
};

QUOTALAB_SUITE(PicturesTest)

#include "pictures_test.moc"
