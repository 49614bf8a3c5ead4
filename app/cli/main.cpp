#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "app/cli/reference.h"
#include "core/base/failure.h"

#include <QCoreApplication>

#include <algorithm>
#include <csignal>

namespace quotalab::cli {
namespace {

std::vector<Command> allCommands() {
    // In the order that --help lists them.
    return {checkCommand(),    snapshotCommand(), importCommand(), backtestCommand(), exportCommand(),
            simulateCommand(), promisesCommand(), verifyCommand(), solveCommand(),    explainCommand(),
            sweepCommand(),    compareCommand(),  reportCommand(), generateCommand(), adsCommand(),
            userprioCommand(), evalCommand(),     benchCommand()};
}

std::string overview() {
    constexpr std::size_t nameWidth = 12;
    std::string text = "Usage: quotalab-cli COMMAND [arguments] [options]\n\n"
                       "Shows what HTCondor's negotiator does with a set of group quotas.\n"
                       "A file to read may be a pipe, - for standard input, or gzip.\n\nCommands:\n";
    for (Command& command : allCommands()) {
        command.name.resize(nameWidth, ' ');
        text += "  " + command.name + command.summary + "\n";
    }
    return text + "\nOptions:\n"
                  "  --help      Prints this help. After a command, prints its options and an example.\n"
                  "  --version   Prints the version.\n"
                  "  --man, --bash-completion, --zsh-completion\n"
                  "              Print the man page, or a script for the shell.\n\n"
                  "Example:\n"
                  "  quotalab-cli import 50-groups.conf -o pool.json && quotalab-cli simulate pool.json\n";
}

ExitStatus refuse(const std::string& program, const std::string& cause) {
    printMessage(program + ": " + cause + "\nSee \"" + program + " --help\".");
    return ExitStatus::WrongCall;
}

ExitStatus dispatch(const std::vector<std::string>& words) {
    if (words.empty()) {
        printMessage(overview());
        return ExitStatus::WrongCall;
    }
    const std::string& first = words.front();
    if (first == "help" && words.size() == 2) {
        return dispatch({words.back(), "--help"});
    }
    if (first == "--help" || first == "-h" || first == "help") {
        print(overview());
        return ExitStatus::Success;
    }
    if (first == "--version") {
        print("quotalab-cli " QUOTALAB_VERSION "\n");
        return ExitStatus::Success;
    }
    const std::vector<Command> commands = allCommands();
    for (const auto& [option, write] : {std::pair("--man", &manPage), std::pair("--bash-completion", &bashCompletion),
                                        std::pair("--zsh-completion", &zshCompletion)}) {
        if (first == option) {
            print(write(commands));
            return ExitStatus::Success;
        }
    }
    const auto command = std::ranges::find(commands, first, &Command::name);
    if (command == commands.end()) {
        return refuse("quotalab-cli", "\"" + first + "\" is not a command.");
    }
    try {
        return runCommand(*command, {words.begin() + 1, words.end()});
    } catch (const WrongCall& wrong) {
        return refuse("quotalab-cli " + first, wrong.what());
    } catch (...) {
        printMessage("quotalab-cli: error: " + problemOfCurrentException().message);
        return ExitStatus::BadInput;
    }
}

} // namespace
} // namespace quotalab::cli

int main(int argc, char** argv) {
    using namespace quotalab::cli;
    const QCoreApplication application(argc, argv);
    std::signal(SIGXFSZ, SIG_IGN); // past `ulimit -f`, a write then fails as it does on a full disk
    const ExitStatus status = dispatch({argv + 1, argv + argc});
    const bool written = finishOutput();
    endIfInterrupted();
    return static_cast<int>(written ? status : ExitStatus::BadInput);
}
