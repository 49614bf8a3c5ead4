#include "ui/chart/annotations.h"

#include "ui/common/theme.h"

#include <QPainter>
#include <qcustomplot.h>

#include <algorithm>

namespace quotalab {
namespace {

QColor colourOf(Mark::Kind kind, const QPalette& palette) {
    return kind == Mark::Kind::Event  ? palette.color(QPalette::Text)
           : kind == Mark::Kind::Harm ? errorColour(palette)
                                      : warningColour(palette);
}

/// Where it lies in the rectangle, cut to what is in view. Nothing if none of it is.
std::optional<QRectF> areaOf(double from, double to, const QCPAxisRect& rect) {
    const QCPAxis* axis = rect.axis(QCPAxis::atBottom);
    if (to < axis->range().lower || from > axis->range().upper) {
        return {};
    }
    return QRectF(QPointF(axis->coordToPixel(std::max(from, axis->range().lower)), rect.top()),
                  QPointF(axis->coordToPixel(std::min(to, axis->range().upper)), rect.bottom()));
}

void paintMark(QPainter& painter, const Mark& mark, const QRectF& area, QColor colour) {
    if (mark.from == mark.to) {
        painter.setPen(QPen(colour, 1, Qt::DashLine));
        painter.drawLine(area.topLeft(), area.bottomLeft());
        return;
    }
    painter.fillRect(QRectF(area.left(), area.top() - 1, std::max(area.width(), 2.0), 3), colour);
    if (mark.kind == Mark::Kind::Evidence) {
        // A tint would muddy the colours that it points at.
        painter.fillRect(QRectF(area.left(), area.top(), 2, 8), colour);
        painter.fillRect(QRectF(area.right() - 2, area.top(), 2, 8), colour);
        return;
    }
    colour.setAlpha(28);
    painter.fillRect(area, colour);
}

/// In the highest place beside the mark that no label has taken. If there is none, it is left out.
void paintLabel(QPainter& painter, const QString& text, double x, const QRect& bounds, const QBrush& ground,
                std::vector<QRectF>& taken) {
    const QFontMetrics metrics = painter.fontMetrics();
    QRectF box(x + 2, bounds.top() + 3, metrics.horizontalAdvance(text) + 6, metrics.height());
    if (box.right() > bounds.right()) {
        box.moveRight(std::max(x - 2, bounds.left() + box.width()));
    }
    for (; box.bottom() < bounds.center().y() + box.height(); box.translate(0, box.height() + 1)) {
        if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
            painter.fillRect(taken.emplace_back(box), ground);
            painter.drawText(box, Qt::AlignCenter, text);
            return;
        }
    }
}

/// Each label hangs below its line or else stands on it, at the first place that no other has taken.
void paintLevelLabels(QPainter& painter, const Chart& chart, const Panel& panel, const QCPAxisRect& rect,
                      const QBrush& ground, std::vector<QRectF>& taken) {
    const QFontMetrics metrics = painter.fontMetrics();
    for (const Trace& trace : panel.traces) {
        if (trace.style != Trace::Style::Level || trace.values.empty()) {
            continue;
        }
        const QString text = metrics.elidedText(trace.label, Qt::ElideMiddle, rect.width() - 16);
        const auto boxAt = [&](double left, bool isAbove) {
            const std::size_t index = chart.indexAt(rect.axis(QCPAxis::atBottom)->pixelToCoord(left));
            const double y =
                rect.axis(QCPAxis::atLeft)->coordToPixel(trace.values[std::min(index, trace.values.size() - 1)]);
            return QRectF(left, isAbove ? y - metrics.height() - 2 : y + 3, metrics.horizontalAdvance(text) + 6,
                          metrics.height());
        };
        const auto isFree = [&](const QRectF& box) {
            return QRectF(rect.rect()).contains(box) &&
                   std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); });
        };
        for (int step = 4; step < rect.width(); step += metrics.height()) {
            // Lines over the pool's size fan out, so they have most room on the right.
            const int left = chart.cycles > 0 ? rect.left() + step : rect.right() - step;
            if (const QRectF box = boxAt(left, !isFree(boxAt(left, false))); isFree(box)) {
                painter.fillRect(taken.emplace_back(box), ground);
                painter.drawText(box, Qt::AlignCenter, text);
                break;
            }
        }
    }
}

} // namespace

void paintAnnotations(QPainter& painter, const Chart& chart, const QList<QCPAxisRect*>& rects,
                      const QPalette& palette) {
    const QFontMetrics metrics = painter.fontMetrics();
    auto panel = chart.panels.begin();
    for (const QCPAxisRect* rect : rects) {
        painter.setPen(palette.color(QPalette::Text));
        painter.drawText(rect->left(), rect->top() - metrics.descent() - 2,
                         metrics.elidedText(panel++->title, Qt::ElideRight, rect->width()));
        for (const Mark& mark : chart.marks) {
            if (const auto area = areaOf(mark.from, mark.to, *rect)) {
                paintMark(painter, mark, *area, colourOf(mark.kind, palette));
            }
        }
    }
    const QCPAxisRect& top = *rects.front();
    painter.setPen(warningColour(palette));
    painter.drawText(top.left(), metrics.ascent() + 2, chart.notice);
    QColor ground = palette.color(QPalette::Base);
    ground.setAlpha(220);
    std::vector<QRectF> taken;
    for (const Mark& mark : chart.marks) {
        if (const auto area = areaOf(mark.from, mark.to, top); area && !mark.label.isEmpty()) {
            painter.setPen(colourOf(mark.kind, palette));
            paintLabel(painter, mark.label, area->left(), top.rect(), ground, taken);
        }
    }
    painter.setPen(palette.color(QPalette::Text));
    panel = chart.panels.begin();
    for (const QCPAxisRect* rect : rects) {
        paintLevelLabels(painter, chart, *panel++, *rect, ground, taken);
    }
}

void paintCursor(QPainter& painter, double x, const QList<QCPAxisRect*>& rects, const QPalette& palette) {
    for (const QCPAxisRect* rect : rects) {
        if (const auto area = areaOf(x, x, *rect)) {
            // The rim keeps it visible on a band of any colour.
            painter.fillRect(area->adjusted(-1.5, 0, 1.5, 0), palette.base());
            painter.fillRect(area->adjusted(-0.5, 0, 0.5, 0), palette.text());
        }
    }
}

} // namespace quotalab
