#include "app/cli/output.h"

#include <QJsonDocument>

#include <cstdio>
#include <set>

namespace quotalab::cli {

void print(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
}

void printJson(const QJsonDocument& document) {
    print(document.toJson().toStdString());
}

void printMessage(std::string_view line) {
    std::fflush(stdout); // keeps the order where both streams go to one place
    std::fwrite(line.data(), 1, line.size(), stderr);
    std::fputc('\n', stderr);
}

ExitStatus report(const Problems& problems) {
    // Loading a scenario and running it both check it, and so find the same warnings.
    static std::set<std::string> reported;
    for (const Problem& problem : problems) {
        if (const auto [line, isNew] = reported.insert(describe(problem)); isNew) {
            printMessage(*line);
        }
    }
    return hasErrors(problems) ? ExitStatus::BadInput : ExitStatus::Success;
}

bool finishOutput() {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) {
        return true;
    }
    printMessage("quotalab-cli: error: Standard output could not be written, so the result is incomplete.");
    return false;
}

} // namespace quotalab::cli
