#include "ui/document/examples.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonValue>

// The linker leaves out a static library's resources unless they are named, and the macro cannot be in a namespace.
static void linkResources() {
    Q_INIT_RESOURCE(resources);
}

namespace quotalab {

std::vector<Example> examples() {
    linkResources();
    std::vector<Example> found;
    for (const QFileInfo& entry : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name)) {
        if (QFile file(entry.filePath()); file.open(QIODevice::ReadOnly)) {
            found.push_back({QJsonDocument::fromJson(file.readAll())["title"].toString(), entry.filePath()});
        }
    }
    return found;
}

} // namespace quotalab
