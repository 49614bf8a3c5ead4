#pragma once

#include "core/config/config.h"
#include "core/match/slot_kind.h"
#include "core/quota/rules.h"
#include "core/scenario/promises.h"

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace quotalab {

/// Seconds, from the start of the run unless said otherwise.
using Seconds = double;

/// ClassAd expressions as text, by attribute name. They replace generated attributes of the same name, such as
/// Requirements, SlotWeight or Owner, but not those that the simulation keeps up to date, such as Cpus.
using AttributeTexts = std::map<std::string, std::string>;

/// Amounts of machine resources other than cores, memory and disk, such as GPUs, by name.
using ResourceAmounts = std::map<std::string, std::int64_t>;

/// A class of identical machines, which have one slot each.
struct MachineClass {
    std::string name;
    std::int64_t count = 0;
    std::int64_t cpus = 1;
    std::int64_t memory = 4096;      ///< MiB
    std::int64_t disk = 100'000'000; ///< KiB
    ResourceAmounts resources{};     ///< A job asks for R with its attribute RequestR.
    SlotKind slot = SlotKind::Static;
    std::string start = "true";
    std::string rank = "0";
    AttributeTexts attributes{};
    /// The first machines' own slot names, in place of slot1@<name>-<n>. Machine is the part after the "@".
    std::vector<std::string> slotNames{};
    /// The machines with these numbers, from 1, are draining when the run starts.
    std::vector<std::int64_t> draining{};
    bool madeUp = false; ///< Quotalab supplied these machines, because it was given none.
    UnknownKeys unknown{};

    bool operator==(const MachineClass&) const = default;
};

enum class ArrivalKind {
    Backlog, ///< Before every cycle, the idle jobs are topped up to the batch's count.
    Steady,  ///< Evenly spaced.
    Random,  ///< A Poisson process.
    Listed,  ///< One at each of the given times.
};

/// Jobs that keep coming after a batch's first `count`, from its submission until `until` or its removal.
struct Arrivals {
    ArrivalKind kind = ArrivalKind::Backlog;
    double perHour = 60;  ///< Steady and Random: by day.
    double nightRate = 1; ///< The rate by night, as a multiple of that.
    double dayFrom = 8;   ///< Hours of local time. The day may pass midnight.
    double dayUntil = 20;
    std::vector<Seconds> times{}; ///< Listed: in ascending order.
    std::optional<Seconds> until{};
    UnknownKeys unknown{};

    bool operator==(const Arrivals&) const = default;
};

/// How run times scatter around the listed ones, which are then means.
enum class RuntimeDistribution { Fixed, Uniform, Exponential, Lognormal };

/// A batch of one submitter's jobs, which are alike but for their run times and disk requests.
struct Batch {
    std::string user;
    std::string group{};             ///< Empty for none.
    std::string domain{};            ///< Empty for UID_DOMAIN.
    std::int64_t count = 0;          ///< With those that run at the start.
    std::vector<Seconds> runtimes{}; ///< The n-th start takes entry n mod size. Each is positive.
    std::int64_t cpus = 1;
    std::int64_t memory = 1024;
    /// The jobs' RequestDisk in KiB, which wins over an attribute of that name. The batch's n-th job in queue order,
    /// from 0, asks for entry n mod size. The jobs that run at the start come first, in the order of Scenario::claims
    /// and their places.
    std::vector<std::int64_t> disks{};
    Seconds submitAt = 0;
    std::optional<Seconds> removeAt{};
    std::string requirements = "true";
    std::string rank = "0";
    AttributeTexts attributes{};
    std::optional<Arrivals> arrivals{};
    RuntimeDistribution runtimeDistribution = RuntimeDistribution::Fixed;
    /// As a fraction of the mean. Uniform: the most either way. Lognormal: the standard deviation.
    double runtimeSpread = 0.5;
    bool runtimeAssumed = false; ///< An import found no run time, and the user has not given one.
    std::string schedd = "ap";   ///< This is the access point's name, and its schedd's local name.
    /// Only so many of its idle jobs exist at a time. The schedd materializes the rest as those start.
    std::optional<std::int64_t> maxIdle{};
    Seconds waited = 0;  ///< Its first `count` jobs have waited so long, on average, when they are submitted.
    bool madeUp = false; ///< Quotalab supplied these jobs, and no ad tells of them.
    /// The ids that an import found for its first jobs, as job_ids.h lists them. Running jobs come first.
    std::string jobIds{};
    UnknownKeys unknown{};

    bool operator==(const Batch&) const = default;
};

/// A set of identical slots that are claimed when the run starts. On a partitionable machine each is a dynamic slot.
struct Claims {
    struct Place {
        std::int64_t machine = 1; ///< Its number in the class, from 1.
        Seconds claimAge = 0;
        Seconds jobAge = 0; ///< The job runs on for its run time less (jobAge mod that run time).

        bool operator==(const Place&) const = default;
    };

    std::string machines;  ///< The class's name.
    std::size_t batch = 0; ///< Index in Scenario::jobs. It gives the submitter, and must be submitted at 0.
    bool running = true;   ///< False for a claim with no job, which is released after the first cycle.
    // The dynamic slots' size. Static slots ignore it.
    std::int64_t cpus = 1;
    std::int64_t memory = 1024;
    std::int64_t disk = 0;
    ResourceAmounts resources{};
    std::optional<double> currentRank{}; ///< By default the slot's Rank for the batch.
    std::vector<Place> places{};
    /// It counts from each job's start. By default it is what the machine and the config give.
    std::optional<Seconds> retirementTime{};
    UnknownKeys unknown{};

    bool operator==(const Claims&) const = default;
};

/// What the accountant knows of a submitter when the run starts.
struct SubmitterStart {
    std::string name; ///< In UID_DOMAIN unless it has an "@".
    std::optional<double> priority{};
    std::optional<double> priorityFactor{};
    std::optional<std::int64_t> floor{};
    std::optional<std::int64_t> ceiling{};
    double accumulatedUsage = 0; ///< In weight-seconds.
    UnknownKeys unknown{};

    bool operator==(const SubmitterStart&) const = default;
};

/// A machine class takes a new size.
struct PoolEvent {
    Seconds at = 0;
    std::string machines;
    std::int64_t count = 0;
    UnknownKeys unknown{};

    bool operator==(const PoolEvent&) const = default;
};

/// A condor_reconfig: from this cycle on, these lines follow the config and any earlier changes.
struct ConfigChange {
    std::int64_t cycle = 1;
    std::vector<std::string> lines{};
    UnknownKeys unknown{};

    bool operator==(const ConfigChange&) const = default;
};

/// What the real negotiator reported of a group when the pool was imported. The simulation does not read it.
struct ObservedGroup {
    std::string name;
    std::optional<double> quota{}; ///< EffectiveQuota
    std::optional<double> subtreeQuota{};
    std::optional<double> requested{};
    std::optional<double> usage{};
    UnknownKeys unknown{};

    bool operator==(const ObservedGroup&) const = default;
};

/// How long outdated ads linger.
struct Staleness {
    Seconds slotAds = 0;
    Seconds submitterAds = 0;
    UnknownKeys unknown{};

    bool operator==(const Staleness&) const = default;
};

/// The delays of a real pool. With them, cycles and ads also come when real daemons would send them.
struct Timing {
    Seconds startDelay = 0; ///< It lasts from a match until its job runs.
    Seconds reuseDelay = 0; ///< It lasts from a job's end until the next one on that claim runs.
    UnknownKeys unknown{};

    bool operator==(const Timing&) const = default;
};

/// New designs have this, and so do imports whose job ads show no delays.
inline Timing assumedTiming() {
    return {.startDelay = 5, .reuseDelay = 2};
}

/// Allocation rules to try in place of HTCondor's own.
struct Experiments {
    RemainderRule remainders = RemainderRule::HTCondor;
    SurplusRule surplus = SurplusRule::HTCondor;
    OverlapRule overlap = OverlapRule::HTCondor;
    UnknownKeys unknown{};

    AllocationRules rules() const { return {remainders, surplus, overlap}; }
    bool operator==(const Experiments&) const = default;
};

struct StartTime {
    std::int64_t sinceEpoch = 1'767'571'200; ///< Monday 2026-01-05 00:00:00 UTC
    int utcOffset = 0;                       ///< Seconds east of UTC.

    bool operator==(const StartTime&) const = default;
};

struct History;

/// Holds a History, or none. That is large and never edited, so the copies of a scenario share it.
class SharedHistory {
public:
    SharedHistory() = default;
    explicit SharedHistory(History history);

    explicit operator bool() const { return m_history != nullptr; }
    const History& operator*() const { return *m_history; }
    const History* operator->() const { return m_history.get(); }
    bool operator==(const SharedHistory& other) const;

private:
    std::shared_ptr<const History> m_history;
};

/// The document: a config, a pool, a workload and how long to run. A plain value.
struct Scenario {
    std::string title;
    Config config;
    std::vector<MachineClass> machines;
    std::vector<Batch> jobs;
    std::vector<Claims> claims;
    std::vector<SubmitterStart> submitters;
    std::vector<PoolEvent> events;
    std::vector<ConfigChange> configChanges; ///< In the order of their cycles.
    /// The negotiator crashes at each of these times, and is back for the next cycle.
    std::vector<Seconds> negotiatorCrashes;
    /// The accountant syncs each record by itself, as HTCondor once did, in place of all usage once a cycle.
    bool syncEveryRecord = false;
    std::vector<ObservedGroup> observed;
    Staleness stale;
    std::optional<Timing> timing; ///< Without it, the pool is ideal.
    Experiments experiments;
    StartTime startTime;
    std::uint64_t seed = 0;
    std::int64_t cycles = 60;
    Seconds warmUp = 0; ///< Verdicts and comparisons leave out the cycles before this time.
    std::vector<Promise> promises;
    SituationChoices situations;
    SharedHistory history; ///< Only a backtest reads it.
    UnknownKeys unknown;

    bool operator==(const Scenario&) const = default;
};

} // namespace quotalab
