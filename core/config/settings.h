#pragma once

#include "core/base/problem.h"
#include "core/classad/expression.h"
#include "core/config/config.h"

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
};

/// The knobs that the negotiator and its accountant read.
struct NegotiatorSettings {
    /// The groups that the negotiator keeps, without the root, in its order: by name, ignoring case.
    std::vector<GroupSettings> groups;

    std::int64_t interval = 0;
    bool acceptSurplus = false;
    bool autoregroup = false;
    bool useSlotWeights = false;
    bool useWeightedDemand = false;
    bool allowOversubscription = false;
    bool strictEnforceQuota = false;
    bool considerPreemption = false;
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
    ConcurrencyLimitSettings concurrencyLimits;
};

/// The knobs that the execute machines read.
struct StartdSettings {
    classad::Expression slotWeight;
    std::int64_t claimWorklife = 0; ///< Negative is for ever.
};

/// The knobs that the submit machines read.
struct ScheddSettings {
    std::string uidDomain;
    bool claimPartitionableLeftovers = false;
};

/// What a config means to each daemon. Only readSettings() fills in HTCondor's defaults.
struct Settings {
    NegotiatorSettings negotiator;
    StartdSettings startd;
    ScheddSettings schedd;
};

struct SettingsReading {
    /// All that could be read. A knob with an error has its default.
    Settings settings;
    /// An error is what stops the real negotiator.
    Problems problems;
};

SettingsReading readSettings(const Config& config);

} // namespace quotalab
