#include "core/html/svg_chart.h"

#include "core/analysis/series.h"
#include "core/base/text.h"
#include "core/html/html.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <cmath>

namespace quotalab::html {
namespace {

// The plot's edges within the picture.
constexpr double plotLeft = 76;
constexpr double plotRight = 880;
constexpr double plotTop = 22;
constexpr double plotBottom = 236;
constexpr std::size_t mostSteps = 400;

std::string coordinate(double value) {
    return numberText(std::round(value * 10) / 10);
}

std::string attribute(const std::string& name, double value) {
    return " " + name + "=\"" + coordinate(value) + "\"";
}

/// From figures to places in the picture.
struct Scale {
    double least = 0;
    double most = 1;
    double start = 0;
    double end = 1;

    double operator()(double value) const {
        return start + (end - start) * (std::clamp(value, least, most) - least) / (most - least);
    }

    /// Multiples of 1, 2 or 5 times a power of ten, at least `finest` apart.
    Series ticks(double count, double finest) const {
        const double rough = std::max(finest, (most - least) / count);
        const double power = std::pow(10, std::floor(std::log10(rough)));
        const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
        Series values;
        for (auto multiple = std::llround(std::ceil(least / step)); static_cast<double>(multiple) * step <= most;
             ++multiple) {
            values.push_back(static_cast<double>(multiple) * step);
        }
        return values;
    }
};

/// Afterwards `x` has one more entry than the curves: the end of the last step.
void averageSteps(SvgChart& chart) {
    const std::size_t count = chart.x.size();
    const std::size_t width = (count + mostSteps - 1) / mostSteps;
    for (Curve& curve : chart.curves) {
        for (Series* series : {&curve.values, &curve.least, &curve.most}) {
            Series means;
            for (std::size_t first = 0; first < series->size(); first += width) {
                means.push_back(meanOver(*series, {first, std::min(count, first + width) - 1}));
            }
            *series = std::move(means);
        }
    }
    Series edges;
    for (std::size_t first = 0; first < count; first += width) {
        edges.push_back(chart.x[first]);
    }
    edges.push_back(chart.x.back() + 1);
    chart.x = std::move(edges);
}

void stack(SvgChart& chart) {
    const Series* below = nullptr;
    for (Curve& curve : chart.curves) {
        if (curve.stacked && below != nullptr) {
            std::ranges::transform(curve.values, *below, curve.values.begin(), std::plus());
        }
        below = curve.stacked ? &curve.values : below;
    }
}

class Painter {
public:
    explicit Painter(const SvgChart& chart)
        : m_chart(chart), m_x{chart.x.front(), std::max(chart.x.back(), chart.x.front() + 1), plotLeft, plotRight},
          m_y{0, 0, plotBottom, plotTop} {
        for (const Curve& curve : chart.curves) {
            m_y.least = std::min(m_y.least, std::ranges::min(curve.values));
            m_y.most = std::max(m_y.most, std::ranges::max(curve.most.empty() ? curve.values : curve.most));
        }
        const double margin = std::max(0.05, (m_y.most - m_y.least) * 0.05);
        m_y.most += margin;
        m_y.least -= m_y.least < 0 ? margin : 0;
    }

    std::string axes() const {
        std::string svg;
        for (const double tick : m_y.ticks(6, 0.01)) {
            svg += line(plotLeft, m_y(tick), plotRight, m_y(tick), tick == 0 ? "zero" : "grid") +
                   label(plotLeft - 6, m_y(tick) + 4, prose::figure(tick), "end");
        }
        for (const double tick : m_x.ticks(9, 1)) {
            svg += line(m_x(tick), plotBottom, m_x(tick), plotBottom + 4, "zero") +
                   label(m_x(tick), plotBottom + 17, prose::figure(tick), "middle");
        }
        return svg + label((plotLeft + plotRight) / 2, plotBottom + 34, m_chart.xLabel, "middle") +
               text("text", m_chart.yLabel,
                    R"svg(transform="rotate(-90)" text-anchor="middle" y="13")svg" +
                        attribute("x", -(plotTop + plotBottom) / 2));
    }

