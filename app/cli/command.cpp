#include "app/cli/command.h"

#include "app/cli/output.h"
#include "core/base/text.h"
#include "core/scenario/scenario_file.h"

#include <QCommandLineOption>
#include <QCommandLineParser>
#include <QLatin1Char>

#include <algorithm>

namespace quotalab::cli {
namespace {

std::string formatNames(const Command& command) {
    std::string names;
    for (const Format format : command.formats) {
        names += (names.empty() ? "" : format == command.formats.back() ? " or " : ", ") + nameOf(format);
    }
    return names;
}

Format chosenFormat(const Command& command, const Call& call) {
    const auto name = call.text("format");
    for (const Format format : command.formats) {
        if (!name || equalIgnoringCase(*name, nameOf(format))) {
            return format;
        }
    }
    throw WrongCall("--format takes " + formatNames(command) + ", not \"" + name.value_or("") + "\".");
}

// A word may be a file's name, in any encoding. Latin-1 carries all bytes through Qt's parser unchanged.
QString carried(const std::string& word) {
    return QString::fromLatin1(word.data(), std::ssize(word));
}

std::string bytesOf(QString word) {
    return word.remove(QChar::Null).toLatin1().toStdString();
}

QCommandLineOption qtOption(const Option& option) {
    QStringList names;
    if (option.letter != '\0') {
        names << QString(QLatin1Char(option.letter));
    }
    names << QString::fromStdString(option.name);
    return {names, QString::fromStdString(option.help), QString::fromStdString(option.valueName)};
}

void printHelp(const Command& command, const QCommandLineParser& parser) {
    // Qt's usage line has no place for the command's name, so only its list of options is taken.
    const QString qtHelp = parser.helpText();
    print("Usage: quotalab-cli " + command.name + " " + command.arguments + " [options]\n\n" + command.summary +
          "\n\n" + qtHelp.mid(qtHelp.indexOf(QStringLiteral("Options:"))).toStdString() + "\nExample:\n  " +
          command.example + "\n");
}

/// Qt gives an option one value, so this repeats a list's option before each further one. A list ends at the next
/// option or at a scenario, and takes at most `spare` words in all, so that the command keeps its arguments.
QStringList withListsSpeltOut(const QStringList& line, const std::vector<Option>& options, qsizetype spare,
                              const Call& call) {
    QStringList spelt;
    QString list;
    for (const QString& word : line) {
        if (word.startsWith('-') && word != "-") {
            const auto isList = [&](const Option& option) {
                return option.valueName.ends_with("...") && word == QString::fromStdString("--" + option.name);
            };
            list = std::ranges::any_of(options, isList) ? word : QString();
        } else if (!list.isEmpty() && spelt.back() != list) {
            list = spare > 0 && !isScenarioFile(call.input(bytesOf(word))) ? list : QString();
            if (!list.isEmpty()) {
                spelt << list;
                --spare;
            }
        }
        spelt << word;
    }
    return spelt;
}

void checkArgumentCount(const Command& command, const Call& call) {
    const std::string usage = " The call is: quotalab-cli " + command.name + " " + command.arguments;
    if (call.arguments.size() < command.leastArguments) {
        throw WrongCall("An argument is missing." + usage);
    }
    if (call.arguments.size() > command.mostArguments) {
        throw WrongCall("\"" + call.arguments[command.mostArguments] + "\" is one argument too many." + usage);
    }
}

void checkStandardInput(const Command& command, const Call& call) {
    std::vector<std::string> paths = call.arguments;
    for (const Option& option : command.options) {
        if (option.name != "output") {
            std::ranges::copy(call.texts(option.name), std::back_inserter(paths));
        }
    }
    if (const auto cause = standardInputTwiceIn(paths)) {
        throw WrongCall(*cause);
    }
}

} // namespace

std::string nameOf(Format format) {
    switch (format) {
    case Format::Json:
        return "json";
    case Format::Csv:
        return "csv";
    case Format::Table:
        break;
    }
    return "table";
}

std::vector<Option> allOptions(const Command& command) {
    std::vector<Option> options = command.options;
    if (!command.formats.empty()) {
        options.push_back({"format", "FORMAT",
                           "Prints " + formatNames(command) + " (default: " + nameOf(command.formats.front()) + ")."});
    }
    options.push_back({"help", "", "Prints this help.", 'h'});
    return options;
}

InputFiles Call::inputs(const std::vector<std::string>& paths) const {
    InputFiles files;
    for (const std::string& path : paths) {
        files.push_back(input(path));
    }
    return files;
}

std::optional<std::string> Call::text(const std::string& option) const {
    const auto found = options.find(option);
    return found == options.end() ? std::nullopt : std::optional(found->second.back());
}

std::vector<std::string> Call::texts(const std::string& option) const {
    const auto found = options.find(option);
    return found == options.end() ? std::vector<std::string>() : found->second;
}

std::vector<std::string> Call::words(const std::string& option) const {
    std::vector<std::string> all;
    for (const std::string& value : texts(option)) {
        for (const std::string_view word : splitAtAny(value)) {
            all.emplace_back(word);
        }
    }
    return all;
}

std::optional<std::int64_t> Call::integer(const std::string& option, std::int64_t least, std::int64_t most) const {
    const auto given = text(option);
    if (!given) {
        return {};
    }
    bool isNumber = false;
    const std::int64_t number = QString::fromStdString(*given).toLongLong(&isNumber);
    if (!isNumber || number < least || number > most) {
        throw WrongCall("--" + option + " takes a whole number from " + std::to_string(least) + " to " +
                        std::to_string(most) + ", not \"" + *given + "\".");
    }
    return number;
}

ExitStatus runCommand(const Command& command, const std::vector<std::string>& words) {
    const std::vector<Option> options = allOptions(command);
    QCommandLineParser parser;
    for (const Option& option : options) {
        parser.addOption(qtOption(option));
    }
    QStringList line{QString::fromStdString(command.name)};
    for (const std::string& word : words) {
        // A zero byte, which no real word holds, keeps Qt from taking it for an option.
        const bool shielded =
            command.argumentsMayStartWithMinus && word.starts_with('-') && !word.starts_with("--") && word != "-h";
        line << carried(shielded ? '\0' + word : word);
    }
    Call call;
    if (!parser.parse(line) ||
        !parser.parse(withListsSpeltOut(
            line, options, parser.positionalArguments().size() - static_cast<qsizetype>(command.leastArguments),
            call))) {
        throw WrongCall(bytesOf(parser.errorText()));
    }

    for (const QString& argument : parser.positionalArguments()) {
        call.arguments.push_back(bytesOf(argument));
    }
    for (const Option& option : options) {
        if (const QString name = QString::fromStdString(option.name); parser.isSet(name)) {
            for (const QString& value : option.valueName.empty() ? QStringList{""} : parser.values(name)) {
                call.options[option.name].push_back(bytesOf(value));
            }
        }
    }
    if (call.has("help")) {
        printHelp(command, parser);
        return ExitStatus::Success;
    }
    checkArgumentCount(command, call);
    checkStandardInput(command, call);
    if (!command.formats.empty()) {
        call.format = chosenFormat(command, call);
    }
    return command.run(call);
}

} // namespace quotalab::cli
