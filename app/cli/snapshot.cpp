#include "app/cli/commands.h"
#include "app/cli/import_output.h"
#include "app/cli/progress_bar.h"
#include "core/fetch/fetch.h"

namespace quotalab::cli {
namespace {

FetchRequest fetchRequestOf(const Call& call) {
    FetchRequest request;
    request.pool = call.text("pool").value_or("");
    request.historyHours = call.integer("hours", 0, FetchRequest::mostHours).value_or(request.historyHours);
    request.mostPastJobs = call.integer("history-limit", 1, 10'000'000).value_or(request.mostPastJobs);
    request.timeLimit = std::chrono::seconds(call.integer("timeout", 1, 86'400).value_or(request.timeLimit.count()));
    request.configFiles = call.texts("config");
    request.keptIn = call.text("keep").value_or("");
    return request;
}

Outcome<Import> fetchWithProgress(const FetchRequest& request) {
    ProgressBar bar("Asking the pool");
    const Progress progress = bar.progress();
    return fetchPool(request, [&](const std::string& subject, std::int64_t done, std::int64_t total) {
        bar.setLabel("Getting " + subject);
        return progress(done, total);
    });
}

ExitStatus runSnapshot(const Call& call) {
    const FetchRequest request = fetchRequestOf(call);
    const std::string path = scenarioPathOf(call, request.configFiles);
    return saveImport(fetchWithProgress(request), path, call);
}

} // namespace

Command snapshotCommand() {
    return {.name = "snapshot",
            .summary = "Asks a running pool for all that a scenario needs, with HTCondor's read-only tools.",
            .arguments = "-o SCENARIO",
            .options = {scenarioOutputOption(),
                        {"pool", "HOST", "The central manager. The default is this machine's own pool."},
                        anonymiseOption(),
                        {"hours", "N", "Asks for so many hours of history, or with 0 for none. The default is 24."},
                        {"history-limit", "N", "Takes at most so many past jobs a schedd. The default is 10000."},
                        {"timeout", "SECONDS", "Gives up a tool that takes longer. The default is 300."},
                        {"config", "FILE...", "Uses these config files, and asks no daemon for its own."},
                        {"keep", "DIR", "Keeps what the tools printed there, with the real names."}},
            .formats = {Format::Table, Format::Json},
            .example = "quotalab-cli snapshot --pool cm.example.org -o pool.json",
            .run = runSnapshot};
}

} // namespace quotalab::cli
