#include "core/import/import.h"

#include "core/config/config_loader.h"
#include "core/import/ad_files.h"
#include "core/import/assembly.h"
#include "core/import/file_kind.h"
#include "core/import/history.h"
#include "core/import/past_assembly.h"
#include "core/import/summary.h"
#include "core/prose/prose.h"
#include "core/scenario/plain.h"
#include "core/scenario/plain_ads.h"
#include "core/scenario/scenario_check.h"

#include <QByteArray>
#include <QList>

#include <algorithm>
#include <set>
#include <utility>

namespace quotalab {
namespace {

/// Three hours at the default interval, in which jobs of the assumed length end and their slots change hands.
constexpr std::int64_t cyclesOfNewImport = 180;

struct SortedFiles {
    InputFiles configs;
    std::vector<AdSource> ads;
    InputFiles accountantLogs;
    bool cancelled = false;
};

SortedFiles sortByKind(const InputFiles& inputs, const Progress& progress, Problems& problems) {
    SortedFiles files;
    for (const InputFile& input : inputs) {
        const Outcome<FileKind> kind = kindOfFile(input, progress);
        append(problems, kind.problems);
        if (kind.value == FileKind::Empty) {
            problems.push_back(
                {Severity::Warning, "empty-file", {input.path()}, "It is empty, so nothing is taken from it."});
        } else if (kind.value == FileKind::Config) {
            files.configs.push_back(input);
        } else if (kind.value == FileKind::AccountantLog) {
            files.accountantLogs.push_back(input);
        } else if (kind.value) {
            files.ads.push_back({input, kind.value == FileKind::AdTable});
        } else if (kind.problems.empty()) {
            files.cancelled = true;
            break;
        }
    }
    return files;
}

LoadSource loadSourceOf(const AdRecords& records, const Scenario& onto, HistoryUse history) {
    const bool past = !records.pastJobs.empty();
    if (past && history == HistoryUse::Replay) {
        return LoadSource::History;
    }
    if (!records.jobAds.empty()) {
        return LoadSource::Queue;
    }
    if (std::ranges::any_of(records.submitterAds, [](const auto& ad) { return ad.idleJobs + ad.runningJobs > 0; })) {
        return LoadSource::Submitters;
    }
    const bool queueIsOpen = records.slotAds.empty() && std::ranges::any_of(onto.jobs, awaitsRuntime);
    return past && !queueIsOpen ? LoadSource::History : LoadSource::None;
}

void supplyWhatIsMissing(const Settings& settings, bool needsLoad, Import& import) {
    Scenario& scenario = import.scenario;
    if (scenario.machines.empty()) {
        scenario.machines = fittedPool(settings, scenario.jobs);
        import.summary.push_back("With no slot ads, a plain pool is supplied: " + poolInWords(scenario) + ".");
    }
    if (needsLoad) {
        std::ranges::move(plainLoad(settings, scenario), std::back_inserter(scenario.jobs));
        import.summary.push_back(
            std::string("With no idle or running job ads, a plain load is supplied: a backlog of "
                        "small one-hour jobs for ") +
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

Problem nothingToImport(const InputFiles& inputs, const AdRecords& records) {
    std::string message = records.jobsRead > 0
                              ? "Read " + counted(records.jobsRead, "job", "jobs") + ", and none can be simulated."
                          : records.leftOut.empty() ? "Found no config, slot, job or priority."
                                                    : "None of the ads can be simulated.";
    for (const std::string& sentence : leftOutOf(records)) {
        message += " " + sentence;
    }
    message += records.jobsRead > 0 ? R"( Give config files or the output of "condor_status -long" too.)"
                                    : R"( Give config files, or the output of "condor_status -long" or )"
                                      R"("condor_q -global -allusers -long".)";
    return {Severity::Error, "nothing-to-import", {inputs.size() == 1 ? inputs.front().path() : ""}, message};
}

void takeTiming(AdRecords& records, Scenario& scenario) {
    Timing timing = scenario.timing.value_or(assumedTiming());
    if (const std::optional<Seconds> start = records.delays.startDelay()) {
        timing.startDelay = *start;
        // The next job on a claim needs as long to set up as the first.
        timing.reuseDelay = records.delays.reuseDelay().value_or(std::max(*start, assumedTiming().reuseDelay));
        discountSetup(records, *start);
    }
    scenario.timing = timing;
}

/// Submitter ads say nothing of their jobs but cores, so the rest must not keep them off the slots.
void fitJobsOfSubmitters(Scenario& scenario, const Settings& settings) {
    Batch fitted{.user = "user", .attributes = {{"RequestDisk", "1024"}}};
    fitBatch(fitted, scenario.machines, settings);
    std::set<std::size_t> standIns;
    for (const Claims& claims : scenario.claims) {
        standIns.insert(claims.batch);
    }
    for (std::size_t index = 0; index < scenario.jobs.size(); ++index) {
        if (!standIns.contains(index)) {
            scenario.jobs[index].memory = fitted.memory;
            scenario.jobs[index].attributes = fitted.attributes;
        }
    }
}

/// Loads the config files, if there are any, as the pool's version and negotiators read them.
Problems takeConfig(const InputFiles& files, const Daemons& daemons, std::optional<HTCondorVersion> version,
                    Import& import) {
    Config& config = import.scenario.config;
    Problems problems;
    ConfigLoader loader(files);
    const auto load = [&] {
        if (!files.empty()) {
            Outcome<Config> loaded = loader.load(config);
            problems = std::move(loaded.problems);
            config = std::move(loaded.value).value_or(config);
        }
    };
    config.version = version.value_or(config.version);
    load();
    const std::size_t negotiators = config.negotiators.size();
    const Problems unnamed = daemons.nameNegotiatorsIn(config);
    if (config.negotiators.size() != negotiators) {
        load(); // Each of them may include files of its own.
        import.summary.push_back("The ads show several negotiators, which are simulated as " +
                                 prose::listed(config.negotiators) + ".");
    }
    append(problems, unnamed);
    return problems;
}

/// A history that cannot be kept is no reason to refuse the rest.
void keepHistory(History history, Import& import) {
    const SharedHistory earlier = std::exchange(import.scenario.history, {});
    // The same history is read again with each further file, and a config among those may be a proposal.
    if (earlier && earlier->completeSince == history.completeSince &&
        !(earlier->config.text.empty() && earlier->config.earlierFiles.empty())) {
        history.config = earlier->config;
    }
    const Problems problems = checkHistory(history);
    if (const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity); error != problems.end()) {
        import.summary.push_back("The history is not kept for a backtest, because of " + error->where.key + ". " +
                                 error->message);
        return;
    }
    import.scenario.history = SharedHistory(std::move(history));
}

void takeAds(AdRecords& records, LoadSource load, const AttributeFilter& filter, const Settings& settings,
             Import& import) {
    Scenario& scenario = import.scenario;
    // A made-up load is made again, to fit the real pool.
    if (load == LoadSource::None && !records.slotAds.empty() && hasPlainLoad(scenario)) {
        scenario.jobs.clear();
    }
    const bool hadJobs = !scenario.jobs.empty();
    const bool isNew = scenario.machines.empty() && !hadJobs && scenario.cycles == Scenario().cycles;
    const bool endsAReplay =
        load == LoadSource::Queue && !records.pastJobs.empty() &&
        scenario.cycles == cyclesOfReplay(records, scenario.startTime, settings.negotiator.interval);
    if (isNew || endsAReplay) {
        scenario.cycles = cyclesOfNewImport;
    }
    scenario.startTime = startTimeOf(records).value_or(scenario.startTime);
    takeTiming(records, scenario);
    const bool keepsNames = filter.reads(Side::Slot, "Name") || filter.reads(Side::Slot, "Machine");
    const PlacedSlots placed = assemble(records, load, keepsNames, scenario);
    takeRuntimes(records, scenario.jobs);
    records.accounts.applyTo(scenario);
    if (load == LoadSource::History) {
        scenario.cycles = cyclesOfReplay(records, scenario.startTime, settings.negotiator.interval);
        scenario.observed.clear();
    }
    if (!records.tableColumns.empty()) {
        for (MachineClass& machines : scenario.machines) {
            suitToJobs(machines, scenario.jobs);
        }
    }
    std::ranges::move(summaryOf(records, load, scenario), std::back_inserter(import.summary));
    // A queue in which no job wants a slot is still the real load.
    const bool needsLoad = load == LoadSource::None && !hadJobs;
    if (needsLoad && records.jobsRead > 0) {
        import.summary.push_back("Read " + counted(records.jobsRead, "job", "jobs") + ", and none wants a slot.");
    }
    supplyWhatIsMissing(settings, needsLoad && records.jobsRead == 0, import);
    if (load == LoadSource::Submitters) {
        fitJobsOfSubmitters(scenario, settings);
    }
    std::ranges::move(daemonSummaryOf(records, settings, scenario), std::back_inserter(import.summary));
    const bool needsDisks =
        !records.slotAds.empty() ? filter.reads(Side::Job, "RequestDisk") : load == LoadSource::Submitters;
    if (needsDisks) {
        giveDiskRequests(scenario.jobs);
    }
    if (!records.pastJobs.empty()) {
        History history = historyOf(records, placed, scenario, startTimeOf(records));
        if (needsDisks) {
            giveDiskRequests(history.jobs);
        }
        keepHistory(std::move(history), import);
    }
}

} // namespace

Outcome<Import> importFiles(const InputFiles& inputs, const Scenario& onto, const Progress& progress,
                            HistoryUse history, const std::vector<AdSource>& earlier,
                            std::optional<HTCondorVersion> version) {
    Problems problems;
    const SortedFiles files = sortByKind(inputs, progress, problems);
    Import import{onto, {}, files.ads};
    Scenario& scenario = import.scenario;
    if (hasErrors(problems) || files.cancelled) {
        return {{}, problems};
    }
    AdFiles ads(import.adSources, progress);
    AttributeFilter filter;
    Daemons daemons;
    // The second reading repeats the survey's warnings.
    if (const Problems surveyed = ads.survey(earlier, onto, filter, daemons); hasErrors(surveyed) || ads.cancelled()) {
        append(problems, surveyed);
        return {{}, problems};
    }
    const auto shown = version || files.ads.empty() ? std::nullopt : daemons.version();
    append(problems, takeConfig(files.configs, daemons, shown ? shown : version, import));
    if (hasErrors(problems)) {
        return {{}, problems};
    }
    const auto [settings, configProblems] = readSettings(scenario.config);
    append(problems, configProblems);

    filter.settle(settings);
    auto [records, adProblems] = ads.record(filter);
    append(problems, adProblems);
    if (!records) {
        return {{}, problems};
    }
    for (const InputFile& log : files.accountantLogs) {
        const Problems logProblems = records->accounts.readLog(log);
        append(problems, logProblems);
        if (hasErrors(logProblems)) {
            return {{}, problems};
        }
    }
    const LoadSource load = loadSourceOf(*records, onto, history);
    if (!files.configs.empty()) {
        import.summary.push_back("Read a config with " +
                                 counted(std::ssize(settings.negotiator.groups), "group", "groups") + ".");
        records->unmodelled.see(scenario.config);
        warnOfForeignBytes(scenario.config, problems);
    } else if (records->slotAds.empty() && load == LoadSource::None && records->pastJobs.empty() &&
               records->accounts.empty() && !daemons.hasNegotiator()) {
        problems.push_back(nothingToImport(inputs, *records));
        return {{}, problems};
    }
    takeAds(*records, load, filter, settings, import);
    if (shown) {
        import.summary.push_back("The rules are those of HTCondor " + shown->text() + ", as the ads show.");
    }
    append(problems, records->unmodelled.warnings());

    Problems checks = checkScenario(scenario);
    append(checks, hasErrors(checks) ? Problems() : checkMadeUp(scenario, settings));
    append(checks, warnOfVersion(scenario.config.version));
    append(problems, locatedIn("the imported scenario", checks));
    if (hasErrors(checks)) {
        return {{}, problems};
    }
    return {std::move(import), problems};
}

} // namespace quotalab
