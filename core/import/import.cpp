#include "core/import/import.h"

#include "core/import/ad_files.h"
#include "core/import/assembly.h"
#include "core/import/file_kind.h"
#include "core/import/history.h"
#include "core/import/summary.h"
#include "core/scenario/plain.h"
#include "core/scenario/scenario_check.h"

#include <QByteArray>
#include <QList>

#include <algorithm>

namespace quotalab {
namespace {

/// Three hours at the default interval, in which jobs of the assumed length end and their slots change hands.
constexpr std::int64_t cyclesOfNewImport = 180;

struct SortedFiles {
    std::vector<std::string> configs;
    std::vector<AdSource> ads;
    std::vector<std::string> accountantLogs;
};

SortedFiles sortByKind(const std::vector<std::string>& paths, Problems& problems) {
    SortedFiles files;
    for (const std::string& path : paths) {
        const Outcome<FileKind> kind = kindOfFile(path);
        append(problems, kind.problems);
        if (kind.value == FileKind::Empty) {
            problems.push_back({Severity::Warning, "empty-file", {path}, "It is empty, so nothing is taken from it."});
        } else if (kind.value == FileKind::Config) {
            files.configs.push_back(path);
        } else if (kind.value == FileKind::AccountantLog) {
            files.accountantLogs.push_back(path);
        } else if (kind.value) {
            files.ads.push_back({path, kind.value == FileKind::AdTable});
        }
    }
    return files;
}

LoadSource loadSourceOf(const Snapshot& snapshot, const Scenario& onto, HistoryUse history) {
    const bool past = !snapshot.pastJobs.empty();
    if (past && history == HistoryUse::Replay) {
        return LoadSource::History;
    }
    if (!snapshot.jobAds.empty()) {
        return LoadSource::Queue;
    }
    if (std::ranges::any_of(snapshot.submitterAds, [](const auto& ad) { return ad.idleJobs + ad.runningJobs > 0; })) {
        return LoadSource::Submitters;
    }
    const bool queueIsOpen = snapshot.slotAds.empty() && std::ranges::any_of(onto.jobs, awaitsRuntime);
    return past && !queueIsOpen ? LoadSource::History : LoadSource::None;
}

void supplyWhatIsMissing(const Settings& settings, bool needsLoad, Import& import) {
    Scenario& scenario = import.scenario;
    if (scenario.machines.empty()) {
        scenario.machines = {plainPool(settings, scenario.jobs)};
        import.summary.push_back("With no slot ads, a plain pool is supplied: " + poolInWords(scenario) + ".");
    }
    if (needsLoad) {
        std::ranges::move(plainLoad(settings, scenario), std::back_inserter(scenario.jobs));
        import.summary.push_back(
            std::string("With no idle or running job ads, a plain load is supplied: a backlog of "
                        "one-core, one-hour jobs for ") +
            (settings.negotiator.groups.empty() ? "three users." : "each group that has no subgroups."));
    }
}

/// A real slot matches no job that lacks RequestDisk, and only condor_submit's jobs are sure to have it.
void giveDiskRequests(std::vector<Batch>& jobs) {
    for (Batch& batch : jobs) {
        if (batch.disks.empty() && std::ranges::none_of(batch.attributes, [](const auto& entry) {
                return equalIgnoringCase(entry.first, "RequestDisk");
            })) {
            batch.attributes["RequestDisk"] = "1024";
        }
    }
}

/// Warns of a config that is not UTF-8, because a scenario is JSON, which holds only Unicode.
void warnOfForeignBytes(const Config& config, Problems& problems) {
    int number = 0;
    for (const QByteArray& line : QByteArray::fromStdString(config.text).split('\n')) {
        ++number;
        if (!line.isValidUtf8()) {
            problems.push_back({Severity::Warning,
                                "not-utf-8",
                                {config.name, number},
                                "This line is not UTF-8, so a saved scenario and its exports will have \uFFFD in place "
                                "of its odd characters. Convert the file to keep them."});
            return;
        }
    }
}

Problem nothingToImport(const std::vector<std::string>& paths) {
    return {Severity::Error,
            "nothing-to-import",
            {paths.size() == 1 ? paths.front() : ""},
            "Found no config, slot, job or priority. Give config files, or the output of "
            "\"condor_status -long\" or \"condor_q -global -allusers -long\"."};
}

void takeAds(Snapshot& snapshot, LoadSource load, const AttributeFilter& filter, const Settings& settings,
             Import& import) {
    Scenario& scenario = import.scenario;
    const bool hadJobs = !scenario.jobs.empty();
    const bool isNew = scenario.machines.empty() && !hadJobs && scenario.cycles == Scenario().cycles;
    const bool endsAReplay =
        load == LoadSource::Queue && !snapshot.pastJobs.empty() &&
        scenario.cycles == cyclesOfReplay(snapshot, scenario.startTime, settings.negotiator.interval);
    if (isNew || endsAReplay) {
        scenario.cycles = cyclesOfNewImport;
    }
    scenario.startTime = startTimeOf(snapshot).value_or(scenario.startTime);
    assemble(snapshot, load, filter.reads(Side::Slot, "Name") || filter.reads(Side::Slot, "Machine"), scenario);
    takeRuntimes(snapshot, scenario.jobs);
    snapshot.accounts.applyTo(scenario);
    if (load == LoadSource::History) {
        scenario.cycles = cyclesOfReplay(snapshot, scenario.startTime, settings.negotiator.interval);
        scenario.observed.clear();
    }
    if (!snapshot.tableColumns.empty()) {
        for (MachineClass& machines : scenario.machines) {
            suitToJobs(machines, scenario.jobs);
        }
    }
    std::ranges::move(summaryOf(snapshot, load, scenario), std::back_inserter(import.summary));
    supplyWhatIsMissing(settings, load == LoadSource::None && !hadJobs, import);
    if (!snapshot.slotAds.empty() ? filter.reads(Side::Job, "RequestDisk") : load == LoadSource::Submitters) {
        giveDiskRequests(scenario.jobs);
    }
}

} // namespace

Outcome<Import> importFiles(const std::vector<std::string>& paths, const Scenario& onto, const Progress& progress,
                            HistoryUse history, const std::vector<AdSource>& earlier) {
    Problems problems;
    const SortedFiles files = sortByKind(paths, problems);
    Import import{onto, {}, files.ads};
    Scenario& scenario = import.scenario;
    if (!files.configs.empty()) {
        Outcome<Config> config = loadConfig(files.configs, onto.config);
        append(problems, config.problems);
        scenario.config = std::move(config.value).value_or(Config{});
    }
    if (hasErrors(problems)) {
        return {{}, problems};
    }
    const auto [settings, configProblems] = readSettings(scenario.config);
    append(problems, configProblems);

    AttributeFilter filter(settings);
    auto [snapshot, adProblems] = readSnapshot(import.adSources, earlier, onto, filter, progress);
    append(problems, adProblems);
    if (!snapshot) {
        return {{}, problems};
    }
    for (const std::string& path : files.accountantLogs) {
        const Problems logProblems = snapshot->accounts.readLog(path);
        append(problems, logProblems);
        if (hasErrors(logProblems)) {
            return {{}, problems};
        }
    }
    const LoadSource load = loadSourceOf(*snapshot, onto, history);
    if (!files.configs.empty()) {
        import.summary.push_back("Read a config with " +
                                 counted(std::ssize(settings.negotiator.groups), "group", "groups") + ".");
        snapshot->unmodelled.see(config::parseConfig(scenario.config));
        warnOfForeignBytes(scenario.config, problems);
    } else if (snapshot->slotAds.empty() && load == LoadSource::None && snapshot->pastJobs.empty() &&
               snapshot->accounts.empty()) {
        problems.push_back(nothingToImport(paths));
        return {{}, problems};
    }
    takeAds(*snapshot, load, filter, settings, import);
    append(problems, snapshot->unmodelled.warnings());

    Problems checks = checkScenario(scenario);
    append(problems, locatedIn("the imported scenario", checks));
    if (hasErrors(checks)) {
        return {{}, problems};
    }
    return {std::move(import), problems};
}

} // namespace quotalab
