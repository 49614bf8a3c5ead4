#include "core/scenario/import.h"

#include "core/scenario/import/ad_files.h"
#include "core/scenario/import/assembly.h"
#include "core/scenario/import/file_kind.h"
#include "core/scenario/plain.h"
#include "core/scenario/scenario_check.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Three hours at the default interval, in which jobs of the assumed length end and their slots change hands.
constexpr std::int64_t cyclesOfNewImport = 180;

struct SortedFiles {
    std::vector<std::string> configs;
    std::vector<std::string> ads;
};

SortedFiles sortByKind(const std::vector<std::string>& paths, Problems& problems) {
    SortedFiles files;
    for (const std::string& path : paths) {
        const Outcome<FileKind> kind = kindOfFile(path);
        append(problems, kind.problems);
        if (kind.value == FileKind::Empty) {
            problems.push_back({Severity::Warning, "empty-file", {path}, "It is empty, so nothing is taken from it."});
        } else if (kind.value) {
            (kind.value == FileKind::Config ? files.configs : files.ads).push_back(path);
        }
    }
    return files;
}

std::string poolInWords(const Scenario& scenario) {
    std::int64_t cores = 0;
    for (const MachineClass& machines : scenario.machines) {
        cores += machines.count * machines.cpus;
    }
    return counted(cores, "core", "cores") + " in " +
           counted(std::ssize(scenario.machines), "machine class", "machine classes");
}

void summariseAds(const Snapshot& snapshot, Import& import) {
    std::vector<std::string>& summary = import.summary;
    const bool anySlots = !snapshot.slotAds.empty();
    const bool anyJobs = !snapshot.jobAds.empty();
    if (anySlots) {
        const auto claimed = std::ranges::count_if(snapshot.slotAds, [](const auto& slot) { return bool(slot.claim); });
        summary.push_back("Read " + counted(std::ssize(snapshot.slotAds), "slot", "slots") + ", " +
                          std::to_string(claimed) + " of them claimed: " + poolInWords(import.scenario) + ".");
    }
    if (anyJobs) {
        const auto running = std::ranges::count_if(snapshot.jobAds, &JobRecord::running);
        summary.push_back("Read " + counted(std::ssize(snapshot.jobAds), "job", "jobs") + ", " +
                          std::to_string(running) +
                          " of them running: " + counted(std::ssize(import.scenario.jobs), "batch", "batches") + ".");
    }
    for (const auto& [what, count] : snapshot.leftOut) {
        summary.push_back("Left out " + what + ": " + std::to_string(count) + ".");
    }
    for (const auto& [what, count] : snapshot.assumed) {
        summary.push_back(what + ": " + std::to_string(count) + ".");
    }
    if (anyJobs || !import.scenario.claims.empty()) {
        summary.emplace_back("Ads do not say how long jobs run, so each imported job is assumed to take one hour.");
    }
    if (anySlots != anyJobs) {
        summary.emplace_back("Import slots and jobs together for a true picture: each keeps only the attributes that "
                             "the other is known to read.");
    }
}

void supplyWhatIsMissing(const Settings& settings, bool needsLoad, Import& import) {
    Scenario& scenario = import.scenario;
    if (scenario.machines.empty()) {
        scenario.machines = {plainPool(settings, scenario.jobs)};
        import.summary.push_back("With no slot ads, a plain pool is supplied: " + poolInWords(scenario) + ".");
    }
    if (needsLoad) {
        std::ranges::move(plainLoad(settings, scenario), std::back_inserter(scenario.jobs));
        import.summary.push_back(std::string("With no idle or running job ads, a plain load is supplied: a backlog of "
                                             "one-core, one-hour jobs for ") +
                                 (settings.groups.empty() ? "three users." : "each group that has no subgroups."));
    }
}

/// A real slot matches no job that lacks RequestDisk, and only condor_submit's jobs are sure to have it.
void giveDiskRequests(std::vector<Batch>& jobs) {
    for (Batch& batch : jobs) {
        if (std::ranges::none_of(batch.attributes,
                                 [](const auto& entry) { return equalIgnoringCase(entry.first, "RequestDisk"); })) {
            batch.attributes["RequestDisk"] = "1024";
        }
    }
}

Problem nothingToImport(const std::vector<std::string>& paths) {
    return {Severity::Error,
            "nothing-to-import",
            {paths.size() == 1 ? paths.front() : ""},
            "Found no config, no slot and no idle or running job. Give config files, or the output of "
            "\"condor_status -long\" or \"condor_q -allusers -long\"."};
}

} // namespace

Outcome<Import> importFiles(const std::vector<std::string>& paths, const Scenario& onto, const Progress& progress) {
    Problems problems;
    const SortedFiles files = sortByKind(paths, problems);
    Import import{onto, {}};
    Scenario& scenario = import.scenario;
    if (!files.configs.empty()) {
        Outcome<Config> config = loadConfig(files.configs, onto.config.localName);
        append(problems, config.problems);
        scenario.config = std::move(config.value).value_or(Config{});
    }
    if (hasErrors(problems)) {
        return {{}, problems};
    }
    const auto [settings, configProblems] = readSettings(scenario.config);
    append(problems, configProblems);

    AttributeFilter filter(settings);
    auto [snapshot, adProblems] = readSnapshot(files.ads, onto, filter, progress);
    append(problems, adProblems);
    if (!snapshot) {
        return {{}, problems};
    }
    if (!files.configs.empty()) {
        import.summary.push_back("Read a config with " + counted(std::ssize(settings.groups), "group", "groups") + ".");
    } else if (snapshot->slotAds.empty() && snapshot->jobAds.empty()) {
        problems.push_back(nothingToImport(paths));
        return {{}, problems};
    }

    if (onto.machines.empty() && onto.jobs.empty() && onto.cycles == Scenario().cycles) {
        scenario.cycles = cyclesOfNewImport;
    }
    scenario.startTime = startTimeOf(*snapshot).value_or(onto.startTime);
    assemble(*snapshot, filter.reads(Side::Slot, "Name") || filter.reads(Side::Slot, "Machine"), scenario);
    summariseAds(*snapshot, import);
    supplyWhatIsMissing(settings, snapshot->jobAds.empty() && onto.jobs.empty(), import);
    if (!snapshot->slotAds.empty() && filter.reads(Side::Job, "RequestDisk")) {
        giveDiskRequests(scenario.jobs);
    }

    Problems checks = checkScenario(scenario);
    append(problems, locatedIn("the imported scenario", checks));
    if (hasErrors(checks)) {
        return {{}, problems};
    }
    return {std::move(import), problems};
}

} // namespace quotalab
