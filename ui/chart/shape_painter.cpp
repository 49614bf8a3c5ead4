#include "ui/chart/shape_painter.h"

#include "ui/common/group_colours.h"
#include "ui/common/theme.h"

#include <QFontMetricsF>
#include <QPainter>
#include <QPalette>

#include <cmath>

namespace quotalab {
namespace {

Colour coreColourOf(const QColor& colour) {
    return {colour.rgb() & RGB_MASK};
}

void paintStroke(QPainter& painter, const Shape& shape, const QRectF& box) {
    const bool isDashed = shape.kind == Shape::Kind::DashedLine;
    QPen pen(toQColor(shape.colour), shape.thickness, Qt::SolidLine, isDashed ? Qt::FlatCap : Qt::RoundCap);
    if (isDashed) {
        pen.setDashPattern({4 / shape.thickness, 3 / shape.thickness});
    }
    painter.setPen(pen);
    painter.setBrush(Qt::NoBrush);
    painter.setRenderHint(QPainter::Antialiasing, box.width() != 0 && box.height() != 0);
    if (shape.kind == Shape::Kind::Ring) {
        painter.drawEllipse(box);
    } else {
        painter.drawLine(box.topLeft(), box.bottomRight());
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace

Inks inksOf(const QPalette& palette) {
    return {coreColourOf(palette.color(QPalette::Base)), coreColourOf(palette.color(QPalette::Text)),
            coreColourOf(mutedColour(palette)), coreColourOf(errorColour(palette)),
            coreColourOf(warningColour(palette))};
}

TextMetrics metricsOf(const QFont& font) {
    const QFontMetricsF metrics(font);
    return {std::ceil(metrics.height()),
            [metrics](const std::string& text) { return metrics.horizontalAdvance(QString::fromStdString(text)); }};
}

void paintShapes(QPainter& painter, const Drawing& shapes) {
    for (const Shape& shape : shapes) {
        const QRectF box(shape.box.left, shape.box.top, shape.box.width, shape.box.height);
        QColor colour = toQColor(shape.colour);
        const auto write = [&](Qt::Alignment side) {
            painter.setPen(colour);
            painter.drawText(
                box, static_cast<int>((side | Qt::AlignVCenter).toInt()) | Qt::TextSingleLine | Qt::TextDontClip,
                QString::fromStdString(shape.text));
        };
        switch (shape.kind) {
        case Shape::Kind::Fill:
            colour.setAlphaF(static_cast<float>(shape.opacity));
            painter.fillRect(box, colour);
            break;
        case Shape::Kind::Line:
        case Shape::Kind::DashedLine:
        case Shape::Kind::Ring:
            paintStroke(painter, shape, box);
            break;
        case Shape::Kind::LeftText:
            write(Qt::AlignLeft);
            break;
        case Shape::Kind::CentredText:
            write(Qt::AlignHCenter);
            break;
        case Shape::Kind::RightText:
            write(Qt::AlignRight);
            break;
        }
    }
}

} // namespace quotalab
