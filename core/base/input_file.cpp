#include "core/base/input_file.h"

#include "core/base/input_stream.h"
#include "core/base/spool.h"

#include <algorithm>
#include <filesystem>

namespace quotalab {

InputFile::InputFile(std::string path) : m_path(std::move(path)) {
    if (std::error_code missing; m_path == "-" || std::filesystem::is_other(m_path, missing)) {
        m_spool = std::make_shared<Spool>(m_path);
    }
}

bool InputFile::exists() const {
    std::error_code missing;
    return isPipe() || std::filesystem::exists(m_path, missing);
}

bool InputFile::isFolder() const {
    std::error_code missing;
    return !isPipe() && std::filesystem::is_directory(m_path, missing);
}

bool InputFile::isPacked() const {
    return InputStream(*this).isPacked();
}

std::int64_t InputFile::size() const {
    if (isPipe()) {
        return m_spool->size();
    }
    std::error_code missing;
    const std::uintmax_t bytes = std::filesystem::file_size(m_path, missing);
    return missing ? 0 : static_cast<std::int64_t>(bytes);
}

Outcome<std::string> InputFile::head() const {
    InputStream stream(*this);
    const QByteArray bytes = stream.read(headBytes);
    if (stream.hasFailed()) {
        return {{}, stream.problems()};
    }
    return {bytes.toStdString()};
}

bool InputFile::receive(std::int64_t bytes, const Progress& progress) const {
    return !isPipe() || m_spool->receive(bytes, progress);
}

Problems InputFile::damageOr(Problems errors) const {
    // A small file can unpack to any size, and its refusal must still be quick.
    constexpr std::int64_t mostChecked = 256 << 20;
    InputStream stream(*this);
    for (std::int64_t done = 0; done < mostChecked && stream.isPacked() && !stream.read(headBytes).isEmpty();) {
        done += headBytes;
    }
    if (stream.hasFailed()) {
        return stream.problems();
    }
    return errors;
}

InputFiles::InputFiles(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        add(path);
    }
}

InputFile InputFiles::add(const std::string& path) {
    InputFile file(path);
    const auto earlier = file.isPipe() ? std::ranges::find(*this, path, &InputFile::path) : end();
    return emplace_back(earlier == end() ? file : *earlier);
}

std::optional<std::string> standardInputTwiceIn(const std::vector<std::string>& paths) {
    if (std::ranges::count(paths, "-") + std::ranges::count(paths, "/dev/stdin") <= 1) {
        return {};
    }
    return "Standard input (\"-\") is given more than once, and can stand for only one file. Give the others as files, "
           "or as <(command).";
}

std::string plainPathOf(const std::string& path) {
    if (path == "-" || path == "/dev/stdin" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/")) {
        return {};
    }
    return path.ends_with(".gz") ? path.substr(0, path.rfind('.')) : path;
}

std::string pathBeside(const std::string& neighbour, const std::string& path) {
    const std::filesystem::path folder = std::filesystem::path(plainPathOf(neighbour)).parent_path();
    return (folder.empty() ? "." : folder) / path;
}

} // namespace quotalab
