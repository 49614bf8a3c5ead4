#include "core/config/parsed_config.h"

#include "core/base/stray_characters.h"
#include "core/base/text.h"
#include "core/config/condition.h"
#include "core/config/expander.h"
#include "core/config/limits.h"
#include "core/config/metaknobs.h"

#include <algorithm>

namespace quotalab::config {
namespace {

/// An `if` that has not met its `endif`.
struct OpenIf {
    std::size_t entry = 0;
    bool isActive = false;
    bool isDecided = false; ///< No later branch may be taken.
    bool hasElse = false;
};

std::string whyNoName(std::string_view name) {
    if (name.empty()) {
        return "The name before the \"=\" is empty.";
    }
    const std::string start =
        excerpt(name) + " cannot be a knob's name, which has only letters, digits, \"_\" and \".\".";
    if (const std::string note = strayCharacterNote(name); !note.empty()) {
        return start + note;
    }
    if (name.ends_with('@')) {
        return start + " Put a space before \"@=\".";
    }
    return name.find('-') == std::string_view::npos ? start
                                                    : start + " Use \"_\" for the hyphen, in a group's name too.";
}

/// Whether the name has a prefix, as NEGOTIATOR.X has. The dots in a group's knobs are no prefix.
bool namesDaemon(std::string_view name) {
    return name.find('.') != std::string_view::npos && !startsWithIgnoringCase(name, "GROUP_");
}

class ConfigParser {
public:
    ConfigParser(ParsedConfig& parsed, const IncludeFinder& finder)
        : m_parsed(parsed), m_finder(finder), m_expander(parsed.macros) {}

    void read(Source source, int depth) {
        const std::size_t index = m_parsed.sources.size();
        source.appendAt = source.text.size();
        m_parsed.sources.push_back(source);
        if (!isReadable(source)) {
            return;
        }
        if (index == 0) {
            m_parsed.entries.reserve(
                std::min(static_cast<std::size_t>(std::ranges::count(source.text, '\n')) + 1, maxStatements));
        }
        StatementReader reader(source.text);
        std::vector<OpenIf> open;
        while (!m_hasGivenUp) {
            const bool isActive = open.empty() || open.back().isActive;
            auto statement = reader.next(!isActive, !open.empty());
            if (!statement) {
                reportUnclosed(open);
                break;
            }
            m_current = m_parsed.entries.size();
            m_parsed.entries.push_back({std::move(*statement), index, isActive, !open.empty()});
            if (!followConditional(open) && isActive) {
                carryOut(depth);
            }
            checkLimits();
        }
        m_parsed.isSameForAllDaemons = m_parsed.isSameForAllDaemons && !m_expander.askedForDaemon();
    }

private:
    Entry& current() { return m_parsed.entries[m_current]; }
    const Statement& statement() { return current().statement; }

    void report(Severity severity, std::string code, std::string message) {
        m_parsed.problems.push_back({severity, std::move(code), m_parsed.locate(current()), std::move(message)});
    }

    void fail(std::string code, std::string message) { report(Severity::Error, std::move(code), std::move(message)); }

    void giveUp(const std::string& cause) {
        if (!m_hasGivenUp) {
            fail("limit", cause + " The rest is not read.");
        }
        m_hasGivenUp = true;
    }

    void adopt(const Problems& problems) {
        for (const Problem& problem : problems) {
            report(problem.severity, problem.code, problem.message);
            m_hasGivenUp = m_hasGivenUp || problem.code == "limit";
        }
    }

    std::optional<std::string> expand(std::string_view text) {
        Outcome<std::string> expanded = m_expander.expand(text);
        adopt(expanded.problems);
        return std::move(expanded.value);
    }

    void checkLimits() {
        if (m_parsed.entries.size() > maxStatements) {
            giveUp("The config has more than " + std::to_string(maxStatements) + " statements.");
        } else if (m_parsed.problems.size() >= maxSyntaxErrors) {
            giveUp(std::to_string(maxSyntaxErrors) + " lines have faults. Is this an HTCondor config?");
        }
    }

