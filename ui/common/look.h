#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>

class QAction;
class QLabel;
class QPainter;
class QPalette;
class QPushButton;
class QToolButton;
class QWidget;

// These are the sizes, spaces and surfaces from which every page is made.
namespace quotalab {

namespace space {
inline constexpr int tight = 4;
inline constexpr int usual = 8;
inline constexpr int wide = 12;
} // namespace space

enum class TextSize { Caption, Body, Heading, Title, Figure };

/// Headings and all that is larger are bold.
QFont fontOf(TextSize size);
/// Returns a label of plain text that does not wrap.
QLabel* headingLabel(const QString& text, TextSize size = TextSize::Heading);

/// Returns the colour of borders and dividers.
QColor lineColour(const QPalette& palette);
/// Returns the background of what the mouse is over.
QColor hoverColour(const QPalette& palette);

/// Paints a rounded sheet. That of something with the keyboard's focus is marked.
void paintSurface(QPainter& painter, const QRectF& rect, const QPalette& palette, bool isMarked = false);
/// Returns such a sheet with the content on it.
QWidget* onSurface(QWidget* content);

/// Returns a flat button that shows the action's icon, and names the action and its key in a tool tip.
QToolButton* iconButton(QAction* action);

/// Gives the button the accent colour. A screen has at most one such.
void markAsMainAction(QPushButton& button);
bool isMainAction(const QWidget* widget);

} // namespace quotalab
