#include "ui/window/preferences.h"

#include <QFileInfo>
#include <QSettings>

namespace quotalab::preferences {
namespace {

QSettings stored() {
    return QSettings("quotalab", "quotalab");
}

} // namespace

Theme theme() {
    const QString name = stored().value("theme").toString();
    return name == "dark" ? Theme::Dark : name == "light" ? Theme::Light : Theme::System;
}

void setTheme(Theme theme) {
    stored().setValue("theme", theme == Theme::Dark ? "dark" : theme == Theme::Light ? "light" : "system");
}

QStringList recentFiles() {
    return stored().value("recent").toStringList();
}

void addRecentFile(const QString& path) {
    constexpr qsizetype mostKept = 8;
    QStringList files = recentFiles();
    files.prepend(QFileInfo(path).absoluteFilePath());
    files.removeDuplicates();
    stored().setValue("recent", files.mid(0, mostKept));
}

QByteArray layout(const QString& part) {
    return stored().value("layout/" + part).toByteArray();
}

void setLayout(const QString& part, const QByteArray& state) {
    stored().setValue("layout/" + part, state);
}

} // namespace quotalab::preferences
