#pragma once

#include <QColor>

class QPalette;

namespace quotalab {

enum class Theme { System, Light, Dark };

/// For the whole application.
void applyTheme(Theme theme);

// Colours of text and marks that read well on the palette's background.
QColor errorColour(const QPalette& palette);
QColor warningColour(const QPalette& palette);
QColor goodColour(const QPalette& palette);
QColor accentColour(const QPalette& palette);
QColor mutedColour(const QPalette& palette);

/// `share` of the way from one to the other.
QColor blend(const QColor& from, const QColor& to, float share);

/// Black or white.
QColor textColourOn(const QColor& background);

} // namespace quotalab
