#pragma once

#include "core/config/settings.h"

#include <QStringList>

namespace quotalab::test {

/// Such as "error syntax:3, warning ignored-text:4".
inline QString codesOf(const Problems& problems) {
    QStringList codes;
    for (const Problem& problem : problems) {
        codes << QString("%1 %2:%3")
                     .arg(problem.severity == Severity::Error ? "error" : "warning", problem.code.c_str())
                     .arg(problem.where.line);
    }
    return codes.join(", ");
}

/// A config from lines that are separated by "|".
inline Config configOf(QString lines) {
    return {lines.replace('|', '\n').toStdString()};
}

} // namespace quotalab::test
