#include "ui/common/widgets.h"

#include <QAbstractButton>
#include <QEvent>
#include <QFrame>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QPixmap>
#include <QPixmapCache>
#include <QPolygon>
#include <QScrollArea>
#include <QShortcut>

namespace quotalab {

QLabel* plainLabel(const QString& text, Emphasis emphasis) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    // A long name must not widen the pane.
    label->setMinimumWidth(1);
    label->setText(text);
    if (emphasis == Emphasis::Strong) {
        QFont bold;
        bold.setBold(true);
        label->setFont(bold);
    } else if (emphasis == Emphasis::Muted) {
        label->setForegroundRole(QPalette::PlaceholderText);
    }
    return label;
}

QLabel* largeLabel(const QString& text, double scale) {
    QLabel* label = plainLabel(text, Emphasis::Strong);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    return label;
}

QScrollArea* scrolled(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

void tint(QLabel& label, const QColor& colour) {
    QPalette palette;
    palette.setColor(QPalette::WindowText, colour);
    label.setPalette(palette);
}

void ignoreWheel(QWidget& field) {
    struct WheelFilter : QObject {
        using QObject::QObject;
        bool eventFilter(QObject* /*watched*/, QEvent* event) override {
            if (event->type() == QEvent::Wheel) {
                event->ignore();
            }
            return event->type() == QEvent::Wheel;
        }
    };
    field.installEventFilter(new WheelFilter(&field));
}

void makePaintedButton(QAbstractButton& button, Qt::FocusPolicy focus) {
    button.setCursor(Qt::PointingHandCursor);
    button.setFocusPolicy(focus);
    button.setAttribute(Qt::WA_Hover);
    button.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(new QShortcut(Qt::Key_Return, &button, nullptr, nullptr, Qt::WidgetShortcut),
                     &QShortcut::activated, &button, &QAbstractButton::click);
}

void layOutSetting(QWidget& row, const QString& help, const QString& detail, QWidget* field) {
    auto* grid = new QGridLayout(&row);
    grid->setContentsMargins(0, 3, 0, 3);
    grid->setVerticalSpacing(0);
    grid->addWidget(plainLabel(help), 0, 0);
    grid->addWidget(plainLabel(detail, Emphasis::Muted), 1, 0);
    grid->addWidget(field, 0, 1, 2, 1);
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    field->setAccessibleName(detail);
    field->setAccessibleDescription(help);
    // The wheel is for scrolling the form.
    field->setFocusPolicy(Qt::StrongFocus);
    ignoreWheel(*field);
    row.setFocusProxy(field);
}

QIcon severityIcon(Severity severity) {
    const QString key = severity == Severity::Error ? "error sign" : "warning sign";
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap)) {
        return pixmap;
    }
    pixmap = QPixmap(64, 64);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    // The shapes differ too, for those who cannot tell the colours apart.
    if (severity == Severity::Error) {
        painter.setBrush(QColor(0xD5382C));
        painter.drawEllipse(2, 2, 60, 60);
        painter.setPen(QPen(Qt::white, 8, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(21, 21, 43, 43);
        painter.drawLine(43, 21, 21, 43);
    } else {
        painter.setBrush(QColor(0xF0AC1E));
        painter.drawPolygon(QPolygon({{32, 2}, {64, 60}, {0, 60}}));
        painter.setPen(QPen(Qt::black, 7, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(32, 22, 32, 40);
        painter.drawPoint(32, 51);
    }
    painter.end();
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

QString literalLabel(QString text) {
    return text.replace('&', "&&");
}

} // namespace quotalab
