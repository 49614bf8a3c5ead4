#pragma once

#include "core/scenario/history.h"

#include <array>
#include <string_view>

// The scenario file's keys, listed once for both reading and writing, in the order in which they are written.
// A key that is left out has the default of its member in scenario.h.
namespace quotalab::keys {

inline constexpr std::string_view formatName = "quotalab-scenario";
inline constexpr std::string_view promisesFormatName = "quotalab-promises";
inline constexpr std::int64_t formatVersion = 1;

// Each enumerator's name, in order.
constexpr std::array<std::string_view, 3> namesOf(SlotKind /*type*/) {
    return {"static", "partitionable", "consumption"};
}
constexpr std::array<std::string_view, 4> namesOf(ArrivalKind /*type*/) {
    return {"backlog", "steady", "random", "listed"};
}
constexpr std::array<std::string_view, 4> namesOf(RuntimeDistribution /*type*/) {
    return {"fixed", "uniform", "exponential", "lognormal"};
}
constexpr std::array<std::string_view, 3> namesOf(RemainderRule /*type*/) {
    return {"htcondor", "whole-slot", "carry"};
}
constexpr std::array<std::string_view, 2> namesOf(SurplusRule /*type*/) {
    return {"htcondor", "continuous"};
}
constexpr std::array<std::string_view, 3> namesOf(OverlapRule /*type*/) {
    return {"htcondor", "even", "prune"};
}
/// A promise's kind is told by which of these keys it has.
inline constexpr std::array<std::string_view, 9> promiseKeys{"share",         "cores",        "at_most_share",
                                                             "at_most_cores", "start_within", "leftovers_only",
                                                             "utilization",   "lost_work",    "holds"};
static_assert(promiseKeys.size() == static_cast<std::size_t>(PromiseKind::Holds) + 1);

constexpr std::string_view keyOf(PromiseKind kind) {
    return promiseKeys.at(static_cast<std::size_t>(kind));
}

template <typename T>
concept Choice = requires(T choice) { namesOf(choice); };

template <typename Keys>
void list(Keys& keys, const MachineClass& /*type*/) {
    keys.required("name", &MachineClass::name);
    keys.required("count", &MachineClass::count);
    keys.optional("cpus", &MachineClass::cpus);
    keys.optional("memory", &MachineClass::memory);
    keys.optional("disk", &MachineClass::disk);
    keys.optional("resources", &MachineClass::resources);
    keys.optional("slot", &MachineClass::slot);
    keys.expression("start", &MachineClass::start);
    keys.expression("rank", &MachineClass::rank);
    keys.optional("attributes", &MachineClass::attributes);
    keys.optional("slot_names", &MachineClass::slotNames);
    keys.optional("draining", &MachineClass::draining);
    keys.optional("made_up", &MachineClass::madeUp);
}

template <typename Keys>
void list(Keys& keys, const Arrivals& /*type*/) {
    keys.required("kind", &Arrivals::kind);
    keys.optional("per_hour", &Arrivals::perHour);
    keys.optional("night_rate", &Arrivals::nightRate);
    keys.optional("day_from", &Arrivals::dayFrom);
    keys.optional("day_until", &Arrivals::dayUntil);
    keys.optional("times", &Arrivals::times);
    keys.optional("until", &Arrivals::until);
}

template <typename Keys>
void list(Keys& keys, const Batch& /*type*/) {
    keys.required("user", &Batch::user);
    keys.optional("group", &Batch::group);
    keys.optional("domain", &Batch::domain);
    keys.required("count", &Batch::count);
    keys.required("runtime", &Batch::runtimes);
    keys.optional("cpus", &Batch::cpus);
    keys.optional("memory", &Batch::memory);
    keys.optional("disk", &Batch::disks);
    keys.optional("submit_at", &Batch::submitAt);
    keys.optional("remove_at", &Batch::removeAt);
    keys.expression("requirements", &Batch::requirements);
    keys.expression("rank", &Batch::rank);
    keys.optional("attributes", &Batch::attributes);
    keys.optional("arrivals", &Batch::arrivals);
    keys.optional("runtime_distribution", &Batch::runtimeDistribution);
    keys.optional("runtime_spread", &Batch::runtimeSpread);
    keys.optional("runtime_assumed", &Batch::runtimeAssumed);
    keys.optional("schedd", &Batch::schedd);
    keys.optional("job_ids", &Batch::jobIds);
    keys.optional("max_idle", &Batch::maxIdle);
    keys.optional("waited", &Batch::waited);
    keys.optional("made_up", &Batch::madeUp);
}

template <typename Keys>
void list(Keys& keys, const Claims& /*type*/) {
    keys.required("machines", &Claims::machines);
    keys.required("batch", &Claims::batch);
    keys.optional("running", &Claims::running);
    keys.optional("cpus", &Claims::cpus);
    keys.optional("memory", &Claims::memory);
    keys.optional("disk", &Claims::disk);
    keys.optional("resources", &Claims::resources);
    keys.optional("current_rank", &Claims::currentRank);
    keys.optional("retirement_time", &Claims::retirementTime);
    keys.required("places", &Claims::places);
}

template <typename Keys>
void list(Keys& keys, const SubmitterStart& /*type*/) {
    keys.required("name", &SubmitterStart::name);
    keys.optional("priority", &SubmitterStart::priority);
    keys.optional("priority_factor", &SubmitterStart::priorityFactor);
    keys.optional("floor", &SubmitterStart::floor);
    keys.optional("ceiling", &SubmitterStart::ceiling);
    keys.optional("accumulated_usage", &SubmitterStart::accumulatedUsage);
}

template <typename Keys>
void list(Keys& keys, const PoolEvent& /*type*/) {
    keys.required("at", &PoolEvent::at);
    keys.required("machines", &PoolEvent::machines);
    keys.required("count", &PoolEvent::count);
}

template <typename Keys>
void list(Keys& keys, const ConfigChange& /*type*/) {
    keys.required("cycle", &ConfigChange::cycle);
    keys.required("config", &ConfigChange::lines);
}

template <typename Keys>
void list(Keys& keys, const ObservedGroup& /*type*/) {
    keys.required("name", &ObservedGroup::name);
    keys.optional("quota", &ObservedGroup::quota);
    keys.optional("subtree_quota", &ObservedGroup::subtreeQuota);
    keys.optional("requested", &ObservedGroup::requested);
    keys.optional("usage", &ObservedGroup::usage);
}

template <typename Keys>
void list(Keys& keys, const Staleness& /*type*/) {
    keys.optional("slot_ads", &Staleness::slotAds);
    keys.optional("submitter_ads", &Staleness::submitterAds);
}

template <typename Keys>
void list(Keys& keys, const Timing& /*type*/) {
    keys.always("start_delay", &Timing::startDelay);
    keys.always("reuse_delay", &Timing::reuseDelay);
}

template <typename Keys>
void list(Keys& keys, const Experiments& /*type*/) {
    keys.optional("remainders", &Experiments::remainders);
    keys.optional("surplus", &Experiments::surplus);
    keys.optional("overlap", &Experiments::overlap);
}

template <typename Keys>
void list(Keys& keys, const Promise& /*type*/) {
    keys.optional("group", &Promise::group);
    keys.promised();
    keys.optional("within", &Promise::within);
    keys.optional("resource", &Promise::resource);
}

template <typename Keys>
void list(Keys& keys, const Situation& /*type*/) {
    keys.required("name", &Situation::name);
    keys.optional("busy", &Situation::isBusy);
    keys.optional("pool", &Situation::pool);
    keys.optional("idle", &Situation::idle);
    keys.optional("return", &Situation::returning);
}

template <typename Keys>
void list(Keys& keys, const SituationChoices& /*type*/) {
    keys.optional("off", &SituationChoices::off);
    keys.optional("pool_down", &SituationChoices::poolDown);
    keys.optional("pool_up", &SituationChoices::poolUp);
    keys.optional("seeds", &SituationChoices::seeds);
    keys.optional("own", &SituationChoices::own);
}

/// A file of promises has those two keys of a scenario.
struct StoredPromises {
    std::vector<Promise> promises;
    std::optional<SituationChoices> situations;
    UnknownKeys unknown;
};

template <typename Keys>
void list(Keys& keys, const StoredPromises& /*type*/) {
    keys.required("promises", &StoredPromises::promises);
    keys.optional("situations", &StoredPromises::situations);
}

/// The config as a file holds it. Its keys stand beside the scenario's own.
struct StoredConfig {
    std::vector<std::string> lines;
    bool finalNewline = true;
    std::string name;
    std::vector<ConfigFile> earlierFiles;
    std::vector<ConfigFile> includedFiles;
    std::optional<std::string> importedText; ///< Left out while a named file has not been edited.
    std::string localName;
    std::vector<std::string> negotiators;
    HTCondorVersion version;
};

template <typename Keys>
void list(Keys& keys, const StoredConfig& /*type*/) {
    keys.optional("config", &StoredConfig::lines);
    keys.optional("config_final_newline", &StoredConfig::finalNewline);
    keys.optional("config_name", &StoredConfig::name);
    keys.optional("config_earlier_files", &StoredConfig::earlierFiles);
    keys.optional("config_included_files", &StoredConfig::includedFiles);
    keys.optional("config_imported_text", &StoredConfig::importedText);
    keys.optional("config_local_name", &StoredConfig::localName);
    keys.optional("negotiators", &StoredConfig::negotiators);
    keys.optional("htcondor_version", &StoredConfig::version);
}

template <typename Keys>
void list(Keys& keys, const PastJobs& /*type*/) {
    keys.required("batch", &PastJobs::batch);
    keys.optional("count", &PastJobs::count);
    keys.optional("disk", &PastJobs::disk);
    keys.required("queued", &PastJobs::queuedAt);
    keys.optional("started", &PastJobs::startedAt);
    keys.optional("ended", &PastJobs::endedAt);
    keys.optional("lost", &PastJobs::lostSeconds);
    keys.optional("first_started", &PastJobs::firstStartedAt);
    keys.optional("claim_age", &PastJobs::claimAge);
    keys.optional("machine", &PastJobs::machine);
    keys.optional("cpus", &PastJobs::cpus);
    keys.optional("memory", &PastJobs::memory);
    keys.optional("held", &PastJobs::wasHeld);
}

template <typename Keys>
void list(Keys& keys, const History& /*type*/) {
    keys.config(&History::config);
    keys.required("machines", &History::machines);
    keys.required("jobs", &History::jobs);
    keys.required("fates", &History::fates);
    keys.optional("submitters", &History::submitters);
    keys.optional("timing", &History::timing);
    keys.required("taken_at", &History::takenAt);
    keys.optional("complete_since", &History::completeSince);
    keys.optional("has_queue", &History::hasQueue);
    keys.optional("unheard_cores", &History::unheardCores);
}

template <typename Keys>
void list(Keys& keys, const Scenario& /*type*/) {
    keys.optional("title", &Scenario::title);
    keys.config(&Scenario::config);
    keys.optional("machines", &Scenario::machines);
    keys.optional("jobs", &Scenario::jobs);
    keys.optional("claims", &Scenario::claims);
    keys.optional("submitters", &Scenario::submitters);
    keys.optional("events", &Scenario::events);
    keys.optional("config_changes", &Scenario::configChanges);
    keys.optional("negotiator_crashes", &Scenario::negotiatorCrashes);
    keys.optional("sync_every_record", &Scenario::syncEveryRecord);
    keys.optional("observed", &Scenario::observed);
    keys.optional("stale", &Scenario::stale);
    keys.optional("timing", &Scenario::timing);
    keys.optional("experiments", &Scenario::experiments);
    keys.optional("start_time", &Scenario::startTime);
    keys.optional("seed", &Scenario::seed);
    keys.optional("warm_up", &Scenario::warmUp);
    keys.optional("promises", &Scenario::promises);
    keys.optional("situations", &Scenario::situations);
    keys.always("cycles", &Scenario::cycles);
    keys.optional("history", &Scenario::history);
}

/// What a file holds as a JSON object with the keys above.
template <typename T>
concept Record = requires(T record) { record.unknown; };

} // namespace quotalab::keys
