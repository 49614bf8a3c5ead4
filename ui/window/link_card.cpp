#include "ui/window/link_card.h"

#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/widgets.h"
#include "ui/common/wording.h"

#include <QPainter>

namespace quotalab {

LinkCard::LinkCard(Icon icon, const QString& title) : m_icon(icon), m_title(title) {
    setText(literalLabel(title));
    setToolTip(plainToolTip(title));
    makePaintedButton(*this, Qt::StrongFocus);
}

QSize LinkCard::sizeHint() const {
    return {300, fontMetrics().height() + 20};
}

void LinkCard::paintEvent(QPaintEvent* /*event*/) {
    constexpr int side = 18;
    QPainter painter(this);
    paintSurface(painter, rect(), palette(), hasFocus() || underMouse());
    themedIcon(m_icon, accentColour).paint(&painter, space::wide, (height() - side) / 2, side, side);
    const QRect room = rect().adjusted(2 * space::wide + side, 0, -space::usual, 0);
    painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(m_title, Qt::ElideMiddle, room.width()));
}

} // namespace quotalab