    /// Each band is filled from the axis up, the highest first, so that the lower ones cover it.
    std::string curves() const {
        std::string bands;
        std::string lines;
        std::string dashedLines;
        for (const Curve& curve : m_chart.curves) {
            const std::string title = text("title", curve.label);
            if (!curve.most.empty()) {
                const std::string outline = pointsOf(curve.most) + pointsOf(curve.least, Direction::Leftward);
                bands += element("polygon", title,
                                 R"(class="range" fill=")" + curve.colour + "\" points=\"" + outline + "\"");
            }
            if (curve.stacked) {
                const std::string outline = point(m_x.least, 0) + pointsOf(curve.values) + point(m_x.most, 0);
                bands.insert(0, element("polygon", title, "fill=\"" + curve.colour + "\" points=\"" + outline + "\""));
            } else {
                (curve.dashed ? dashedLines : lines) +=
                    element("polyline", title,
                            "stroke=\"" + curve.colour + "\" points=\"" + pointsOf(curve.values) + "\"" +
                                (curve.dashed ? R"( stroke-dasharray="6 5")" : ""));
            }
        }
        return bands + lines + dashedLines;
    }

    std::string highlights() const {
        std::string svg;
        std::vector<std::pair<double, double>> written;
        for (const Highlight& each : m_chart.highlights) {
            const double left = m_x(each.from);
            svg += each.from == each.to ? line(left, plotTop, left, plotBottom, "mark")
                                        : element("rect", text("title", each.label),
                                                  R"(class="shade")" + attribute("x", left) + attribute("y", plotTop) +
                                                      attribute("width", m_x(each.to) - left) +
                                                      attribute("height", plotBottom - plotTop));
            // A label goes to the right of its place or else to the left, and is left out rather than overwrite
            // another.
            const double width = 6.5 * static_cast<double>(each.label.size());
            for (const double start : {left + 7, left - width - 7}) {
                const auto overlaps = [&](const auto& other) {
                    return start < other.second && other.first < start + width;
                };
                if (start >= 0 && start + width <= plotRight + 20 && std::ranges::none_of(written, overlaps)) {
                    written.emplace_back(start, start + width);
                    svg += label(start > left ? start : start + width, plotTop - 6, each.label,
                                 start > left ? "start" : "end");
                    break;
                }
            }
        }
        return svg;
    }

private:
    static std::string line(double fromX, double fromY, double toX, double toY, const std::string& style) {
        return element("line", "",
                       "class=\"" + style + "\"" + attribute("x1", fromX) + attribute("y1", fromY) +
                           attribute("x2", toX) + attribute("y2", toY));
    }
    static std::string label(double x, double y, const std::string& words, const std::string& anchor) {
        return text("text", words, "text-anchor=\"" + anchor + "\"" + attribute("x", x) + attribute("y", y));
    }

    std::string point(double x, double y) const { return coordinate(m_x(x)) + "," + coordinate(m_y(y)) + " "; }

    enum class Direction { Rightward, Leftward };

    std::string pointsOf(const Series& values, Direction direction = Direction::Rightward) const {
        std::vector<std::string> points;
        for (std::size_t index = 0; index < values.size(); ++index) {
            points.push_back(point(m_chart.x[index], values[index]));
            if (m_chart.steps) {
                points.push_back(point(m_chart.x[index + 1], values[index]));
            }
        }
        if (direction == Direction::Leftward) {
            std::ranges::reverse(points);
        }
        std::string joined;
        for (const std::string& each : points) {
            joined += each;
        }
        return joined;
    }

    const SvgChart& m_chart;
    Scale m_x;
    Scale m_y;
};

std::string legendOf(const SvgChart& chart) {
    std::string items;
    for (const Curve& curve : chart.curves) {
        const std::string stroke = curve.stacked ? "10px solid " : curve.dashed ? "2px dashed " : "2px solid ";
        items += element("span",
                         element("i", "", "style=\"border-top:" + stroke + curve.colour + "\"") + escaped(curve.label));
    }
    return element("div", items, R"(class="legend")");
}

} // namespace

std::string figureOf(SvgChart chart) {
    if (chart.steps) {
        averageSteps(chart);
    }
    stack(chart);
    const Painter painter(chart);
    const std::string svg = element("svg", painter.axes() + painter.curves() + painter.highlights(),
                                    R"(viewBox="0 0 900 276" role="img" aria-label=")" + escaped(chart.title) + "\"");
    return element("figure", text("figcaption", chart.title) + svg + legendOf(chart)) + "\n";
}

} // namespace quotalab::html
