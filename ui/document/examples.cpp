#include "ui/document/examples.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonValue>

namespace quotalab {
namespace {

std::vector<Example> builtIn(const QString& folder) {
    std::vector<Example> found;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::Files, QDir::Name)) {
        if (QFile file(entry.filePath()); file.open(QIODevice::ReadOnly)) {
            found.push_back({QJsonDocument::fromJson(file.readAll())["title"].toString(), entry.filePath()});
        }
    }
    return found;
}

} // namespace

std::vector<Example> examples() {
    return builtIn(":/examples");
}

std::vector<Example> lessons() {
    return builtIn(":/lessons");
}

} // namespace quotalab
