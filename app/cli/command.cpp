#include "app/cli/command.h"

#include "app/cli/output.h"
#include "core/base/text.h"

#include <QCommandLineOption>
#include <QCommandLineParser>
#include <QLatin1Char>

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

void checkArgumentCount(const Command& command, const Call& call) {
    const std::string usage = " The call is: quotalab-cli " + command.name + " " + command.arguments;
    if (call.arguments.size() < command.leastArguments) {
        throw WrongCall("An argument is missing." + usage);
    }
    if (call.arguments.size() > command.mostArguments) {
        throw WrongCall("\"" + call.arguments[command.mostArguments] + "\" is one argument too many." + usage);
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

std::optional<std::string> Call::text(const std::string& option) const {
    const auto found = options.find(option);
    return found == options.end() ? std::nullopt : std::optional(found->second);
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
        line << QString::fromStdString(shielded ? '\0' + word : word);
    }
    if (!parser.parse(line)) {
        throw WrongCall(parser.errorText().toStdString());
    }

    Call call;
    for (const QString& argument : parser.positionalArguments()) {
        call.arguments.push_back(QString(argument).remove(QChar::Null).toStdString());
    }
    for (const Option& option : options) {
        if (const QString name = QString::fromStdString(option.name); parser.isSet(name)) {
            call.options[option.name] =
                option.valueName.empty() ? "" : parser.value(name).remove(QChar::Null).toStdString();
        }
    }
    if (call.has("help")) {
        printHelp(command, parser);
        return ExitStatus::Success;
    }
    checkArgumentCount(command, call);
    if (!command.formats.empty()) {
        call.format = chosenFormat(command, call);
    }
    return command.run(call);
}

} // namespace quotalab::cli
