#pragma once

#include <QProxyStyle>

namespace quotalab {

/// FlatStyle is Fusion without its gradients and bevels. It takes every colour from the palette, so that outlines show
/// in the dark theme too.
class FlatStyle final : public QProxyStyle {
    Q_OBJECT
public:
    FlatStyle() : QProxyStyle("fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override;
};

} // namespace quotalab