    bool isReadable(const Source& source) {
        const auto refuse = [&](std::string code, std::string message) {
            m_parsed.problems.push_back({Severity::Error, std::move(code), {source.name, 1}, std::move(message)});
        };
        m_totalBytes += source.text.size();
        if (m_totalBytes > maxTotalBytes) {
            refuse("limit", "The config is larger than the limit of " + std::to_string(maxTotalBytes >> 20) + " MiB.");
            m_hasGivenUp = true;
            return false;
        }
        if (source.text.find('\0') != std::string_view::npos) {
            refuse("not-text", "It holds NUL bytes, as UTF-16, binary and compressed files do. Save it as UTF-8 text.");
            return false;
        }
        if (source.text.find('\n') == std::string_view::npos &&
            trimmed(source.text).find('\r') != std::string_view::npos) {
            refuse(
                "not-text",
                "Its lines end in a bare carriage return, so HTCondor reads them as one. Save it with Unix line ends.");
            return false;
        }
        if (source.text.starts_with(byteOrderMark)) {
            refuse("byte-order-mark", "The file starts with an invisible byte-order mark, which HTCondor takes for "
                                      "part of a name. Save it as UTF-8 without a BOM.");
        }
        return true;
    }

    /// Lines that are added to the file must come before the current statement.
    void keepAdditionsAbove() {
        std::size_t& appendAt = m_parsed.sources[current().source].appendAt;
        appendAt = std::min(appendAt, statement().lines.begin);
    }

    void reportUnclosed(const std::vector<OpenIf>& open) {
        for (std::size_t i = 0; i < std::min(open.size(), maxSyntaxErrors); ++i) {
            m_current = open[i].entry;
            fail("unbalanced-if", "This \"if\" has no \"endif\" in its file. Add one after its last line.");
            keepAdditionsAbove();
        }
    }

    bool conditionHolds() {
        const auto condition = expand(statement().value);
        if (!condition) {
            return false;
        }
        const auto truth = statement().value.empty() ? std::nullopt : evaluateCondition(*condition, m_parsed.macros);
        if (!truth) {
            fail("bad-condition",
                 "HTCondor cannot test " + excerpt(*condition) +
                     ". A condition is true, false, a number, \"defined NAME\" or \"version >= 9.0\", with an optional "
                     "\"!\". For anything more, put the expression in a macro and test $INT(NAME).");
        }
        return truth.value_or(false);
    }

    /// False if the statement is no part of an `if`.
    bool followConditional(std::vector<OpenIf>& open) {
        using enum Statement::Kind;
        const Statement::Kind kind = statement().kind;
        if (kind == If) {
            const bool holds = current().isActive && conditionHolds();
            open.push_back({m_current, holds, holds || !current().isActive});
        } else if (kind != Elif && kind != Else && kind != Endif) {
            return false;
        } else if (open.empty()) {
            fail("unbalanced-if", "This " + excerpt(statement().name) + " has no \"if\" before it in its file.");
        } else if (kind == Endif) {
            open.pop_back();
        } else {
            takeBranch(open.back());
        }
        return true;
    }

    void takeBranch(OpenIf& open) {
        const bool isElse = statement().kind == Statement::Kind::Else;
        if (open.hasElse) {
            fail("unbalanced-if",
                 "This " + excerpt(statement().name) + " comes after an \"else\", which must be the last branch.");
        } else if (isElse && startsWithIgnoringCase(statement().value, "if ")) {
            report(Severity::Warning, "ignored-text", R"(HTCondor reads "else if" as a plain "else". Write "elif".)");
        }
        open.hasElse = open.hasElse || isElse;
        open.isActive = !open.isDecided && (isElse || conditionHolds());
        open.isDecided = open.isDecided || open.isActive;
    }

    void carryOut(int depth) {
        using enum Statement::Kind;
        switch (statement().kind) {
        case Assignment:
            return assign();
        case Include:
            return include(depth);
        case Use:
            return use();
        case Error:
            return fail("error-statement", "The config stops HTCondor here, saying " +
                                               excerpt(expand(statement().value).value_or("")) + ".");
        case Warning:
            return report(Severity::Warning, "warning-statement",
                          "The config warns: " + excerpt(expand(statement().value).value_or("")) + ".");
        case UnclosedBlock:
            keepAdditionsAbove();
            return fail("unclosed-block", "The value of " + excerpt(statement().name) +
                                              " never ends. Close it with the line " +
                                              excerpt("@" + statement().value) + ".");
        default:
            return fail("syntax",
                        excerpt(statement().value) +
                            " sets nothing. Write NAME = value, start a comment with \"#\", or end the line above "
                            "with \"\\\" to continue it.");
        }
    }

