#include "ui/chart/step_graph.h"

#include <algorithm>
#include <cmath>

namespace quotalab {

void StepGraph::drawLinePlot(QCPPainter* painter, const QVector<QPointF>& lines) const {
    const QPen stroke = painter->pen();
    const int width = stroke.width();
    if (width <= 1 || lineStyle() != lsStepLeft || painter->modes().testFlag(QCPPainter::pmVectorized)) {
        return QCPGraph::drawLinePlot(painter, lines);
    }
    painter->setAntialiasing(false);
    const QColor colour = stroke.color();
    const QList<qreal> pattern = stroke.dashPattern();
    const int dash = pattern.isEmpty() ? 0 : qRound(pattern[0]) * width;
    const int period = pattern.isEmpty() ? 0 : dash + qRound(pattern[1]) * width;
    const QRect bounds = clipRect();
    for (qsizetype index = 1; index < lines.size(); ++index) {
        const QPoint from = lines[index - 1].toPoint();
        const QPoint to = lines[index].toPoint();
        const QRect whole =
            bounds & QRect(std::min(from.x(), to.x()) - width / 2, std::min(from.y(), to.y()) - width / 2,
                           std::abs(to.x() - from.x()) + width, std::abs(to.y() - from.y()) + width);
        if (period == 0) {
            painter->fillRect(whole, colour);
            continue;
        }
        // The dashes keep to a grid, so that short steps do not each begin with one.
        const bool isLevel = whole.width() >= whole.height();
        const int first = isLevel ? whole.left() : whole.top();
        for (int at = first - first % period; at <= (isLevel ? whole.right() : whole.bottom()); at += period) {
            const QRect part = whole & (isLevel ? QRect(at, whole.top(), dash, whole.height())
                                                : QRect(whole.left(), at, whole.width(), dash));
            painter->fillRect(part, colour);
        }
    }
}

} // namespace quotalab
