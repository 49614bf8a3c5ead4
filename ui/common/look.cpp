#include "ui/common/look.h"

#include "ui/common/theme.h"
#include "ui/common/widgets.h"

#include <QAction>
#include <QApplication>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include <array>

namespace quotalab {
namespace {

constexpr const char* mainActionProperty = "isMainAction";

class Surface final : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintSurface(painter, rect(), palette());
    }
};

} // namespace

QFont fontOf(TextSize size) {
    constexpr std::array scales{0.92, 1.0, 1.12, 1.3, 2.0};
    QFont font = QApplication::font();
    font.setPointSizeF(font.pointSizeF() * scales.at(static_cast<std::size_t>(size)));
    font.setBold(size >= TextSize::Heading);
    return font;
}

QLabel* headingLabel(const QString& text, TextSize size) {
    QLabel* label = plainLabel(text);
    label->setWordWrap(false);
    label->setFont(fontOf(size));
    return label;
}

QColor lineColour(const QPalette& palette) {
    return blend(palette.color(QPalette::Window), palette.color(QPalette::Active, QPalette::WindowText), 0.14F);
}

QColor hoverColour(const QPalette& palette) {
    QColor colour = palette.color(QPalette::Active, QPalette::WindowText);
    colour.setAlpha(16);
    return colour;
}

void paintSurface(QPainter& painter, const QRectF& rect, const QPalette& palette, bool isMarked) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(isMarked ? accentColour(palette) : lineColour(palette));
    painter.setBrush(palette.brush(QPalette::Active, QPalette::Base));
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.restore();
}

QWidget* onSurface(QWidget* content) {
    auto* surface = new Surface;
    auto* layout = new QVBoxLayout(surface);
    layout->setContentsMargins(3, 3, 3, 3);
    layout->addWidget(content);
    surface->setFocusProxy(content);
    return surface;
}

QToolButton* iconButton(QAction* action) {
    if (!action->shortcut().isEmpty()) {
        action->setToolTip(QString("%1 (%2)").arg(action->toolTip(), action->shortcut().toString()));
    }
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize({18, 18});
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

void markAsMainAction(QPushButton& button) {
    button.setProperty(mainActionProperty, true);
    QFont bold;
    bold.setBold(true);
    button.setFont(bold);
}

bool isMainAction(const QWidget* widget) {
    return widget && widget->property(mainActionProperty).toBool();
}

} // namespace quotalab
