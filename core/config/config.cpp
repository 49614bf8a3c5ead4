#include "core/config/config.h"

#include "core/base/files.h"
#include "core/config/limits.h"
#include "core/config/parsed_config.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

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

/// In HTCondor's order, less what LOCAL_CONFIG_DIR_EXCLUDE_REGEXP leaves out by default.
std::vector<std::string> filesInFolder(const QDir& folder) {
    static const QRegularExpression excluded(R"(^[.#]|(~|\.(pl|py|sh|rpmsave|rpmnew|dpkg-old|dpkg-dist|cfsaved))$)");
    std::vector<std::string> files;
    for (const QString& name : folder.entryList(QDir::Files)) {
        if (!name.contains(excluded)) {
            files.push_back(folder.filePath(name).toStdString());
        }
    }
    std::ranges::sort(files);
    return files;
}

std::vector<std::string> withFoldersOpened(const std::vector<std::string>& paths, Problems& problems) {
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        const QDir folder(QString::fromStdString(path));
        const std::vector<std::string> found =
            !path.empty() && folder.exists() ? filesInFolder(folder) : std::vector{path};
        if (found.empty()) {
            problems.push_back({Severity::Error, "unreadable-file", {path}, "This folder holds no config files."});
        }
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

/// If the text is a dump, blanks out what was pasted above it, which keeps its line numbers.
bool cleanDump(std::string& text) {
    const std::string_view head = std::string_view(text).substr(0, 1 << 14);
    const std::size_t start =
        std::min(head.find("# Configuration from machine:"), head.find("# condor_config_val $CondorVersion"));
    if (start == std::string::npos) {
        return false;
    }
    text.replace(0, start, static_cast<std::size_t>(std::ranges::count(head.substr(0, start), '\n')), '\n');
    return true;
}

/// Files that are never exported need not carry a site's security settings into a scenario.
void blankSecuritySettings(std::string& text) {
    static const QRegularExpression security(
        R"(^(\w+\.)?(?!GROUP_|ALLOW_PSLOT)((SEC|ALLOW|DENY|AUTH|GSI|KERBEROS)_|\w*(PASSWORD|SECRET|TOKEN|_KEY)))",
        QRegularExpression::CaseInsensitiveOption);
    std::string kept;
    std::size_t copied = 0;
    config::StatementReader reader(text);
    while (const auto statement = reader.next(false, false)) {
        if (statement->kind == config::Statement::Kind::Assignment && config::isValidName(statement->name) &&
            QString::fromStdString(statement->name).contains(security)) {
            kept.append(text, copied, statement->lines.begin - copied).append(statement->name).append(" = (not kept)");
            kept.append(static_cast<std::size_t>(statement->lastLine - statement->firstLine) + 1, '\n');
            copied = statement->lines.end;
        }
    }
    text = kept.append(text, copied);
}

} // namespace

Outcome<Config> loadConfig(const std::vector<std::string>& filesAndFolders, const Config& like) {
    Config loaded;
    Problems problems;
    const std::vector<std::string> paths = withFoldersOpened(filesAndFolders, problems);
    bool anyDump = false;
    for (const std::string& path : paths) {
        Outcome<std::string> text = readFile(path, config::maxFileBytes);
        append(problems, text.problems);
        loaded.earlierFiles.push_back({path, std::move(text.value).value_or("")});
        anyDump |= cleanDump(loaded.earlierFiles.back().text);
    }
    if (paths.size() == 1 && !anyDump) {
        const std::string text = std::move(loaded.earlierFiles.front().text);
        loaded = {.text = text, .name = paths.front(), .importedText = text};
    }
    loaded.localName = like.localName;
    loaded.negotiators = like.negotiators;
    loaded.version = like.version;
    IncludeLoader loader(paths.empty() ? "" : paths.front(), problems);
    const auto finder = [&](const std::string& path, const config::Source& includer) {
        return loader.find(path, includer);
    };
    // An `if` may show each daemon other files.
    std::vector<config::Daemon> daemons;
    for (const char* knob : {"GROUP_NAMES", "DEFRAG_INTERVAL", "SLOT_WEIGHT", "UID_DOMAIN"}) {
        daemons.push_back(config::daemonThatReads(*config::findKnob(knob), loaded));
    }
    for (std::size_t index = 0; index < std::min(loaded.negotiators.size(), config::maxNegotiators); ++index) {
        daemons.push_back({.localName = loaded.negotiators[index], .version = loaded.version});
    }
    for (const config::Daemon& daemon : daemons) {
        if (config::parseConfig(loaded, daemon, finder).isSameForAllDaemons) {
            break;
        }
    }
    if (hasErrors(problems)) {
        return {{}, problems};
    }
    loaded.includedFiles = loader.files();
    for (std::vector<ConfigFile>* files : {&loaded.earlierFiles, &loaded.includedFiles}) {
        for (ConfigFile& file : *files) {
            blankSecuritySettings(file.text);
        }
    }
    return {std::move(loaded), problems};
}

} // namespace quotalab
