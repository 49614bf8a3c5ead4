#include "app/cli/output.h"

#include <QJsonDocument>

#include <cstdio>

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
    for (const Problem& problem : problems) {
        printMessage(describe(problem));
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
