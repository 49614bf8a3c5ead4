#include "ui/overview/hours_bar.h"

#include "ui/common/group_colours.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/findings/finding_words.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace quotalab {

HoursBar::HoursBar() {
    setAccessibleName(tr("Where the pool's capacity went"));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    setFixedHeight(2 * fontMetrics().height() + 4 * space::tight + space::usual);
}

void HoursBar::setHours(CoreHours hours, prose::Unit unit) {
    m_hours = std::move(hours);
    m_unit = unit;
    m_current = m_current < m_hours.parts.size() ? m_current : 0;
    QStringList spoken;
    for (std::size_t part = 0; part < m_hours.parts.size(); ++part) {
        spoken.append(labelOf(part));
    }
    setAccessibleDescription(spoken.join(", "));
    update();
}

QRectF HoursBar::rectOf(std::size_t part) const {
    double before = 0;
    for (std::size_t index = 0; index < part; ++index) {
        before += m_hours.parts[index].hours;
    }
    const double scale = (width() - 2 * space::usual) / m_hours.total;
    return {space::usual + before * scale, fontMetrics().height() + 2.0 * space::tight,
            m_hours.parts.at(part).hours * scale, fontMetrics().height() + 1.0 * space::usual};
}

std::optional<std::size_t> HoursBar::partAt(double x) const {
    for (std::size_t part = 0; part < m_hours.parts.size(); ++part) {
        if (x < rectOf(part).right() || part + 1 == m_hours.parts.size()) {
            return part;
        }
    }
    return {};
}

QString HoursBar::labelOf(std::size_t part) const {
    return toQString(m_hours.parts[part].label) + ' ' + partText(m_hours.parts[part].hours / m_hours.total);
}

void HoursBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QRect caption(space::usual, space::tight, width() - 2 * space::usual, fontMetrics().height());
    const QString title = m_hours.parts.empty() ? tr("Where the pool's capacity went shows once the run has ended")
                                                : tr("Where the pool's %1 went").arg(hoursText(m_hours.total, m_unit));
    painter.drawText(caption, Qt::AlignVCenter, title);
    caption.setLeft(caption.left() + fontMetrics().horizontalAdvance(title) + 2 * space::wide);

    std::vector<std::size_t> unlabelled;
    for (std::size_t part = 0; part < m_hours.parts.size(); ++part) {
        const QRectF rect = rectOf(part).adjusted(0, 0, rectOf(part).width() > 3 ? -1 : 0, 0);
        const Colour colour = m_hours.parts[part].colour;
        painter.fillRect(rect, toQColor(colour));
        painter.setPen(toQColor(inkOn(colour)));
        if (fontMetrics().horizontalAdvance(labelOf(part)) + space::usual <= rect.width()) {
            painter.drawText(rect, Qt::AlignCenter, labelOf(part));
        } else {
            unlabelled.push_back(part);
        }
        if (hasFocus() && part == m_current) {
            painter.setPen(QPen(palette().color(QPalette::Text), 2));
            painter.drawRect(rect);
        }
    }
    paintKey(painter, caption, std::move(unlabelled));
}

void HoursBar::paintKey(QPainter& painter, QRect room, std::vector<std::size_t> parts) const {
    constexpr double leastWorthNaming = 0.001;
    constexpr int swatch = 10;
    // Where not all fit, the losses matter most.
    std::ranges::stable_sort(parts, std::greater(), [this](std::size_t part) {
        return std::pair(m_hours.parts[part].kind != CoreHoursPart::Kind::Group, m_hours.parts[part].hours);
    });
    painter.setPen(mutedColour(palette()));
    for (const std::size_t part : parts) {
        const int needed = swatch + space::tight + fontMetrics().horizontalAdvance(labelOf(part));
        if (needed <= room.width() && m_hours.parts[part].hours >= leastWorthNaming * m_hours.total) {
            painter.fillRect(room.right() - needed, room.center().y() - swatch / 2 + 1, swatch, swatch,
                             toQColor(m_hours.parts[part].colour));
            painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight, labelOf(part));
            room.setRight(room.right() - needed - space::wide);
        }
    }
}

bool HoursBar::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const auto part = partAt(help->x())) {
        QToolTip::showText(help->globalPos(),
                           plainToolTip(labelOf(*part) + '\n' + hoursText(m_hours.parts[*part].hours, m_unit)), this);
    }
    return true;
}

void HoursBar::mousePressEvent(QMouseEvent* event) {
    if (const auto part = partAt(event->position().x()); part && event->position().y() >= rectOf(*part).top()) {
        m_current = *part;
        emit chosen(CoreHoursPart(m_hours.parts[*part]));
    }
}

void HoursBar::keyPressEvent(QKeyEvent* event) {
    const std::size_t count = m_hours.parts.size();
    if (count > 0 && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)) {
        m_current = (m_current + (event->key() == Qt::Key_Left ? count - 1 : 1)) % count;
        update();
    } else if (count > 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Space)) {
        emit chosen(CoreHoursPart(m_hours.parts[m_current]));
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace quotalab
