#include "ui/promises/group_choice.h"

#include "ui/common/wording.h"

#include <QAbstractItemView>
#include <QStylePainter>

#include <algorithm>

namespace quotalab {

void GroupChoice::showGroup(const QString& name, int widestName) {
    setPlaceholderText(name);
    setCurrentIndex(findText(name, Qt::MatchFixedString));
    setToolTip(plainToolTip(name));
    const int digit = fontMetrics().horizontalAdvance('0');
    const int wanted = widestName + 5 * digit;
    setFixedWidth(std::clamp(wanted, 14 * digit, 24 * digit));
    view()->setMinimumWidth(std::min(wanted, 80 * digit));
}

void GroupChoice::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    const QRect room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
    option.currentText = fontMetrics().elidedText(placeholderText(), Qt::ElideLeft, room.width() - 2);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    painter.drawControl(QStyle::CE_ComboBoxLabel, option);
}

} // namespace quotalab
