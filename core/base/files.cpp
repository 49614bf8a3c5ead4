#include "core/base/files.h"

#include <QFile>
#include <QSaveFile>

namespace quotalab {

Outcome<std::string> readFile(const std::string& path, std::int64_t maxBytes) {
    QFile file(QString::fromStdString(path));
    const auto unreadable = [&]() -> Outcome<std::string> {
        return {{},
                {{Severity::Error,
                  "unreadable-file",
                  {path},
                  "Cannot read it: " + file.errorString().toStdString() + "."}}};
    };
    if (!file.open(QIODevice::ReadOnly)) {
        return unreadable();
    }
    // In pieces, because a pipe or a device has no size to ask for.
    constexpr qint64 pieceBytes = 1 << 20;
    std::string content;
    while (file.size() <= maxBytes && std::ssize(content) <= maxBytes) {
        const QByteArray piece = file.read(pieceBytes);
        if (piece.isEmpty()) {
            return file.error() == QFile::NoError ? Outcome<std::string>{std::move(content)} : unreadable();
        }
        content.append(piece.begin(), piece.end());
    }
    return {{},
            {{Severity::Error,
              "limit",
              {path},
              "It is larger than the limit of " + std::to_string(maxBytes >> 20) + " MiB."}}};
}

Problems writeFile(const std::string& path, std::string_view content) {
    QSaveFile file(QString::fromStdString(path));
    // Qt 6.4's commit() overlooks a failure of its own flush, and would put a file that is cut short in place.
    if (file.open(QIODevice::WriteOnly) && file.write(content.data(), std::ssize(content)) == std::ssize(content) &&
        file.flush() && file.commit()) {
        return {};
    }
    return {{Severity::Error, "unwritable-file", {path}, "Cannot write it: " + file.errorString().toStdString() + "."}};
}

} // namespace quotalab
