#pragma once

#include "ui/common/theme.h"

#include <QStringList>

// What the window remembers from one start to the next.

namespace quotalab::preferences {

Theme theme();
void setTheme(Theme theme);

/// The latest first.
QStringList recentFiles();
void addRecentFile(const QString& path);

/// The saved size of the window or of a splitter. Empty if there is none.
QByteArray layout(const QString& part);
void setLayout(const QString& part, const QByteArray& state);

} // namespace quotalab::preferences
