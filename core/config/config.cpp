#include "core/config/config.h"

#include "core/base/files.h"
#include "core/config/limits.h"
#include "core/config/parsed_config.h"

#include <QDir>
#include <QFileInfo>

#include <map>

namespace quotalab {
namespace {

/// Reads the files that `include` lines name, once each.
class IncludeLoader {
public:
    IncludeLoader(const std::string& firstFile, Problems& problems) : m_firstFile(firstFile), m_problems(problems) {}

    const std::string* find(const std::string& path, const config::Source& includer) {
        if (!m_files.contains(path)) {
            load(path,
                 includer.role == config::Source::Role::Included ? m_files.at(includer.name).name : includer.name);
        }
        const auto found = m_files.find(path);
        return found == m_files.end() ? nullptr : &found->second.text;
    }

    std::vector<ConfigFile> files() const {
        std::vector<ConfigFile> files;
        files.reserve(m_files.size());
        for (const auto& [path, file] : m_files) {
            files.push_back({path, file.text});
        }
        return files;
    }

private:
    // HTCondor starts a relative path at the daemon's working folder, which we cannot know. The first file's folder
    // stands in for it, and then the including file's.
    void load(const std::string& path, const std::string& includer) {
        for (const std::string& neighbour : {m_firstFile, includer}) {
            const QFileInfo file(QFileInfo(QString::fromStdString(neighbour)).dir(), QString::fromStdString(path));
            if (file.isFile()) {
                const std::string found = file.filePath().toStdString();
                Outcome<std::string> text = readFile(found, config::maxFileBytes);
                append(m_problems, text.problems);
                m_files[path] = {found, text.value.value_or("")};
                return;
            }
        }
    }

    std::string m_firstFile;
    Problems& m_problems;
    std::map<std::string, ConfigFile> m_files; ///< By the path as written; each is named by where it was found.
};

} // namespace

Outcome<Config> loadConfig(const std::vector<std::string>& paths) {
    Config loaded;
    Problems problems;
    for (const std::string& path : paths) {
        Outcome<std::string> text = readFile(path, config::maxFileBytes);
        append(problems, text.problems);
        loaded.earlierFiles.push_back({path, std::move(text.value).value_or("")});
    }
    if (paths.size() == 1) {
        loaded = {loaded.earlierFiles.front().text, paths.front()};
    }
    IncludeLoader loader(paths.empty() ? "" : paths.front(), problems);
    const auto finder = [&](const std::string& path, const config::Source& includer) {
        return loader.find(path, includer);
    };
    // An `if` may show each daemon other files.
    for (const auto machine : {config::Machine::CentralManager, config::Machine::Execute, config::Machine::Submit}) {
        if (config::parseConfig(loaded, config::daemonOn(machine), finder).isSameForAllDaemons) {
            break;
        }
    }
    if (hasErrors(problems)) {
        return {{}, problems};
    }
    loaded.includedFiles = loader.files();
    return {std::move(loaded), problems};
}

} // namespace quotalab
