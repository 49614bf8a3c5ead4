#include "core/import/summary.h"

#include "core/import/history.h"
#include "core/prose/prose.h"

#include <algorithm>

namespace quotalab {
namespace {

using Sentences = std::vector<std::string>;

std::map<std::string_view, std::int64_t> jobsBySchedd(const Scenario& scenario) {
    std::map<std::string_view, std::int64_t> jobs;
    for (const Batch& batch : scenario.jobs) {
        if (!batch.madeUp) {
            jobs[batch.schedd] += batch.count + (batch.arrivals ? std::ssize(batch.arrivals->times) : 0);
        }
    }
    return jobs;
}

void describeScheddLimits(const Settings& settings, const Scenario& scenario, Sentences& summary) {
    std::map<std::string_view, std::int64_t> running;
    for (const Claims& claims : scenario.claims) {
        running[scenario.jobs[claims.batch].schedd] += claims.running ? std::ssize(claims.places) : 0;
    }
    std::vector<std::string> limited;
    const std::int64_t most = settings.schedd.maxJobsRunning;
    for (const auto& [schedd, jobs] : jobsBySchedd(scenario)) {
        if (jobs > most && running[schedd] <= most) {
            limited.emplace_back(schedd);
        }
    }
    if (!limited.empty() && !settings.setsMaxJobsRunning && coresOf(scenario) > most) {
        summary.push_back("The config has no MAX_JOBS_RUNNING, so HTCondor's default of " + std::to_string(most) +
                          " is assumed. That can hold back " + prose::listed(limited) + ".");
    }
}

void describeSlots(const AdRecords& records, const Scenario& scenario, Sentences& summary) {
    const auto claimed = std::ranges::count_if(records.slotAds, [](const auto& slot) { return bool(slot.claim); });
    summary.push_back("Read " + counted(std::ssize(records.slotAds), "slot", "slots") + ", " + std::to_string(claimed) +
                      " of them claimed: " + poolInWords(scenario) + ".");
    if (records.tableColumns.empty()) {
        if (std::ranges::any_of(scenario.machines, [](const MachineClass& machines) { return machines.count > 1; })) {
            summary.emplace_back("Machines that differ only a little in disk, or in benchmarks and load that decide "
                                 "no match, are one class.");
        }
        return;
    }
    std::string missing;
    for (const char* name :
         {"Cpus", "Memory", "Disk", "State", "Start", "Requirements", "Rank", "SlotWeight", "Arch", "OpSys"}) {
        missing += records.tableColumns.contains(lowerCase(name)) ? "" : name + std::string(", ");
    }
    summary.push_back("What is missing from the table takes a generated slot's value: " + missing +
                      "and the file transfer or file system that jobs ask for.");
}

void describeLoad(const AdRecords& records, LoadSource load, const Scenario& scenario, Sentences& summary) {
    const std::string batches = counted(std::ssize(scenario.jobs), "batch", "batches");
    const std::string submitters = counted(std::ssize(records.submitterAds), "submitter ad", "submitter ads");
    const std::string past = counted(std::ssize(records.pastJobs), "past job", "past jobs");
    if (!records.jobAds.empty()) {
        const auto running = std::ranges::count_if(records.jobAds, &JobRecord::running);
        summary.push_back("Read " + counted(std::ssize(records.jobAds), "job", "jobs") + ", " +
                          std::to_string(running) + " of them running: " + batches + ".");
    }
    if (const auto schedds = jobsBySchedd(scenario); load != LoadSource::None && schedds.size() > 1) {
        summary.push_back("The jobs come from " + std::to_string(schedds.size()) + " schedds.");
    }
    if (load == LoadSource::Submitters) {
        summary.push_back(
            "Read " + submitters + ": " + batches +
            ". They give only counts and weights, so the jobs ask for at most 1024 MiB and run anywhere.");
    } else if (!records.submitterAds.empty()) {
        summary.push_back("Left out " + submitters +
                          (load == LoadSource::None ? " with no jobs." : ", because job ads say more."));
    }
    if (load == LoadSource::History) {
        summary.push_back("Read " + past + ", to be replayed on an empty pool for " +
                          counted(scenario.cycles, "cycle", "cycles") +
                          ". Each job arrives when it was submitted, and runs as long as it did.");
    } else if (!records.pastJobs.empty()) {
        summary.push_back("Read " + past + " for their run times.");
    }
}

} // namespace

std::string poolInWords(const Scenario& scenario) {
    return counted(coresOf(scenario), "core", "cores") + " in " +
           counted(std::ssize(scenario.machines), "machine class", "machine classes");
}

Sentences leftOutOf(const AdRecords& records) {
    Sentences sentences;
    for (const auto& [what, count] : records.leftOut) {
        sentences.push_back("Left out " + what + ": " + std::to_string(count) + ".");
    }
    return sentences;
}

std::string worklifeAssumption(const Settings& settings) {
    const SlotSeconds& worklife = settings.startd.claimWorklife;
    return "No ad shows CLAIM_WORKLIFE, so it is assumed to be " +
           (worklife.constant ? numberText(*worklife.constant) + " s" : worklife.expression.text()) +
           ". Set it in the config if the execute machines have another.";
}

Sentences daemonSummaryOf(const AdRecords& records, const Settings& settings, const Scenario& scenario) {
    const auto delay = [](Seconds seconds, bool isShown) {
        return numberText(seconds) + (isShown ? " s (from the job ads)" : " s (assumed)");
    };
    const Timing timing = scenario.timing.value_or(Timing());
    Sentences summary{"The run has real timing: a job starts " +
                      delay(timing.startDelay, records.delays.startDelay().has_value()) + " after its match, or " +
                      delay(timing.reuseDelay, records.delays.reuseDelay().has_value()) +
                      " after the last one on its claim."};
    if (!records.slotAds.empty() && !records.showsWorklife) {
        summary.push_back(worklifeAssumption(settings));
    }
    describeScheddLimits(settings, scenario, summary);
    return summary;
}

Sentences summaryOf(const AdRecords& records, LoadSource load, const Scenario& scenario) {
    Sentences summary;
    const bool anySlots = !records.slotAds.empty();
    if (anySlots) {
        describeSlots(records, scenario, summary);
    }
    describeLoad(records, load, scenario, summary);
    if (const std::int64_t count = records.accounts.submitterCount(); count > 0) {
        summary.push_back("Read the priorities of " + counted(count, "submitter", "submitters") + ".");
    }
    std::ranges::move(leftOutOf(records), std::back_inserter(summary));
    for (const auto& [what, count] : records.assumed) {
        summary.push_back(what + ": " + std::to_string(count) + ".");
    }
    const bool anyAds = anySlots || load != LoadSource::None || !records.pastJobs.empty();
    if (const auto assumed = std::ranges::count_if(scenario.jobs, awaitsRuntime); anyAds && assumed > 0) {
        summary.push_back("No history gives a run time for " + counted(assumed, "batch", "batches") +
                          ", so each job there is assumed to take one hour. Import \"condor_history -long\" too, or "
                          "set the time in the workload.");
    }
    if (load != LoadSource::Submitters && anySlots != (load != LoadSource::None || records.jobsRead > 0)) {
        summary.emplace_back("Import slots and jobs together for a true picture: each keeps only the attributes that "
                             "the other is known to read.");
    }
    return summary;
}

} // namespace quotalab
