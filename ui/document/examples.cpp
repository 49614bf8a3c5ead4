#include "ui/document/examples.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonValue>

namespace quotalab {

std::vector<Example> examples() {
    std::vector<Example> found;
    for (const QFileInfo& entry : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name)) {
        if (QFile file(entry.filePath()); file.open(QIODevice::ReadOnly)) {
            found.push_back({QJsonDocument::fromJson(file.readAll())["title"].toString(), entry.filePath()});
        }
    }
    return found;
}

} // namespace quotalab
