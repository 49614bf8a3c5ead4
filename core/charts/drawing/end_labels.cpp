#include "core/charts/drawing/end_labels.h"

#include "core/prose/clock.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

namespace quotalab {
namespace {

// These are in line heights.
constexpr double leaderRoom = 0.7;
constexpr double swatchRoom = 0.9;

std::string amountLabel(double value) {
    return prose::rounded(value, std::abs(value) >= 100 ? 0 : std::abs(value) >= 10 ? 1 : 2);
}

/// Returns a label for each trace, from the top down, as high as the trace's end.
std::vector<EndLabel> anchoredLabels(const Sheet& sheet, const Frame& frame) {
    const std::size_t last = sheet.chart.indexAt(frame.x.second - (sheet.chart.cycles > 0 ? 0.01 : 0));
    std::vector<EndLabel> labels;
    double stack = 0;
    for (std::size_t row = 0; row < frame.panel->traces.size(); ++row) {
        const Trace& trace = frame.panel->traces[row];
        if (trace.style == Trace::Style::Level || trace.values.empty()) {
            continue;
        }
        const double value = trace.values[std::min(last, trace.values.size() - 1)];
        const double anchor = frame.panel->isHeatMap() ? frame.rowBox(row).middle()
                              : trace.isStacked()      ? frame.yOf(std::exchange(stack, stack + value) + value / 2)
                                                       : frame.yOf(value) - trace.lane * sheet.lineWidth();
        labels.push_back({&trace, trace.label, {}, std::max(anchor, frame.box.top)});
    }
    // Of bands that end at one height, the later lies on the earlier.
    std::ranges::reverse(labels);
    std::ranges::stable_sort(labels, {}, &EndLabel::anchor);
    return labels;
}

void keepTheWeightiest(std::vector<EndLabel>& labels, std::size_t kept) {
    std::vector<std::tuple<bool, bool, double, const Trace*>> ranked;
    std::size_t harmed = 0;
    for (const EndLabel& label : labels) {
        const Series& values = label.trace->values;
        const double size = std::accumulate(values.begin(), values.end(), 0.0,
                                            [](double sum, double value) { return sum + std::abs(value); });
        // A few of the harmed tell enough, and leave room for the bands that can be seen.
        ranked.emplace_back(!label.trace->faded, label.trace->isHarmed && ++harmed <= (kept + 2) / 3, size,
                            label.trace);
    }
    std::ranges::sort(ranked, std::greater());
    ranked.resize(kept);
    std::erase_if(labels, [&](const EndLabel& label) {
        return std::ranges::none_of(ranked, [&](const auto& rank) { return std::get<3>(rank) == label.trace; });
    });
}

void spread(std::vector<EndLabel>& labels, const Box& column, double line) {
    double top = column.top;
    for (EndLabel& label : labels) {
        label.box = {column.left, std::max(top, label.anchor - line / 2), column.width, line};
        top = label.box.bottom();
    }
    double bottom = column.bottom();
    for (auto& label : std::views::reverse(labels)) {
        bottom = label.box.top = std::min(label.box.top, bottom - line);
    }
}

void addSwatch(Drawing& shapes, const EndLabel& label, const Sheet& sheet) {
    const double line = sheet.text.line;
    const Trace& trace = *label.trace;
    const Colour colour = sheet.colourOf(trace);
    const double left = label.box.left + leaderRoom * line;
    if (trace.style != Trace::Style::Heat) {
        shapes.push_back(
            {Shape::Kind::Line,
             {label.box.left + 1, label.anchor, left - label.box.left - 1, label.box.middle() - label.anchor},
             colour});
    }
    if (trace.isStacked() || trace.style == Trace::Style::Heat) {
        shapes.push_back({Shape::Kind::Fill, {left, label.box.top + line / 5, 0.6 * line, 0.6 * line}, colour});
    } else {
        shapes.push_back({.kind = trace.style == Trace::Style::Line ? Shape::Kind::Line : Shape::Kind::DashedLine,
                          .box = {left, label.box.middle(), 0.7 * line, 0},
                          .colour = colour,
                          .thickness = sheet.lineWidth()});
    }
}

} // namespace

std::string valueText(const Trace& trace, std::size_t index) {
    const double value = trace.values[index];
    return trace.style == Trace::Style::Heat ? prose::signedFigure(std::round(value)) + " %" : amountLabel(value);
}

double endLabelsWidth(const Chart& chart, const SheetFormat& format) {
    double widest = 0;
    for (const Panel& panel : chart.panels) {
        for (const Trace& trace : panel.traces) {
            if (trace.style == Trace::Style::Level || trace.values.empty()) {
                continue;
            }
            // The room for values must not change as the cursor moves.
            const double large = std::max({std::abs(trace.values.front()), std::abs(trace.values.back()), 1000.0});
            const std::string value = format.hasCursor ? "  -" + amountLabel(large) : "";
            widest = std::max(widest, format.text.widthOf(trace.label + value));
        }
    }
    return std::ceil(widest + (leaderRoom + swatchRoom + 0.5) * format.text.line);
}

std::vector<EndLabel> endLabelsOf(const Sheet& sheet) {
    const double line = sheet.text.line;
    std::vector<EndLabel> all;
    for (const Frame& frame : sheet.gutter > 0 ? sheet.frames : std::vector<Frame>()) {
        // Above a heat map is its colour bar, and above the first panel is the cursor's place.
        const double above = frame.panel->isHeatMap() || frame.panel == &sheet.chart.panels.front() ? line / 3 : line;
        const Box column{frame.box.right(), frame.box.top - above, sheet.gutter - line / 3,
                         frame.box.height + above + line / 3};
        std::vector<EndLabel> labels = anchoredLabels(sheet, frame);
        const auto room = static_cast<std::size_t>(std::max(2.0, column.height / line));
        if (const std::size_t count = labels.size(); count > room) {
            keepTheWeightiest(labels, room - 1);
            labels.push_back({nullptr, "and " + std::to_string(count - labels.size()) + " more", {}, column.bottom()});
        }
        spread(labels, column, line);
        std::ranges::move(labels, std::back_inserter(all));
    }
    return all;
}

Drawing shapesOf(const std::vector<EndLabel>& labels, const Sheet& sheet, std::optional<std::size_t> index) {
    const double indent = (leaderRoom + swatchRoom) * sheet.text.line;
    Drawing shapes;
    // A label stands at the end of its line, so it must be said that its value is of another place.
    if (const Chart& chart = sheet.chart; index && sheet.gutter > 0) {
        const Box& first = sheet.frames.front().box;
        const double line = sheet.text.line;
        shapes.push_back({Shape::Kind::RightText,
                          {first.right(), first.top - 1.3 * line, sheet.gutter - line / 3, line},
                          sheet.inks.muted,
                          "at " + (chart.cycles > 0 ? prose::clock(chart.times[*index], chart.clockStart)
                                                    : prose::figure(chart.points[*index]))});
    }
    for (const EndLabel& label : labels) {
        Box box{label.box.left + indent, label.box.top, label.box.width - indent, label.box.height};
        const Colour ink = !label.trace || label.trace->faded ? sheet.inks.muted
                           : label.trace->isHarmed            ? sheet.inks.harm
                                                              : sheet.inks.text;
        if (label.trace) {
            addSwatch(shapes, label, sheet);
        }
        if (label.trace && index && *index < label.trace->values.size()) {
            shapes.push_back({Shape::Kind::RightText, box, ink, valueText(*label.trace, *index)});
            box.width -= sheet.text.widthOf(shapes.back().text + ' ');
        }
        shapes.push_back(
            {Shape::Kind::LeftText, box, ink, sheet.text.elided(label.text, box.width, TextMetrics::Cut::Start)});
    }
    return shapes;
}

} // namespace quotalab
