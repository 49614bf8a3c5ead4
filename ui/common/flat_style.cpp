#include "ui/common/flat_style.h"

#include "ui/common/look.h"
#include "ui/common/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace quotalab {
namespace {

bool isIn(const QStyleOption& option, QStyle::StateFlag state) {
    return option.state.testFlag(state);
}

bool hasKeyboardFocus(const QStyleOption& option) {
    return isIn(option, QStyle::State_HasFocus) && isIn(option, QStyle::State_KeyboardFocusChange);
}

/// Returns the window's colour, this much of the way to the text's.
QColor inked(const QStyleOption& option, float share) {
    return blend(option.palette.color(QPalette::Window), option.palette.color(QPalette::Active, QPalette::WindowText),
                 isIn(option, QStyle::State_Enabled) ? share : share / 2);
}

void paintBox(QPainter& painter, const QRectF& rect, const QColor& outline, const QBrush& fill, double radius = 4) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline);
    painter.setBrush(fill);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

void paintButtonFace(QPainter& painter, const QStyleOption& option, bool isMain) {
    const QPalette& palette = option.palette;
    const bool isDown = isIn(option, QStyle::State_Sunken) || isIn(option, QStyle::State_On);
    const float pressure = isDown ? 0.16F : isIn(option, QStyle::State_MouseOver) ? 0.07F : 0;
    if (isMain && isIn(option, QStyle::State_Enabled)) {
        const QColor fill = blend(palette.color(QPalette::Active, QPalette::Highlight), Qt::black, pressure);
        paintBox(painter, option.rect, hasKeyboardFocus(option) ? palette.color(QPalette::WindowText) : fill, fill);
    } else {
        const QColor face = blend(palette.color(QPalette::Base), palette.color(QPalette::Window), 0.4F);
        paintBox(painter, option.rect, hasKeyboardFocus(option) ? accentColour(palette) : inked(option, 0.28F),
                 blend(face, palette.color(QPalette::WindowText), pressure));
    }
}

void paintIndicator(QPainter& painter, const QStyleOption& option, bool isRound) {
    const QRectF box = option.rect;
    const bool isSet = isIn(option, QStyle::State_On) || isIn(option, QStyle::State_NoChange);
    const QColor mark = isIn(option, QStyle::State_Enabled)
                            ? option.palette.color(QPalette::Active, QPalette::Highlight)
                            : inked(option, 0.7F);
    paintBox(painter, box, isSet ? mark : inked(option, 0.6F), isSet ? mark : option.palette.color(QPalette::Base),
             isRound ? box.width() / 2 : 3);
    if (!isSet) {
        return;
    }
    const auto at = [&](double x, double y) { return box.topLeft() + QPointF(x * box.width(), y * box.height()); };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, box.width() * (isRound ? 0.42 : 0.14), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (isRound) {
        painter.drawPoint(box.center());
    } else if (isIn(option, QStyle::State_NoChange)) {
        painter.drawLine(at(0.28, 0.5), at(0.72, 0.5));
    } else {
        painter.drawPolyline(QPolygonF({at(0.25, 0.52), at(0.43, 0.7), at(0.75, 0.32)}));
    }
    painter.restore();
}

void paintTabShape(QPainter& painter, const QStyleOption& option) {
    const QRect rect = option.rect;
    if (isIn(option, QStyle::State_Selected)) {
        painter.fillRect(rect.left() + 6, rect.bottom() - 2, rect.width() - 12, 3, accentColour(option.palette));
    } else if (isIn(option, QStyle::State_MouseOver)) {
        painter.fillRect(rect, hoverColour(option.palette));
    }
}

void paintHeaderSection(QPainter& painter, const QStyleOption& option) {
    const QRect rect = option.rect;
    painter.fillRect(rect, blend(option.palette.color(QPalette::Base), option.palette.color(QPalette::Window), 0.5F));
    painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, lineColour(option.palette));
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const QRect rect = option->rect;
    switch (element) {
    case PE_PanelButtonCommand:
        return paintButtonFace(*painter, *option, isMainAction(widget));
    case PE_PanelButtonTool:
        if (!isIn(*option, State_AutoRaise)) {
            return paintButtonFace(*painter, *option, false);
        }
        return paintBox(*painter, rect, Qt::transparent,
                        inked(*option, isIn(*option, State_Sunken) || isIn(*option, State_On) ? 0.18F : 0.09F));
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
    case PE_IndicatorRadioButton:
        return paintIndicator(*painter, *option, element == PE_IndicatorRadioButton);
    case PE_FrameLineEdit:
        return paintBox(*painter, rect,
                        isIn(*option, State_HasFocus) ? accentColour(option->palette) : inked(*option, 0.28F),
                        Qt::NoBrush, 3);
    case PE_Frame:
        return paintBox(*painter, rect, lineColour(option->palette), Qt::NoBrush, 0);
    case PE_FrameTabWidget:
        return painter->fillRect(rect.left(), rect.top(), rect.width(), 1, lineColour(option->palette));
    case PE_FrameTabBarBase:
        return painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, lineColour(option->palette));
    case PE_FrameFocusRect:
        // Fusion fills it, which makes a tree's first row look selected.
        if (isIn(*option, State_KeyboardFocusChange)) {
            paintBox(*painter, rect, accentColour(option->palette), Qt::NoBrush, 2);
        }
        return;
    default:
        return QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
        button && element == CE_PushButtonLabel && isMainAction(widget) && isIn(*option, State_Enabled)) {
        QStyleOptionButton onAccent = *button;
        onAccent.palette.setColor(QPalette::ButtonText, Qt::white);
        return QProxyStyle::drawControl(element, &onAccent, painter, widget);
    }
    switch (element) {
    case CE_TabBarTabShape:
        return paintTabShape(*painter, *option);
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
        return paintHeaderSection(*painter, *option);
    case CE_Splitter:
    case CE_ToolBar:
        return;
    default:
        return QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    if (const auto* list = qstyleoption_cast<const QStyleOptionComboBox*>(option); list && !list->editable) {
        paintButtonFace(*painter, *option, false);
        QStyleOption arrow = *option;
        arrow.rect = subControlRect(control, option, SC_ComboBoxArrow, widget);
        return drawPrimitive(PE_IndicatorArrowDown, &arrow, painter, widget);
    }
    if (control != CC_ScrollBar) {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        if (const auto* spin = qstyleoption_cast<const QStyleOptionSpinBox*>(option); spin && spin->frame) {
            drawPrimitive(PE_FrameLineEdit, option, painter, widget);
        }
        return;
    }
    painter->fillRect(option->rect, option->palette.window());
    const QRect thumb = subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(3, 3, -3, -3);
    paintBox(*painter, thumb, Qt::transparent, inked(*option, isIn(*option, State_MouseOver) ? 0.55F : 0.35F), 3);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_SplitterWidth:
        return space::usual;
    case PM_TabBarTabHSpace:
        return 2 * space::usual;
    case PM_TabBarTabShiftVertical:
        return 0;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_PushButton:
        return usual + QSize(space::usual, 2);
    case CT_ItemViewItem:
    case CT_TabBarTab:
        return usual + QSize(0, space::tight);
    default:
        return usual;
    }
}

} // namespace quotalab
