#include "ui/forms/buttons.h"

#include <QBoxLayout>
#include <QHBoxLayout>
#include <QTabWidget>

namespace quotalab {

QPushButton* compactButton(const QString& label, const QString& help) {
    auto* button = new QPushButton(label);
    const QFontMetrics metrics = button->fontMetrics();
    button->setFixedSize(metrics.horizontalAdvance(label) + 18, metrics.height() + 7);
    button->setToolTip(help);
    button->setAutoDefault(true);
    return button;
}

void makeInnerTabs(QTabWidget& tabs, std::initializer_list<QPushButton*> buttons) {
    auto* corner = new QWidget;
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins(0, 1, 4, 1);
    row->setSpacing(4);
    for (QPushButton* button : buttons) {
        row->addWidget(button);
    }
    tabs.setCornerWidget(corner);
    tabs.setDocumentMode(true);
    tabs.setAutoFillBackground(true);
}

} // namespace quotalab
