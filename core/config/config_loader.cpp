#include "core/config/config_loader.h"

#include "core/base/files.h"
#include "core/base/folder.h"
#include "core/base/text.h"
#include "core/config/limits.h"
#include "core/config/parsed_config.h"

#include <QRegularExpression>

#include <filesystem>
#include <map>

namespace quotalab {
namespace {

/// For a file that HTCondor would come upon by itself, in a folder or through an `include`.
void warnIfPacked(const InputFile& file, Problems& problems) {
    if (file.isPacked()) {
        problems.push_back({Severity::Warning,
                            "packed-config",
                            {file.path()},
                            "This file is in gzip. It is unpacked here, but HTCondor itself cannot read it."});
    }
}

/// Reads the files that `include` lines name, once each.
class IncludeLoader {
public:
    IncludeLoader(const std::string& firstFile, InputFiles& opened, Problems& problems)
        : m_firstFile(firstFile), m_opened(opened), m_problems(problems) {}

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
            const std::string found = pathBeside(neighbour, path);
            if (std::error_code missing;
                std::filesystem::is_regular_file(found, missing) || std::filesystem::is_fifo(found, missing)) {
                const InputFile file = m_opened.add(found);
                Outcome<std::string> text = readFile(file, config::maxFileBytes);
                append(m_problems, text.problems);
                if (text.value && !text.value->empty()) {
                    warnIfPacked(file, m_problems);
                }
                m_files[path] = {found, text.value.value_or("")};
                return;
            }
        }
    }

    std::string m_firstFile;
    InputFiles& m_opened;
    Problems& m_problems;
    std::map<std::string, ConfigFile> m_files; ///< By the path as written; each is named by where it was found.
};

/// In HTCondor's order, less what LOCAL_CONFIG_DIR_EXCLUDE_REGEXP leaves out by default.
InputFiles filesInFolder(const std::string& folder, Problems& problems) {
    static const QRegularExpression excluded(R"(^[.#]|(~|\.(pl|py|sh|rpmsave|rpmnew|dpkg-old|dpkg-dist|cfsaved))$)");
    const auto [names, unreadable] = namesInFolder(folder);
    append(problems, unreadable);
    InputFiles files;
    for (const std::string& name : names.value_or(std::vector<std::string>())) {
        const std::string path = std::filesystem::path(folder) / name;
        if (std::error_code missing;
            !QString::fromStdString(name).contains(excluded) && std::filesystem::is_regular_file(path, missing)) {
            if (const InputFile file = files.add(path); file.size() > 0) {
                warnIfPacked(file, problems);
            }
        }
    }
    if (names && files.empty()) {
        problems.push_back({Severity::Error, "unreadable-file", {folder}, "This folder holds no config files."});
    }
    return files;
}

std::vector<ConfigFile> readConfigFiles(const InputFiles& filesAndFolders, Problems& problems) {
    std::vector<ConfigFile> files;
    std::size_t totalBytes = 0;
    const auto read = [&](const InputFile& file) {
        // Past this limit, the parser stops with an error at a file that has been read.
        if (totalBytes > config::maxTotalBytes) {
            return false;
        }
        auto [text, unreadable] = readFile(file, config::maxFileBytes);
        append(problems, unreadable);
        totalBytes += files.emplace_back(ConfigFile{file.path(), std::move(text).value_or("")}).text.size();
        return unreadable.empty();
    };
    for (const InputFile& given : filesAndFolders) {
        if (given.isFolder()) {
            std::ranges::for_each(filesInFolder(given.path(), problems), read);
        } else if (read(given) && trimmed(files.back().text).empty()) {
            problems.push_back({Severity::Warning, "empty-config", {given.path()}, "It is empty, so it sets nothing."});
        }
    }
    return files;
}

/// If the text is a dump, blanks out what was pasted above it, which keeps its line numbers.
bool cleanDump(std::string& text) {
    // A daemon that is asked from afar puts its own name into either heading.
    static const QRegularExpression heading(R"(# (Configuration from (machine:|\w+ on .*<)|[\w.]+ \$CondorVersion))");
    const std::string_view head = std::string_view(text).substr(0, 1 << 14);
    const QRegularExpressionMatch found = heading.match(QString::fromLatin1(head));
    if (!found.hasMatch()) {
        return false;
    }
    const auto start = static_cast<std::size_t>(found.capturedStart());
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

Problems warnOfEmptyConfig(const Config& config) {
    const auto isBlank = [](std::string_view text) { return !config::StatementReader(text).next(false, false); };
    if (!isBlank(config.text) || !std::ranges::all_of(config.earlierFiles, isBlank, &ConfigFile::text)) {
        return {};
    }
    return {{Severity::Warning,
             "empty-config",
             {config.earlierFiles.empty() ? config.name : config.earlierFiles.front().name},
             "The config sets nothing, so there are no groups and every knob has its default."}};
}

Outcome<Config> loadConfig(const std::vector<std::string>& filesAndFolders, const Config& like) {
    return ConfigLoader(filesAndFolders).load(like);
}

Outcome<Config> ConfigLoader::load(const Config& like) {
    Config loaded;
    Problems problems;
    loaded.earlierFiles = readConfigFiles(m_given, problems);
    const std::string firstFile = loaded.earlierFiles.empty() ? "" : loaded.earlierFiles.front().name;
    bool anyDump = false;
    for (ConfigFile& file : loaded.earlierFiles) {
        anyDump |= cleanDump(file.text);
    }
    if (loaded.earlierFiles.size() == 1 && !anyDump) {
        const std::string text = std::move(loaded.earlierFiles.front().text);
        loaded = {.text = text, .name = firstFile, .importedText = text};
    }
    loaded.localName = like.localName;
    loaded.negotiators = like.negotiators;
    loaded.version = like.version;
    IncludeLoader loader(firstFile, m_included, problems);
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
    if (problems.empty()) {
        problems = warnOfEmptyConfig(loaded);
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
