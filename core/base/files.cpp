#include "core/base/files.h"

#include "core/base/input_stream.h"
#include "core/base/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

namespace quotalab {

bool namesStandardOutput(const std::string& path) {
    struct stat named{};
    struct stat output{};
    return path == "-" || (stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
                           named.st_dev == output.st_dev && named.st_ino == output.st_ino && !S_ISCHR(named.st_mode));
}

Outcome<std::string> readFile(const InputFile& file, std::int64_t maxBytes) {
    // In pieces, because neither a pipe nor gzip has a size to ask for. They are joined last, so that a file which is
    // too large is never copied.
    constexpr qint64 pieceBytes = 1 << 20;
    InputStream stream(file);
    std::vector<QByteArray> pieces;
    std::int64_t size = 0;
    for (bool fits = file.size() <= maxBytes || stream.isPacked(); fits; fits = size <= maxBytes) {
        size += pieces.emplace_back(stream.read(pieceBytes)).size();
        if (stream.hasFailed()) {
            return {{}, stream.problems()};
        }
        if (pieces.back().size() < pieceBytes && size <= maxBytes) {
            std::string content;
            content.reserve(static_cast<std::size_t>(size));
            for (QByteArray& piece : pieces) {
                content.append(piece.constData(), static_cast<std::size_t>(piece.size()));
                piece = QByteArray();
            }
            return {std::move(content)};
        }
    }
    return {{},
            {{Severity::Error,
              "limit",
              {file.path()},
              std::string(stream.isPacked() ? "Unpacked, it" : "It") + " is larger than the limit of " +
                  std::to_string(maxBytes >> 20) + " MiB."}}};
}

Problems writeFileInPieces(const std::string& path, const std::function<bool(const WritePiece&)>& produce) {
    OutputFile file(path);
    if (file.failure().empty() && produce([&](std::string_view piece) { return file.write(piece); })) {
        file.finish();
    }
    if (file.failure().empty()) {
        return {};
    }
    return {{Severity::Error, "unwritable-file", {path}, "Cannot write it: " + file.failure() + "."}};
}

Problems writeFile(const std::string& path, std::string_view content) {
    return writeFileInPieces(path, [content](const WritePiece& write) { return write(content); });
}

} // namespace quotalab
