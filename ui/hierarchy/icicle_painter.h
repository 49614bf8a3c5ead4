#pragma once

#include "ui/hierarchy/icicle_layout.h"

class QPainter;
class QPalette;

namespace quotalab {

class Workspace;

/// The cells with their labels, marks and usage, and a key to the marks in `keyArea`.
void paintIcicle(QPainter& painter, const Icicle& icicle, QRectF keyArea, const QPalette& palette,
                 Workspace& workspace);

/// Several lines about a cell.
QString describeCell(const IcicleCell& cell, Workspace& workspace);

} // namespace quotalab
