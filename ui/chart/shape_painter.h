#pragma once

#include "core/charts/drawing/shapes.h"

class QFont;
class QPainter;
class QPalette;

// These functions join the core's drawing to Qt's.
namespace quotalab {

Inks inksOf(const QPalette& palette);
TextMetrics metricsOf(const QFont& font);

/// Text is painted in the painter's font.
void paintShapes(QPainter& painter, const Drawing& shapes);

} // namespace quotalab
