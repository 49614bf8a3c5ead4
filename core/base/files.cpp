#include "core/base/files.h"

#include <QFile>
#include <QSaveFile>

#include <memory>
#include <sys/stat.h>
#include <unistd.h>

namespace quotalab {
namespace {

/// Returns null if the new file cannot be given the owner of the one that it would replace.
std::unique_ptr<QFileDevice> openReplacement(const QString& path, const struct stat* old) {
    auto file = std::make_unique<QSaveFile>(path);
    if (!file->open(QIODevice::WriteOnly) || old == nullptr) {
        return file;
    }
    // A change of owner clears the set-id bits, so the mode comes second.
    const bool isAlike =
        fchown(file->handle(), old->st_uid, old->st_gid) == 0 && fchmod(file->handle(), old->st_mode & ALLPERMS) == 0;
    return isAlike ? std::move(file) : nullptr;
}

/// On failure the file is not open, and has the cause.
std::unique_ptr<QFileDevice> openForWriting(const std::string& path) {
    auto direct = std::make_unique<QFile>(QString::fromStdString(path));
    if (namesStandardOutput(path)) {
        direct->open(stdout, QIODevice::WriteOnly);
        return direct;
    }
    struct stat old{};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (!exists || S_ISREG(old.st_mode)) {
        if (auto replacement = openReplacement(direct->fileName(), exists ? &old : nullptr)) {
            return replacement;
        }
    }
    direct->open(QIODevice::WriteOnly);
    return direct;
}

} // namespace

bool namesStandardOutput(const std::string& path) {
    struct stat named{};
    struct stat output{};
    return path == "-" || (stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
                           named.st_dev == output.st_dev && named.st_ino == output.st_ino && !S_ISCHR(named.st_mode));
}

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

Problems writeFileInPieces(const std::string& path, const std::function<bool(const WritePiece&)>& produce) {
    const std::unique_ptr<QFileDevice> file = openForWriting(path);
    bool isWritten = file->isOpen();
    const WritePiece write = [&](std::string_view piece) {
        return isWritten = isWritten && file->write(piece.data(), std::ssize(piece)) == std::ssize(piece);
    };
    if (isWritten && !produce(write) && isWritten) {
        return {};
    }
    auto* replacement = qobject_cast<QSaveFile*>(file.get());
    // Qt 6.4's commit() overlooks a failure of its own flush, and would put a file that is cut short in place.
    if (isWritten && file->flush() && (replacement == nullptr || replacement->commit())) {
        return {};
    }
    return {
        {Severity::Error, "unwritable-file", {path}, "Cannot write it: " + file->errorString().toStdString() + "."}};
}

Problems writeFile(const std::string& path, std::string_view content) {
    return writeFileInPieces(path, [content](const WritePiece& write) { return write(content); });
}

} // namespace quotalab
