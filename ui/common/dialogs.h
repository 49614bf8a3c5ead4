#pragma once

#include "core/base/problem.h"

#include <QString>

class QWidget;

namespace quotalab {

/// Says that what the user asked for was not done, and why.
void showFailure(QWidget* parent, const QString& headline, const Problems& problems);

/// Asks where to write a file. A name without a suffix gets `suffix`. Empty if the user cancels.
QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QString& suffix);

} // namespace quotalab
