#include "ui/chart/legend.h"

#include "ui/common/theme.h"
#include "ui/common/wording.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace quotalab {
namespace {

QColor colourOf(const Trace& trace, const QPalette& palette) {
    const QColor ink = palette.color(QPalette::Text);
    QColor colour = trace.colour.isValid() ? trace.colour : ink;
    // A thin line is lost against a ground that is about as light.
    const bool isLine = !trace.isStacked() && trace.style != Trace::Style::Heat;
    if (isLine && std::abs(qGray(colour.rgb()) - qGray(palette.color(QPalette::Base).rgb())) < 70) {
        colour = blend(colour, ink, 0.3F);
    }
    return trace.faded ? blend(colour, palette.color(QPalette::Base), trace.isStacked() ? 0.55F : 0.35F) : colour;
}

} // namespace

QBrush brushOf(const Trace& trace, const QPalette& palette) {
    if (trace.style == Trace::Style::Hatched) {
        return trace.colour.isValid() ? QBrush(trace.colour, Qt::Dense5Pattern)
                                      : QBrush(mutedColour(palette), Qt::BDiagPattern);
    }
    return trace.isStacked() || trace.style == Trace::Style::Heat ? QBrush(colourOf(trace, palette)) : QBrush();
}

QPen penOf(const Trace& trace, const QPalette& palette, double width) {
    const Qt::PenStyle style = trace.style == Trace::Style::Line     ? Qt::SolidLine
                               : trace.style == Trace::Style::Dashed ? Qt::DashLine
                               : trace.style == Trace::Style::Dotted ? Qt::DotLine
                               : trace.style == Trace::Style::Level  ? Qt::DashDotLine
                                                                     : Qt::NoPen;
    return {colourOf(trace, palette), width, style, Qt::FlatCap};
}

Legend::Legend(QCustomPlot* plot, const Panel& panel, const QCPAxisRect& beside)
    : QCPLayoutElement(plot), m_panel(panel), m_beside(beside) {
    std::vector<std::tuple<bool, bool, double, const Trace*>> ranked;
    int emptyBands = 0;
    for (const Trace& trace : panel.traces) {
        if (trace.style == Trace::Style::Level) {
            continue;
        }
        const double size = std::accumulate(trace.values.begin(), trace.values.end(), 0.0,
                                            [](double sum, double value) { return sum + std::abs(value); });
        // A band of nothing cannot be seen, so only its entry tells of it. A few such entries tell enough.
        const bool isEmptyBand = trace.style == Trace::Style::Band && size == 0;
        ranked.emplace_back(!trace.faded, isEmptyBand && ++emptyBands <= 3, size, &trace);
    }
    std::ranges::sort(ranked, std::greater());
    for (const auto& rank : ranked) {
        m_byImportance.push_back(std::get<const Trace*>(rank));
    }
}

int Legend::widthFor(const Panel& panel, const QFontMetrics& metrics) {
    int widest = 0;
    double largest = 10'000;
    for (const Trace& trace : panel.traces) {
        widest = std::max(widest, trace.style == Trace::Style::Level ? 0 : metrics.horizontalAdvance(trace.label));
        largest = std::max(largest, trace.values.empty() ? 0 : std::abs(trace.values.back()));
    }
    return widest + metrics.horizontalAdvance(" " + figureText(-largest) + " ") + 2 * metrics.height();
}

std::vector<Legend::Entry> Legend::heatMapEntries() const {
    const int line = mParentPlot->fontMetrics().height();
    const double rowHeight = m_beside.height() / static_cast<double>(m_panel.traces.size());
    std::vector<Entry> placed;
    for (const Trace* trace : m_byImportance) {
        const double middle = m_beside.top() + (static_cast<double>(trace - m_panel.traces.data()) + 0.5) * rowHeight;
        const QRect rect(mOuterRect.left(), static_cast<int>(middle) - line / 2, mOuterRect.width(), line);
        if (std::ranges::none_of(placed,
                                 [&](const Entry& other) { return std::abs(other.rect.y() - rect.y()) < line - 3; })) {
            placed.push_back({trace, rect});
        }
    }
    return placed;
}

std::vector<Legend::Entry> Legend::entries() const {
    if (m_panel.isHeatMap()) {
        return heatMapEntries();
    }
    const int line = mParentPlot->fontMetrics().height();
    const auto room = static_cast<std::size_t>(std::max(2, (mOuterRect.height() - 4) / line));
    std::vector<const Trace*> shown = m_byImportance;
    shown.resize(shown.size() > room ? room - 1 : shown.size());
    // Lines first, then the bands as they are stacked.
    std::ranges::sort(shown, [](const Trace* a, const Trace* b) {
        return a->isStacked() != b->isStacked() ? b->isStacked() : a->isStacked() ? a > b : a < b;
    });
    if (shown.size() < m_byImportance.size()) {
        shown.push_back(nullptr);
    }
    const bool fitsBeside = std::ssize(shown) * line <= mOuterRect.bottom() - m_beside.top();
    QRect rect(mOuterRect.left(), fitsBeside ? m_beside.top() : mOuterRect.top() + 4, mOuterRect.width(), line);
    std::vector<Entry> placed;
    for (const Trace* trace : shown) {
        placed.push_back({trace, rect});
        rect.translate(0, line);
    }
    return placed;
}

const Trace* Legend::traceAt(const QPoint& position) const {
    const std::vector<Entry> all = entries();
    const auto found = std::ranges::find_if(all, [&](const Entry& entry) { return entry.rect.contains(position); });
    return found == all.end() ? nullptr : found->trace;
}

void Legend::drawEntry(QCPPainter& painter, const Trace& trace, QRect rect) const {
    const QPalette& palette = mParentPlot->palette();
    const QFontMetrics metrics = mParentPlot->fontMetrics();
    const QRect swatch(rect.left(), rect.top() + 2, rect.height(), rect.height() - 4);
    painter.fillRect(swatch, brushOf(trace, palette));
    painter.setPen(penOf(trace, palette, 2));
    painter.drawLine(QLineF(swatch.left(), swatch.center().y() + 1, swatch.right() + 1, swatch.center().y() + 1));

    const QString value = m_index && *m_index < trace.values.size() ? figureText(trace.values[*m_index]) : QString();
    rect.adjust(rect.height() + 4, 0, -6, 0);
    painter.setPen(trace.faded ? mutedColour(palette) : palette.color(QPalette::Text));
    painter.drawText(rect, Qt::AlignRight | Qt::AlignVCenter, value);
    painter.drawText(
        rect, Qt::AlignVCenter,
        metrics.elidedText(trace.label, Qt::ElideLeft, rect.width() - metrics.horizontalAdvance(value) - 4));
}

void Legend::draw(QCPPainter* painter) {
    if (mOuterRect.width() < 20) {
        return;
    }
    painter->setFont(mParentPlot->font());
    const std::vector<Entry> all = entries();
    for (const auto& [trace, rect] : all) {
        if (trace) {
            drawEntry(*painter, *trace, rect);
        } else {
            painter->setPen(mutedColour(mParentPlot->palette()));
            painter->drawText(rect, Qt::AlignVCenter, tr("and %1 more").arg(m_byImportance.size() + 1 - all.size()));
        }
    }
}

} // namespace quotalab
