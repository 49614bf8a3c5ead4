#pragma once

#include "core/charts/drawing/end_labels.h"
#include "core/charts/plots/plot_subject.h"
#include "core/scenario/scenario_file.h"
#include "core/simulation/simulate.h"
#include "tests/support/suite.h"

#include <QStringList>

#include <algorithm>

namespace quotalab::test {

inline Scenario example(const std::string& name) {
    return loadScenario(sourcePath("resources/examples/" + name + ".scenario.json")).value.value();
}

/// A scenario with all that its charts are made from.
struct PlottedRun {
    explicit PlottedRun(Scenario plotted)
        : scenario(std::move(plotted)), result(simulate(scenario, {.withLedger = true}).value.value()),
          settings(readSettings(scenario.config).settings), tree(settings.negotiator.groups), colours(tree) {}

    PlotSubject subject(std::vector<std::string> selected = {}) const {
        return {scenario, result, settings, tree, colours, "", std::move(selected)};
    }

    Scenario scenario;
    Result result;
    Settings settings;
    GroupTree tree;
    GroupPalette colours;
};

/// Throws if the panel has no trace of this label.
inline const Trace& traceIn(const Panel& panel, const std::string& label) {
    return panel.traces.at(
        static_cast<std::size_t>(std::ranges::find(panel.traces, label, &Trace::label) - panel.traces.begin()));
}

/// Every letter of its font is 7 pixels wide.
inline Sheet sheetOf(const Chart& chart, double width = 900, double height = 450) {
    const auto widthOf = [](const std::string& text) {
        return 7.0 * static_cast<double>(QString::fromStdString(text).size());
    };
    return {chart, {width, height, {16, widthOf}}, chart.extent()};
}

/// Returns all that is written in the chart's picture, joined by spaces.
inline QString wordsIn(const Chart& chart) {
    const Sheet sheet = sheetOf(chart);
    QStringList words;
    for (const Drawing& drawing : {annotationsOf(sheet), shapesOf(endLabelsOf(sheet), sheet, {})}) {
        for (const Shape& shape : drawing) {
            if (!shape.text.empty()) {
                words.append(QString::fromStdString(shape.text));
            }
        }
    }
    return words.join(' ');
}

} // namespace quotalab::test
