#include "core/charts/drawing/panel_labels.h"

#include "core/charts/drawing/outlines.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace quotalab {
namespace {

bool isInView(const Frame& frame, double from, double to) {
    return from <= frame.x.second && to >= frame.x.first;
}

/// Labeller writes within one frame, and remembers what it has covered.
class Labeller {
public:
    Labeller(Drawing& shapes, const Sheet& sheet, const Frame& frame)
        : m_shapes(shapes), m_sheet(sheet), m_frame(frame), m_line(sheet.text.line) {}

    void drawMark(const Mark& mark) {
        const Box& box = m_frame.box;
        const double left = std::round(std::max(m_frame.xOf(mark.from), box.left));
        const double width = std::max(2.0, std::min(m_frame.xOf(mark.to), box.right()) - left);
        const Colour colour = inkOf(mark);
        if (mark.from == mark.to) {
            m_shapes.push_back({Shape::Kind::DashedLine, {left, box.top, 0, box.height}, colour});
            m_markLines.push_back(m_shapes.back().box);
            return;
        }
        m_shapes.push_back({Shape::Kind::Fill, {left, box.top - 1, width, 3}, colour});
        // A tint would muddy the colours that evidence points at.
        if (mark.kind == Mark::Kind::Evidence) {
            m_shapes.push_back({Shape::Kind::Fill, {left, box.top, 2, m_line / 2}, colour});
            m_shapes.push_back({Shape::Kind::Fill, {left + width - 2, box.top, 2, m_line / 2}, colour});
        } else {
            m_shapes.push_back({.box = {left, box.top, width, box.height}, .colour = colour, .opacity = 0.09});
        }
    }

    /// It goes beside the mark, as near to the top as there is room.
    void labelMark(const Mark& mark) {
        const double x = std::max(m_frame.xOf(mark.from), m_frame.box.left);
        const double width = widthOf(mark.label);
        for (int row = 0; row < 3; ++row) {
            // The first row is just below the highest line, which is often the pool's size.
            const double top = m_frame.box.top + m_frame.box.height / 20 + 3 + row * (m_line + 1);
            for (const double left : {x + 3, x - width - 3}) {
                if (write({mark.label}, {left, top, width, m_line}, inkOf(mark))) {
                    return;
                }
            }
        }
    }

    void point(const Pointer& pointer, Colour ink) {
        const double x = m_frame.xOf(pointer.x);
        const double y = m_frame.yOf(pointer.y);
        const double reach = 0.45 * m_line;
        const double thickness = m_sheet.lineWidth() + 1;
        double top = y - reach;
        if (pointer.fallsFrom) {
            top = m_frame.yOf(*pointer.fallsFrom);
            for (const Box& stroke : {Box{x, top, 0, y - top}, Box{x, y, -reach, -reach}, Box{x, y, reach, -reach}}) {
                m_shapes.push_back({.kind = Shape::Kind::Line, .box = stroke, .colour = ink, .thickness = thickness});
            }
        } else {
            const Box ring{x - reach, top, 2 * reach, 2 * reach};
            m_shapes.push_back(
                {.kind = Shape::Kind::Ring, .box = ring, .colour = m_sheet.inks.ground, .thickness = thickness + 3});
            m_shapes.push_back({.kind = Shape::Kind::Ring, .box = ring, .colour = ink, .thickness = thickness});
        }
        m_taken.push_back({x - reach, top, 2 * reach, y + reach - top});
        writeBeside(pointer.label, m_taken.back(), ink);
    }

    /// The label stands on the line, at the first place from the left that is free.
    void labelLine(const Trace& trace, const std::string& label) {
        const std::string text = m_sheet.text.elided(label, m_frame.box.width - 2 * m_line);
        for (int step = 0; step * m_line < m_frame.box.width; ++step) {
            const double left = m_frame.box.left + 4 + step * m_line;
            const std::size_t index = std::min(m_sheet.chart.indexAt(m_frame.placeAt(left)), trace.values.size() - 1);
            const double y = std::max(m_frame.yOf(trace.values[index]), m_frame.box.top);
            if (trace.offScale && trace.values[index] <= m_frame.y.second) {
                continue;
            }
            for (const double top : {y - m_line - 2, y + 3}) {
                const double width = widthOf(text);
                if (write({text}, {std::min(left, m_frame.box.right() - width), top, width, m_line},
                          m_sheet.inks.text)) {
                    return;
                }
            }
        }
    }

