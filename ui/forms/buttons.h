#pragma once

#include <QPushButton>

class QTabWidget;

namespace quotalab {

/// As small as its label allows.
QPushButton* compactButton(const QString& label, const QString& help);

/// For tabs within a tab: no frame of their own, and these buttons beside them.
void makeInnerTabs(QTabWidget& tabs, std::initializer_list<QPushButton*> buttons);

} // namespace quotalab
