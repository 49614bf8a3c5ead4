#pragma once

#include "ui/chart/chart.h"

class QCPAxisRect;
class QPainter;
class QPalette;

namespace quotalab {

/// The panels' titles, the chart's notice and its marks. There is one rectangle for each panel.
void paintAnnotations(QPainter& painter, const Chart& chart, const QList<QCPAxisRect*>& rects, const QPalette& palette);

void paintCursor(QPainter& painter, double x, const QList<QCPAxisRect*>& rects, const QPalette& palette);

} // namespace quotalab