    void labelBands() {
        constexpr std::size_t columns = 120;
        const auto buckets = Buckets::covering(m_frame.x.first, m_frame.x.second, m_sheet.chart.cycles, columns);
        Series floor;
        for (const Trace& trace : m_frame.panel->traces) {
            if (trace.isStacked()) {
                Series ceiling = buckets.means(trace.values);
                floor.resize(ceiling.size());
                std::ranges::transform(ceiling, floor, ceiling.begin(), std::plus());
                labelBand(trace, buckets, floor, ceiling);
                floor = std::move(ceiling);
            }
        }
    }

private:
    Colour inkOf(const Mark& mark) const {
        const Inks& inks = m_sheet.inks;
        return mark.kind == Mark::Kind::Harm       ? inks.harm
               : mark.kind == Mark::Kind::Evidence ? inks.warning
               : mark.kind == Mark::Kind::Today    ? inks.muted
                                                   : inks.text;
    }

    double widthOf(const std::string& text) const { return m_sheet.text.widthOf(text) + m_line / 2; }

    bool isFree(const Box& box) const {
        return m_frame.box.contains(box) &&
               std::ranges::none_of(m_taken, [&](const Box& other) { return other.intersects(box); });
    }

    bool write(const std::vector<std::string>& lines, const Box& box, Colour ink) {
        if (!isFree(box)) {
            return false;
        }
        writeAnyway(lines, box, ink);
        return true;
    }

    void writeAnyway(const std::vector<std::string>& lines, Box box, Colour ink) {
        m_shapes.push_back({.box = m_taken.emplace_back(box), .colour = m_sheet.inks.ground, .opacity = 0.88});
        for (const std::string& line : lines) {
            m_shapes.push_back({Shape::Kind::LeftText, {box.left + m_line / 4, box.top, box.width, m_line}, ink, line});
            box.top += m_line;
        }
    }

    /// What a pointer says is the point of the picture, so it is written even where there is no room.
    void writeBeside(const std::string& text, Box point, Colour ink) {
        const Box& frame = m_frame.box;
        const double toLeft = point.left - frame.left;
        const double toRight = frame.right() - point.right();
        const bool goesRight = toRight >= std::min(toLeft, 0.4 * frame.width);
        // A long line would cover much of the picture, and many short ones would not fit a low panel.
        const double widest =
            frame.height > 9 * m_line ? std::clamp(0.4 * frame.width, 13 * m_line, 32 * m_line) : 32 * m_line;
        const auto lines = m_sheet.text.wrapped(text, std::min((goesRight ? toRight : toLeft) - m_line, widest));
        Box box{0, 0, 0, m_line * static_cast<double>(lines.size())};
        for (const std::string& line : lines) {
            box.width = std::max(box.width, widthOf(line));
        }
        box.left = goesRight ? point.right() + 2 : point.left - box.width - 2;
        const double clearOfTheLine = point.bottom() - 0.7 * m_line - box.height;
        box.top = std::max(frame.top + 1, std::min(point.middle() - box.height / 2, clearOfTheLine));
        writeAnyway(lines, box, ink);
    }

    /// It goes where the band is thickest and, among equal places, nearest to the middle.
    void labelBand(const Trace& trace, const Buckets& buckets, const Series& floor, const Series& ceiling) {
        const double width = widthOf(trace.label);
        const double column = m_frame.xOf(buckets.placeOf(1)) - m_frame.xOf(buckets.placeOf(0));
        const auto span = static_cast<std::size_t>(std::ceil(width / column));
        std::optional<Box> best;
        double bestScore = 0;
        for (std::size_t first = 0; first + span <= ceiling.size(); ++first) {
            const double top = m_frame.yOf(*std::min_element(&ceiling[first], &ceiling[first] + span));
            const double bottom = m_frame.yOf(*std::max_element(&floor[first], &floor[first] + span));
            const double middle = m_frame.xOf(buckets.placeOf(first)) + column * static_cast<double>(span) / 2;
            const Box box{middle - width / 2, (top + bottom - m_line) / 2, width, m_line};
            const double offCentre = std::abs((middle - m_frame.box.left) / m_frame.box.width - 0.45);
            const bool isCrossed =
                std::ranges::any_of(m_markLines, [&](const Box& line) { return line.intersects(box); });
            const double score = std::min(bottom - top, 1.5 * m_line) * (1 - offCentre / 4) * (isCrossed ? 0.5 : 1);
            if (bottom - top >= 0.85 * m_line && score > bestScore && isFree(box)) {
                best = box;
                bestScore = score;
            }
        }
        if (best) {
            m_shapes.push_back(
                {Shape::Kind::CentredText, m_taken.emplace_back(*best), inkOn(m_sheet.colourOf(trace)), trace.label});
        }
    }

