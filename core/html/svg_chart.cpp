#include "core/html/svg_chart.h"

#include "core/base/text.h"
#include "core/charts/drawing/end_labels.h"
#include "core/charts/drawing/outlines.h"
#include "core/html/html.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace quotalab::html {
namespace {

constexpr double pictureWidth = 880;
constexpr double fontSize = 13;

/// The reader's font is not known, so this errs on the wide side.
double estimatedWidth(const std::string& words) {
    double ems = 0;
    for (const char byte : words) {
        const bool continuesALetter = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
        const bool isNarrow = std::string_view(" .,:;'()fijlrt").find(byte) != std::string_view::npos;
        const bool isWide =
            (byte >= 'A' && byte <= 'Z') || std::string_view("mw%+").find(byte) != std::string_view::npos;
        ems += continuesALetter ? 0 : isNarrow ? 0.37 : isWide ? 0.88 : 0.62;
    }
    return ems * fontSize;
}

std::string coordinate(double value) {
    return numberText(std::round(value * 10) / 10 + 0.0);
}

std::string attribute(const std::string& name, const std::string& value) {
    return " " + name + "=\"" + value + "\"";
}

std::string attribute(const std::string& name, double value) {
    return attribute(name, coordinate(value));
}

std::string stroke(Colour colour, double width, const std::string& dashes = "") {
    return R"(fill="none")" + attribute("stroke", colour.hex()) + attribute("stroke-width", width) +
           (dashes.empty() ? "" : attribute("stroke-dasharray", dashes));
}

std::string markupOf(const Shape& shape) {
    const Box& box = shape.box;
    const std::string fill = attribute("fill", shape.colour.hex()).substr(1);
    const auto words = [&](double x, const std::string& anchor) {
        return text("text", shape.text,
                    fill + attribute("x", x) + attribute("y", box.middle() + 0.35 * fontSize) +
                        attribute("text-anchor", anchor));
    };
    switch (shape.kind) {
    case Shape::Kind::Fill:
        return element("rect", "",
                       fill + attribute("x", box.left) + attribute("y", box.top) + attribute("width", box.width) +
                           attribute("height", box.height) +
                           (shape.opacity < 1 ? attribute("opacity", numberText(shape.opacity)) : ""));
    case Shape::Kind::Line:
    case Shape::Kind::DashedLine:
        return element("line", "",
                       stroke(shape.colour, shape.thickness, shape.kind == Shape::Kind::Line ? "" : "4 3") +
                           attribute("x1", box.left) + attribute("y1", box.top) + attribute("x2", box.right()) +
                           attribute("y2", box.bottom()));
    case Shape::Kind::Ring:
        return element("circle", "",
                       stroke(shape.colour, shape.thickness) + attribute("cx", box.left + box.width / 2) +
                           attribute("cy", box.middle()) + attribute("r", box.width / 2));
    case Shape::Kind::LeftText:
        return words(box.left, "start");
    case Shape::Kind::CentredText:
        return words(box.left + box.width / 2, "middle");
    case Shape::Kind::RightText:
        return words(box.right(), "end");
    }
    return "";
}

std::string markupOf(const Drawing& shapes) {
    std::string markup;
    for (const Shape& shape : shapes) {
        markup += markupOf(shape);
    }
    return markup;
}

/// Returns the corners in pixels, from the left. Over cycles, each step has two.
std::vector<std::string> cornersOf(const Outline& outline, const Sheet& sheet, const Frame& frame) {
    std::vector<std::string> corners;
    const auto add = [&](double x, double y) {
        corners.push_back(coordinate(frame.xOf(x)) + "," + coordinate(frame.yOf(y)) + " ");
    };
    for (std::size_t index = 0; index < outline.size(); ++index) {
        if (sheet.chart.cycles > 0 && index > 0 && outline[index - 1].y != outline[index].y) {
            add(outline[index].x, outline[index - 1].y);
        }
        add(outline[index].x, outline[index].y);
    }
    return corners;
}

/// Goes to the right along the first, and back along the second.
std::string pointsAttribute(const std::vector<std::string>& upper, const std::vector<std::string>& lower = {}) {
    std::string points;
    for (const std::string& corner : upper) {
        points += corner;
    }
    for (const auto& corner : std::views::reverse(lower)) {
        points += corner;
    }
    return attribute("points", points);
}

std::string dashesOf(Trace::Style style) {
    return style == Trace::Style::Dashed   ? "8 5"
           : style == Trace::Style::Dotted ? "2 4"
           : style == Trace::Style::Level  ? "14 5"
                                           : "";
}

std::string tracesOf(const Sheet& sheet, const Frame& frame) {
    const std::vector<Outline> outlines = outlinesOf(sheet, frame);
    const auto corners = [&](const Outline& outline) { return cornersOf(outline, sheet, frame); };
    std::vector<std::string> below = corners({{frame.x.first, 0}, {frame.x.second, 0}});
    std::string bands;
    std::string lines;
    for (std::size_t index = 0; index < outlines.size(); ++index) {
        const Trace& trace = frame.panel->traces[index];
        const std::string title = text("title", trace.label);
        const std::string fill = attribute("fill", sheet.colourOf(trace).hex());
        std::vector<std::string> own = corners(outlines[index]);
        if (!trace.most.empty()) {
            bands += element("polygon", title,
                             R"(class="range" opacity="0.25")" + fill +
                                 pointsAttribute(corners(outlineOf(sheet, frame, trace.most)),
                                                 corners(outlineOf(sheet, frame, trace.least))));
        }
        if (trace.isStacked()) {
            bands += element("polygon", title, R"(class="band")" + fill + pointsAttribute(own, below));
            below = std::move(own);
        } else {
            lines +=
                element("polyline", title,
                        stroke(sheet.colourOf(trace), sheet.lineWidth(), dashesOf(trace.style)) + pointsAttribute(own));
        }
    }
    // An inner svg element clips what leaves the frame, and needs no id that must be unique in the page.
    const Box& box = frame.box;
    const std::string viewBox =
        coordinate(box.left) + " " + coordinate(box.top) + " " + coordinate(box.width) + " " + coordinate(box.height);
    return outlines.empty()
               ? ""
               : element("svg", bands + lines,
                         attribute("viewBox", viewBox).substr(1) + attribute("x", box.left) + attribute("y", box.top) +
                             attribute("width", box.width) + attribute("height", box.height));
}

double heightOf(const Chart& chart, double line) {
    double lines = 3;
    for (const Panel& panel : chart.panels) {
        const auto traces = static_cast<double>(panel.traces.size());
        lines += 1.7 + (panel.isHeatMap() ? 1.35 * traces
                        : traces > 0      ? std::max(13 * panel.stretch, std::min(traces, 20.0))
                                          : 0);
    }
    return std::round(lines * line);
}

} // namespace

std::string figureOf(const Chart& chart) {
    const TextMetrics metrics{1.3 * fontSize, estimatedWidth};
    const Sheet sheet(chart, {pictureWidth, heightOf(chart, metrics.line), metrics}, chart.extent());
    std::string picture = markupOf(gridOf(sheet));
    std::string titles;
    for (const Frame& frame : sheet.frames) {
        picture += tracesOf(sheet, frame);
        titles += (titles.empty() ? "" : ". ") + frame.panel->title;
    }
    picture += markupOf(annotationsOf(sheet)) + markupOf(shapesOf(endLabelsOf(sheet), sheet, {}));
    return element("figure",
                   element("svg", picture,
                           R"(role="img" font-family="Helvetica,Arial,sans-serif")" + attribute("font-size", fontSize) +
                               attribute("viewBox", "0 0 " + coordinate(sheet.width) + " " + coordinate(sheet.height)) +
                               attribute("aria-label", escaped(titles)))) +
           "\n";
}

} // namespace quotalab::html
