#pragma once

#include "core/base/problem.h"

#include <QIcon>
#include <QLabel>
#include <QScrollArea>

class QAbstractButton;

// Small parts that several views use.

namespace quotalab {

enum class Emphasis { Normal, Strong, Muted };

/// It wraps, and shows its text as it is even where that looks like HTML.
QLabel* plainLabel(const QString& text = {}, Emphasis emphasis = Emphasis::Normal);

/// Returns a heading, whose font is `scale` times the usual size.
QLabel* largeLabel(const QString& text, double scale);

/// Lets `content` scroll up and down, and keeps it as wide as the area.
QScrollArea* scrolled(QWidget* content);

void tint(QLabel& label, const QColor& colour);

/// Passes the wheel on to what scrolls around the field, so that scrolling a form alters nothing.
void ignoreWheel(QWidget& field);

/// Sets up a button that paints itself and takes the width that it is given. It repaints under the pointer, and Return
/// clicks it.
void makePaintedButton(QAbstractButton& button, Qt::FocusPolicy focus);

/// Lays out a row of the settings: what it is on the left, and the field on the right.
void layOutSetting(QWidget& row, const QString& help, const QString& detail, QWidget* field);

QIcon severityIcon(Severity severity);

/// For a button or a menu, where "&" would mark a shortcut.
QString literalLabel(QString text);

} // namespace quotalab