    Drawing& m_shapes;
    const Sheet& m_sheet;
    const Frame& m_frame;
    double m_line;
    std::vector<Box> m_taken;
    std::vector<Box> m_markLines;
};

/// Returns the height of a group's line, or of the middle of its band.
std::optional<double> heightOfGroup(const Panel& panel, const std::string& group, std::size_t index) {
    double stack = 0;
    for (const Trace& trace : panel.traces) {
        const double value = index < trace.values.size() ? trace.values[index] : 0;
        if (!group.empty() && trace.group == group && !panel.isHeatMap()) {
            return trace.isStacked() ? stack + value / 2 : value;
        }
        stack += trace.isStacked() ? value : 0;
    }
    return {};
}

} // namespace

void addPanelLabels(Drawing& shapes, const Sheet& sheet, const Frame& frame) {
    const Panel& panel = *frame.panel;
    if (panel.isHeatMap()) {
        return;
    }
    Labeller labeller(shapes, sheet, frame);
    std::vector<Mark> marks = panel.marks;
    const bool isFirst =
        std::ranges::find_if(sheet.frames, [](const Frame& each) { return each.box.height > 0; })->panel == &panel;
    for (Mark mark : sheet.chart.marks) {
        mark.label = isFirst ? mark.label : "";
        marks.push_back(std::move(mark));
    }
    std::erase_if(marks, [&](const Mark& mark) { return !isInView(frame, mark.from, mark.to); });
    std::ranges::stable_partition(marks, [](const Mark& mark) { return mark.kind == Mark::Kind::Today; });
    for (const Mark& mark : marks) {
        labeller.drawMark(mark);
    }
    for (const Pointer& pointer : panel.pointers) {
        if (isInView(frame, pointer.x, pointer.x)) {
            labeller.point(pointer, sheet.inks.harm);
        }
    }
    for (const Trace& trace : std::span(panel.traces).first(sheet.chart.isCompact ? 0 : panel.traces.size())) {
        if (trace.style == Trace::Style::Level && !trace.values.empty()) {
            labeller.labelLine(trace, trace.label);
        } else if (trace.offScale && !trace.values.empty()) {
            labeller.labelLine(trace, "▲ " + trace.label + " is off the scale, at up to " +
                                          prose::rounded(std::ranges::max(trace.values), 0));
        }
    }
    std::ranges::stable_partition(marks, [](const Mark& mark) { return mark.kind != Mark::Kind::Today; });
    for (const Mark& mark : marks) {
        if (!mark.label.empty() && !sheet.chart.isCompact) {
            labeller.labelMark(mark);
        }
    }
    if (sheet.chart.cycles > 0) {
        labeller.labelBands();
    }
}

Drawing calloutOf(const Sheet& sheet, std::size_t index) {
    const Chart& chart = sheet.chart;
    if (!chart.callout || sheet.frames.empty()) {
        return {};
    }
    index = chart.indexAt(chart.callout->x.value_or(chart.placeOf(index)));
    const Frame* frame = &sheet.frames.front();
    Pointer pointer{chart.callout->label, chart.middleOf(index), std::lerp(frame->y.first, frame->y.second, 0.9)};
    for (const Frame& each : sheet.frames) {
        if (const auto height = heightOfGroup(*each.panel, chart.callout->group, index)) {
            frame = &each;
            pointer.y = *height;
        }
    }
    Drawing shapes;
    if (frame->box.height > 0 && isInView(*frame, pointer.x, pointer.x)) {
        Labeller(shapes, sheet, *frame).point(pointer, sheet.inks.text);
    }
    return shapes;
}

Drawing cursorOf(const Sheet& sheet, std::size_t index) {
    const double place = sheet.chart.middleOf(index);
    // Today has a line of its own, and a cursor on it would hide a cliff that is near.
    const bool isToday = std::ranges::any_of(sheet.chart.marks, [&](const Mark& mark) {
        return mark.kind == Mark::Kind::Today && sheet.chart.indexAt(mark.from) == index;
    });
    Drawing shapes;
    for (const Frame& frame : sheet.frames) {
        if (!isToday && isInView(frame, place, place)) {
            const double x = std::round(frame.xOf(place));
            // The rim keeps it visible on a band of any colour.
            shapes.push_back(
                {.box = {x - 1, frame.box.top, 3, frame.box.height}, .colour = sheet.inks.ground, .opacity = 0.6});
            shapes.push_back({.box = {x, frame.box.top, 1, frame.box.height}, .colour = sheet.inks.text});
        }
    }
    return shapes;
}

} // namespace quotalab