    void assign() {
        auto name = expand(statement().name);
        if (!name) {
            return;
        }
        if (!isValidName(*name)) {
            return fail("bad-name", whyNoName(*name));
        }
        if (!statement().words.empty()) {
            report(Severity::Warning, "ignored-text",
                   "HTCondor ignores " + excerpt(statement().words) + " and sets " + excerpt(*name) +
                       ". A name has no spaces.");
        }
        if (statement().strayCommentLine != 0) {
            report(Severity::Warning, "comment-in-value",
                   "The comment on line " + std::to_string(statement().strayCommentLine) + " ends the value of " +
                       excerpt(*name) +
                       ", and its last character becomes part of it. End the comment with \"\\\" too.");
        }
        if (namesDaemon(*name)) {
            m_parsed.isSameForAllDaemons = false;
        }
        adopt(m_expander.assign(m_parsed.macros, *name, statement().value, m_current));
        current().assigned = std::move(*name);
    }

    void use() {
        const std::string& category = statement().words;
        for (const std::string_view name : metaknobNames(statement().value)) {
            const std::string shown = excerpt("use " + category + " : " + std::string(name));
            const auto metaknob = findMetaknob(category, name);
            if (!metaknob) {
                return fail(
                    "unknown-metaknob",
                    "HTCondor 25.7 has no " + shown +
                        ". \"condor_config_val use CATEGORY\" lists what ROLE, FEATURE, POLICY and SECURITY offer.");
            }
            for (const Metaknob::Setting& setting : metaknob->settings) {
                adopt(m_expander.assign(m_parsed.macros, setting.name, setting.value, m_current));
            }
            if (!metaknob->isComplete) {
                report(Severity::Warning, "unexpanded-metaknob",
                       shown + " can change ranks and preemption, and is not expanded. To simulate it, paste in what "
                               "condor_config_val prints for it.");
            }
        }
    }

    void include(int depth) {
        auto options = splitAtAny(statement().words, " \t");
        const bool isOptional = !options.empty() && (options[0] == "ifexist" || options[0] == "ifexists");
        options.erase(options.begin(), options.begin() + (isOptional ? 1 : 0));
        if (!options.empty() && options[0] != "command" && options[0] != "output") {
            return fail("syntax", excerpt(options[0]) +
                                      R"( cannot follow "include". Only "ifexist" and "command" can, in lower case.)");
        }
        if (!options.empty() || trimmed(statement().value).ends_with('|')) {
            return report(Severity::Warning, "include-command",
                          "The command " + excerpt(statement().value) +
                              " is not run, so whatever it sets is missing. To simulate it, save its output and "
                              "include that file.");
        }
        if (const auto path = expand(statement().value)) {
            includeFile(std::string(trimmed(*path)), isOptional, depth);
        }
    }

    void includeFile(const std::string& path, bool isOptional, int depth) {
        if (depth >= maxIncludeDepth) {
            return giveUp("Includes are nested " + std::to_string(maxIncludeDepth) + " deep. Does " + excerpt(path) +
                          " include itself?");
        }
        if (++m_includes > maxIncludes) {
            return giveUp("The config includes more than " + std::to_string(maxIncludes) + " files.");
        }
        if (const std::string* text = m_finder(path, m_parsed.sources[current().source])) {
            read({path, *text, Source::Role::Included}, depth + 1);
        } else if (!isOptional) {
            fail("missing-include", "The included file " + excerpt(path) +
                                        " was not found when the config was loaded. Put it beside the config and load "
                                        "that again, or write \"include ifexist\".");
        }
    }

    ParsedConfig& m_parsed;
    const IncludeFinder& m_finder;
    Expander m_expander;
    std::size_t m_current = 0;
    std::size_t m_totalBytes = 0;
    std::size_t m_includes = 0;
    bool m_hasGivenUp = false;
};

} // namespace

Location ParsedConfig::locate(const Entry& entry) const {
    return {sources[entry.source].name, entry.statement.firstLine};
}

ParsedConfig parseConfig(const Config& config, Daemon daemon, const IncludeFinder& finder) {
    const IncludeFinder captured = [&](const std::string& path, const Source&) -> const std::string* {
        const auto found = std::ranges::find(config.includedFiles, path, &ConfigFile::name);
        return found == config.includedFiles.end() ? nullptr : &found->text;
    };
    ParsedConfig parsed{{}, {}, MacroTable(std::move(daemon)), {}};
    ConfigParser parser(parsed, finder ? finder : captured);
    for (const ConfigFile& file : config.earlierFiles) {
        parser.read({file.name, file.text, Source::Role::Earlier}, 0);
    }
    parser.read({config.name, config.text, Source::Role::Edited}, 0);
    return parsed;
}

} // namespace quotalab::config
