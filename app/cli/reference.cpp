#include "app/cli/reference.h"

#include <QString>

namespace quotalab::cli {
namespace {

std::string roffText(const std::string& text) {
    return "\\&" + QString::fromStdString(text).replace('\\', "\\e").replace('-', "\\-").toStdString() + "\n";
}

std::string manSection(const Command& command) {
    std::string text = ".SS " + roffText(command.name + " " + command.arguments) + roffText(command.summary);
    for (const Option& option : allOptions(command)) {
        if (option.name != "help") {
            const std::string letter = option.letter != '\0' ? std::string{'-', option.letter, ',', ' '} : "";
            text += ".TP\n.B " + roffText(letter + "--" + option.name + " " + option.valueName) + roffText(option.help);
        }
    }
    return text + ".PP\nExample:\n.IP\n.EX\n" + roffText(command.example) + ".EE\n";
}

/// For use between single quotes, in a specification of zsh's _arguments.
std::string zshText(const std::string& text) {
    return QString::fromStdString(text).replace('\'', "'\\''").replace(']', "\\]").replace(':', "\\:").toStdString();
}

std::string formatWords(const Command& command) {
    std::string words;
    for (const Format format : command.formats) {
        words += (words.empty() ? "" : " ") + nameOf(format);
    }
    return words;
}

} // namespace

std::string manPage(const std::vector<Command>& commands) {
    std::string text = R"(.TH QUOTALAB\-CLI 1 "" "Quotalab )" QUOTALAB_VERSION R"("
.SH NAME
quotalab\-cli \- show what HTCondor's negotiator does with a set of group quotas
.SH SYNOPSIS
.B quotalab\-cli
.I COMMAND
.RI [ arguments ]
.RI [ options ]
.SH DESCRIPTION
This is Quotalab without the window, for a central manager or for CI.
It checks configs, builds scenarios from a config and a pool's ads, and simulates their negotiation cycles.
Results go to standard output, and messages to standard error.
A file to read may be a pipe, \- for standard input, or gzip.
Every command takes
.BR \-\-help .
.SH COMMANDS
)";
    for (const Command& command : commands) {
        text += manSection(command);
    }
    return text + R"(.SH EXIT STATUS
0 when done, 1 if the input has errors or the output could not be written, 2 for a wrong call,
and 3 if a promise is broken or a finding that \-\-fail\-on names is found.
.SH SEE ALSO
.BR quotalab (1),
.BR condor_userprio (1),
and the manual in
.IR share/doc/quotalab .
)";
}

std::string bashCompletion(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += command.name + " ";
        cases += "    " + command.name + ") formats='" + formatWords(command) + "' options='";
        for (const Option& option : allOptions(command)) {
            cases += " --" + option.name;
        }
        cases += "' ;;\n";
    }
    return R"(_quotalab_cli() {
    local formats options words word=${COMP_WORDS[COMP_CWORD]}
    case ${COMP_WORDS[1]} in
)" + cases +
           R"(    esac
    if ((COMP_CWORD == 1)); then
        words=')" +
           names + R"sh(--help --version'
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --format ]]; then
        words=$formats
    elif [[ $word == -* ]]; then
        words=$options
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _quotalab_cli quotalab-cli
)sh";
}

std::string zshCompletion(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += "    '" + command.name + ":" + zshText(command.summary) + "'\n";
        cases += command.name + ") _arguments";
        for (const Option& option : allOptions(command)) {
            const std::string values = option.name == "format" ? "(" + formatWords(command) + ")" : "_files";
            cases += " '--" + option.name + "[" + zshText(option.help) + "]" +
                     (option.valueName.empty() ? "" : ":" + zshText(option.valueName) + ":" + values) + "'";
        }
        cases += " '*:file:_files' ;;\n";
    }
    return "#compdef quotalab-cli\nlocal -a names=(\n" + names + R"()
if ((CURRENT == 2)); then
    _describe command names
    return
fi
shift words
((CURRENT--))
case $words[1] in
)" + cases +
           "esac\n";
}

} // namespace quotalab::cli
