#include "app/cli/commands.h"
#include "app/cli/daemon_options.h"
#include "app/cli/import_output.h"

namespace quotalab::cli {
namespace {

ExitStatus runImport(const Call& call) {
    const std::string path = scenarioPathOf(call, call.arguments);
    return saveImport(importArguments(call, call.has("replay") ? HistoryUse::Replay : HistoryUse::Automatic), path,
                      call);
}

} // namespace

Command importCommand() {
    return {.name = "import",
            .summary = "Builds a scenario from config files, ads, history and the accountant's state.",
            .arguments = "FILE... -o SCENARIO",
            .leastArguments = 1,
            .mostArguments = anyNumber,
            .options = {scenarioOutputOption(),
                        anonymiseOption(),
                        localNameOption(),
                        negotiatorsOption(),
                        versionOption("the ads', else " + HTCondorVersion().text()),
                        {"replay", "", "Replays the history even if there is a queue."}},
            .formats = {Format::Table, Format::Json},
            .example = "quotalab-cli import 50-groups.conf status.long q.long -o pool.json",
            .run = runImport};
}

} // namespace quotalab::cli
