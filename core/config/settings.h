#pragma once

#include "core/base/problem.h"
#include "core/classad/expression.h"
#include "core/config/config.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quotalab {

inline constexpr std::string_view rootGroupName = "<none>";

enum class QuotaKind { Static, Dynamic };

struct GroupSettings {
    std::string name; ///< In full, spelled as in GROUP_NAMES.
    QuotaKind quotaKind = QuotaKind::Dynamic;
    double quota = 0;
    bool acceptSurplus = false; ///< Its own knob, else the pool's.
    bool autoregroup = false;   ///< Likewise.
    std::optional<double> priorityFactor{};

    bool operator==(const GroupSettings&) const = default;
};

struct ConcurrencyLimitSettings {
    std::map<std::string, double> byName;   ///< <name>_LIMIT, by lower-case name.
    std::map<std::string, double> byPrefix; ///< CONCURRENCY_LIMIT_DEFAULT_<prefix>, likewise.
    double otherwise = 0;                   ///< CONCURRENCY_LIMIT_DEFAULT

    bool operator==(const ConcurrencyLimitSettings&) const = default;
};

/// The knobs that the negotiator and its accountant read.
struct NegotiatorSettings {
    std::string localName;
    /// The groups that the negotiator keeps, without the root, in its order: by name, ignoring case.
    std::vector<GroupSettings> groups;
    std::vector<std::string> groupsWithoutQuota; ///< No knob gives these one, not even 0.

    std::int64_t interval = 0;
    std::int64_t cycleDelay = 0; ///< It is the greater of NEGOTIATOR_CYCLE_DELAY and NEGOTIATOR_MIN_INTERVAL.
    bool acceptSurplus = false;
    bool autoregroup = false;
    bool useSlotWeights = false;
    bool useWeightedDemand = false;
    bool allowOversubscription = false;
    bool strictEnforceQuota = false;
    bool considerPreemption = false;
    bool considerEarlyPreemption = false;
    bool allowPslotPreemption = false;
    std::int64_t maxAllocationRounds = 0;
    double roundRobinRate = 0;
    classad::Expression groupSort;

    double priorityHalfLife = 0;
    double defaultPriorityFactor = 0;
    double niceUserPriorityFactor = 0;
    double remotePriorityFactor = 0;
    std::string accountantLocalDomain;

    // A knob that is set to nothing has no expression.
    std::optional<classad::Expression> preJobRank;
    std::optional<classad::Expression> postJobRank;
    std::optional<classad::Expression> preemptionRequirements;
    std::optional<classad::Expression> preemptionRank;
    std::optional<classad::Expression> slotConstraint;
    std::optional<classad::Expression> poolSizeConstraint;
    std::optional<classad::Expression> jobConstraint;
    std::optional<classad::Expression> submitterConstraint;
    ConcurrencyLimitSettings concurrencyLimits;

    // HTCondor's version decides these.
    bool hasFloors = true;
    bool showsHolderFloor = false;
    bool dischargesPreempted = true; ///< Otherwise a preempted holder's usage stands until the next cycle.

    bool operator==(const NegotiatorSettings&) const = default;
};

/// A number of seconds that a startd works out for each slot and job.
struct SlotSeconds {
    static SlotSeconds of(const classad::Expression& expression);

    classad::Expression expression;
    std::optional<double> constant; ///< It has one if it reads nothing and is a number.

    bool operator==(const SlotSeconds&) const = default;
};

/// The knobs that the execute machines read.
struct StartdSettings {
    classad::Expression slotWeight;
    SlotSeconds claimWorklife; ///< Negative, or no number, is for ever.
    SlotSeconds maxJobRetirementTime;
    SlotSeconds maxVacateTime;
    /// These give a dynamic slot's cores, memory and disk.
    std::array<std::optional<classad::Expression>, 3> modifyRequest;
    bool modifiesRequestsByDefault = true;
    std::int64_t updateInterval = 0;

    bool operator==(const StartdSettings&) const = default;
};

/// The knobs that the submit machines read.
struct ScheddSettings {
    std::string uidDomain;
    std::string accountingDomain; ///< It is UID_DOMAIN unless it is set.
    bool claimPartitionableLeftovers = false;
    bool recyclingConsidersLimits = false;
    std::int64_t maxJobsRunning = 0;
    std::int64_t interval = 0;
    bool useSlotWeight = false;
    std::optional<classad::Expression> idleJobWeight;

    // HTCondor's version decides these.
    bool fillsConsumptionSlots = true;
    bool remembersClaimLimits = true; ///< Otherwise no job with concurrency limits reuses a claim.

    bool operator==(const ScheddSettings&) const = default;
};

/// The knobs that condor_defrag reads.
struct DefragSettings {
    double machinesPerHour = 0;
    std::int64_t interval = 0;
    // For these two, -1 is no limit.
    std::int64_t maxConcurrentDraining = 0;
    std::int64_t maxWholeMachines = 0;
    bool isGraceful = true;
    std::optional<classad::Expression> wholeMachine;
    std::optional<classad::Expression> cancelRequirements;
    std::optional<classad::Expression> requirements;
    std::optional<classad::Expression> rank;
    std::optional<classad::Expression> drainingStart; ///< There is none if it is plainly false.

    bool isOn() const { return machinesPerHour > 0 && interval > 0; }
    bool operator==(const DefragSettings&) const = default;
};

/// What a config means to each daemon. Only readSettings() fills in HTCondor's defaults.
struct Settings {
    NegotiatorSettings negotiator; ///< This is the one that Config::shownNegotiator() names.
    std::vector<NegotiatorSettings> otherNegotiators;
    StartdSettings startd;
    ScheddSettings schedd;
    /// The schedds that have knobs of their own, such as "ap1.MAX_JOBS_RUNNING", are here by lower-case name.
    std::map<std::string, ScheddSettings> namedSchedds;
    bool setsMaxJobsRunning = false; ///< It does so for any schedd.
    DefragSettings defrag;

    std::size_t negotiatorCount() const { return 1 + otherNegotiators.size(); }
    const NegotiatorSettings& negotiatorAt(std::size_t index) const {
        return index == 0 ? negotiator : otherNegotiators[index - 1];
    }
    const ScheddSettings& scheddNamed(std::string_view name) const;
    bool operator==(const Settings&) const = default;
};

struct SettingsReading {
    /// All that could be read. A knob with an error has its default.
    Settings settings;
    /// An error is what stops the real negotiator.
    Problems problems;
};

SettingsReading readSettings(const Config& config);

} // namespace quotalab
