#include "app/cli/commands.h"
#include "app/cli/matrix_table.h"
#include "app/cli/output.h"
#include "app/cli/scenario_input.h"
#include "core/base/files.h"
#include "core/promises/implied.h"
#include "core/scenario/scenario_file.h"

namespace quotalab::cli {
namespace {

ExitStatus runPromises(const Call& call) {
    const std::string& path = call.arguments.front();
    refuseToOverwrite({path}, call, "The promises");
    std::optional<Scenario> scenario = openScenario(path, call);
    if (!scenario || reportOfScenario(readSettings(scenario->config).problems, path, call) != ExitStatus::Success) {
        return ExitStatus::BadInput;
    }
    scenario->promises = impliedPromises(*scenario);
    printMessage(scenario->promises.empty() ? "This config seems to promise nothing." : "This config seems to mean:");
    for (std::size_t promise = 0; promise < scenario->promises.size(); ++promise) {
        printMessage("    " + numberedSentence(scenario->promises, promise));
    }
    return report(writeFile(call.text("output").value_or("-"), promisesJson(*scenario)));
}

} // namespace

Command promisesCommand() {
    return {.name = "promises",
            .summary = "Writes the promises that a config seems to mean, as a file to start from.",
            .arguments = "SCENARIO",
            .leastArguments = 1,
            .mostArguments = 1,
            .options = {{"output", "FILE", "Writes to FILE instead of standard output.", 'o'}, configOption()},
            .example = "quotalab-cli promises pool.json -o promises.json",
            .run = runPromises};
}

} // namespace quotalab::cli
