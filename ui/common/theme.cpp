#include "ui/common/theme.h"

#include "ui/common/flat_style.h"

#include <QApplication>
#include <QPalette>
#include <QRgb>

#include <cmath>

namespace quotalab {
namespace {

QColor byTheme(const QPalette& palette, QRgb onLight, QRgb onDark) {
    return {palette.color(QPalette::Base).lightness() < 128 ? onDark : onLight};
}

QPalette paletteOf(QRgb window, QRgb base, QRgb text, QRgb faint, QRgb link) {
    QPalette palette{QColor(window), QColor(window)};
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::PlaceholderText, faint);
    palette.setColor(QPalette::Link, link);
    palette.setColor(QPalette::Highlight, 0x2F74B5);
    palette.setColor(QPalette::HighlightedText, Qt::white);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    if (!qobject_cast<FlatStyle*>(QApplication::style())) {
        QApplication::setStyle(new FlatStyle);
    }
    switch (theme) {
    case Theme::System:
        return QApplication::setPalette(QPalette());
    case Theme::Light:
        return QApplication::setPalette(paletteOf(0xF1F2F4, 0xFFFFFF, 0x1B1F24, 0x666C74, 0x0A62A9));
    case Theme::Dark:
        return QApplication::setPalette(paletteOf(0x30343A, 0x1F2226, 0xE6E8EB, 0x969CA4, 0x74B7F0));
    }
}

QColor errorColour(const QPalette& palette) {
    return byTheme(palette, 0xC0281E, 0xFF8A80);
}

QColor warningColour(const QPalette& palette) {
    return byTheme(palette, 0xA35F00, 0xF2B84B);
}

QColor goodColour(const QPalette& palette) {
    return byTheme(palette, 0x00784F, 0x62D2A2);
}

QColor accentColour(const QPalette& palette) {
    return byTheme(palette, 0x0A62A9, 0x74B7F0);
}

QColor mutedColour(const QPalette& palette) {
    return byTheme(palette, 0x666C74, 0x9FA5AD);
}

QColor blend(const QColor& from, const QColor& to, float share) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

QColor textColourOn(const QColor& background) {
    return qGray(background.rgb()) > 135 ? Qt::black : Qt::white;
}

} // namespace quotalab
