#include "core/charts/drawing/outlines.h"
#include "core/charts/drawing/panel_labels.h"
#include "core/prose/clock.h"
#include "tests/charts/plotted_run.h"

#include <QTest>

using namespace quotalab;
using namespace quotalab::test;

namespace {

/// It starts on a Monday at midnight, and has a cycle a minute.
Chart chartOfMinutes(std::size_t cycles, std::int64_t startsAfter = 0) {
    Chart chart{.xLabel = "Cycle", .cycles = cycles, .clockStart = StartTime().sinceEpoch + startsAfter};
    for (std::size_t cycle = 0; cycle <= cycles; ++cycle) {
        chart.times.push_back(60.0 * static_cast<double>(cycle));
    }
    return chart;
}

QString tickLabels(const Chart& chart, AxisRange visible) {
    QStringList labels;
    for (const Tick& tick : xTicks(chart, visible, 4)) {
        labels.append(QString::fromStdString(tick.label));
    }
    return labels.join(", ");
}

} // namespace

class DrawingTest : public QObject {
    Q_OBJECT
private slots:
    void wordsAClockTime() {
        const std::int64_t monday = StartTime().sinceEpoch;
        QCOMPARE(prose::clock(14 * 3600, monday), "Mon 14:00");
        QCOMPARE(prose::clock(3600, monday - 7200), "Sun 23:00");
        QCOMPARE(prose::clock(7 * 86'400 + 60, monday), "Mon 12 Jan 00:01");
    }

    void theAxisHasDaysThenHoursThenCycles() {
        const Chart chart = chartOfMinutes(5760);
        QCOMPARE(tickLabels(chart, {0, 5760}), "Mon 5 Jan, Tue 6 Jan, Wed 7 Jan, Thu 8 Jan, Fri 9 Jan");
        QCOMPARE(tickLabels(chart, {700, 2100}), "Mon 12:00, 18:00, Tue 00:00, 06:00");
        QCOMPARE(tickLabels(chart, {100, 106}), "100 · 01:40, 102 · 01:42, 104 · 01:44, 106 · 01:46");
    }

    void aTickIsAtTheCycleOfItsTime() {
        Chart chart = chartOfMinutes(100, 9 * 3600 + 50 * 60);
        for (std::size_t cycle = 11; cycle <= 100; ++cycle) {
            chart.times[cycle] = chart.times[cycle - 1] + 120;
        }
        const std::vector<Tick> ticks = xTicks(chart, {0, 100}, 4);
        QCOMPARE(ticks.at(0).label, "Mon 10:00");
        QCOMPARE((Series{ticks.at(0).at, ticks.at(1).at}), (Series{10, 40}));
    }

    void reducesTheVisibleRange() {
        const Series series{9, 1, 3, 5, 7, 4, 9};
        QCOMPARE(Buckets::covering(1.5, 5.5, 7, 3).means(series), (Series{5, 4, 5.5}));
        QCOMPARE(Buckets::covering(-5, 50, 7, 1000).means(series), series);
    }

    void aSweepKeepsItsCornersAndNoMore() {
        Chart chart{.xLabel = "Size", .panels = {{"Cores", {{"a", {}}}}}};
        for (int size = 0; size <= 1000; ++size) {
            chart.points.push_back(size);
            chart.panels[0].traces[0].values.push_back(size <= 500 ? size : 100);
        }
        const Sheet sheet = sheetOf(chart);
        Series corners;
        const std::vector<Outline> outlines = outlinesOf(sheet, sheet.frames[0]);
        for (const OutlinePoint& point : outlines.at(0)) {
            corners.insert(corners.end(), {point.x, point.y});
        }
        QCOMPARE(corners, (Series{0, 0, 500, 500, 501, 100, 1000, 100}));
    }

    void aBandIsNamedWithinItselfAndNoLabelCoversAnother() {
        Chart chart = chartOfMinutes(100);
        chart.panels = {{"Usage", {{"thick", Series(100, 60), Trace::Style::Band}}}};
        for (int thin = 0; thin < 40; ++thin) {
            chart.panels[0].traces.push_back({"thin" + std::to_string(thin), Series(100, 1), Trace::Style::Band});
        }
        const Sheet sheet = sheetOf(chart);
        const Drawing drawing = annotationsOf(sheet);
        const Box name = std::ranges::find(drawing, "thick", &Shape::text)->box;
        QVERIFY(name.top > sheet.frames[0].yOf(60) && name.bottom() < sheet.frames[0].yOf(0));
        QCOMPARE(std::ranges::count(drawing, "thin1", &Shape::text), 0);

        const std::vector<EndLabel> labels = endLabelsOf(sheet);
        QCOMPARE(labels.back().text, "and " + std::to_string(41 - (labels.size() - 1)) + " more");
        for (std::size_t index = 0; index < labels.size(); ++index) {
            QVERIFY((Box{0, 0, 900, 450}.contains(labels[index].box)));
            QVERIFY(index == 0 || labels[index - 1].box.bottom() <= labels[index].box.top + 1e-6);
        }
    }

    void equalLinesAreDrawnSideBySide() {
        Chart chart = chartOfMinutes(30);
        chart.panels = {{"Jobs", {{"a", Series(30, 50)}, {"b", Series(30, 50)}, {"c", Series(30, 100)}}}};
        separateEqualLines(chart.panels[0]);
        const Sheet sheet = sheetOf(chart);
        const Frame& frame = sheet.frames[0];
        const std::vector<Outline> lines = outlinesOf(sheet, frame);
        QCOMPARE(frame.yOf(lines[0][0].y) - frame.yOf(lines[1][0].y), 2.0);
        QCOMPARE(lines[2][0].y, 100.0);
    }

    void aCalloutRingsItsGroupsBandOnAnAxisThatIsShared() {
        Chart chart = chartOfMinutes(30);
        chart.panels = {
            {"Usage",
             {{"a", Series(30, 4), Trace::Style::Band, {}, "a"}, {"b", Series(30, 2), Trace::Style::Band, {}, "b"}}}};
        Chart doubled = chart;
        doubled.panels[0].traces[0].values = Series(30, 10);
        widenToFit(chart, doubled);
        QCOMPARE(chart.panels[0].extent().second, 12.0);

        chart.callout = Callout{"here", "b"};
        const Sheet sheet = sheetOf(chart);
        const Drawing drawing = calloutOf(sheet, 10);
        const Box ring = std::ranges::find(drawing, Shape::Kind::Ring, &Shape::kind)->box;
        QCOMPARE(sheet.frames[0].valueAt(ring.middle()), 5.0);
        QCOMPARE(sheet.frames[0].placeAt(ring.left + ring.width / 2), 10.5);
        QCOMPARE(drawing.back().text, "here");
    }
};

QUOTALAB_SUITE(DrawingTest)
#include "drawing_test.moc"
