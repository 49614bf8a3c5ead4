#include "ui/overview/tile.h"

#include "ui/common/icons.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

#include <QPainter>

namespace quotalab {

Tile::Tile(const QString& title) {
    setText(title);
    setAccessibleName(title);
    makePaintedButton(*this, Qt::TabFocus);
}

void Tile::setFigure(KeyFigure figure) {
    m_figure = std::move(figure);
    setAccessibleDescription(m_figure.value + ". " + m_figure.detail);
    setToolTip(plainToolTip(m_figure.detail));
    update();
}

QSize Tile::sizeHint() const {
    return {160, 2 * fontMetrics().height() + QFontMetrics(fontOf(TextSize::Figure)).height() + 2 * space::usual};
}

void Tile::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintSurface(painter, rect(), palette(), hasFocus() || underMouse());
    QRect room = rect().adjusted(space::wide, space::usual, -space::usual, -space::usual);
    const int mark = fontMetrics().height();
    // Colour alone would not tell everybody good from bad.
    (m_figure.tone == Tone::Harm   ? severityIcon(Severity::Warning)
     : m_figure.tone == Tone::Good ? themedIcon(Icon::Kept, goodColour)
                                   : QIcon())
        .paint(&painter, room.right() - mark, room.top(), mark, mark);
    const auto write = [&](const QString& text, const QFont& font, const QColor& colour) {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(room, Qt::AlignTop, painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
        room.setTop(room.top() + painter.fontMetrics().height());
    };
    const QColor plain = palette().color(QPalette::Text);
    write(text(), fontOf(TextSize::Body), plain);
    write(m_figure.value.isEmpty() ? QStringLiteral(u"\u2013") : m_figure.value, fontOf(TextSize::Figure),
          m_figure.tone == Tone::Harm   ? errorColour(palette())
          : m_figure.tone == Tone::Good ? goodColour(palette())
                                        : plain);
    write(m_figure.detail, fontOf(TextSize::Caption), mutedColour(palette()));
}

} // namespace quotalab
