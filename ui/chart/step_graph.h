#pragma once

#include <qcustomplot.h>

namespace quotalab {

/// StepGraph draws a wide line of steps as filled rectangles. QPainter takes 15 to 30 times as long for a pen of two
/// pixels as for one of one, and rectangles cost no more than the thin pen.
class StepGraph final : public QCPGraph {
public:
    using QCPGraph::QCPGraph;

protected:
    void drawLinePlot(QCPPainter* painter, const QVector<QPointF>& lines) const override;
};

} // namespace quotalab
