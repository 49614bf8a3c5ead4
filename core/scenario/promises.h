#pragma once

#include "core/scenario/unknown_keys.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// A scenario's promises, and the situations in which they must hold. docs/promises.md says when each is kept.
namespace quotalab {

enum class PromiseKind {
    Share, ///< The group gets at least this fraction of the pool.
    Cores, ///< It gets at least so many cores, or so much of the promise's resource.
    AtMostShare,
    AtMostCores,
    StartWithin,   ///< Its jobs start within so many seconds.
    LeftoversOnly, ///< It holds next to nothing while others wait.
    Utilization,   ///< At least this fraction of the pool runs jobs while some wait.
    LostWork,      ///< At most this fraction of all work is lost to evictions.
    Holds,         ///< A condition on the run's figures is true.
};

/// A group has waited so many seconds before its share is due, unless the promise says otherwise.
inline constexpr double usualWithin = 14400;

struct Promise {
    PromiseKind kind = PromiseKind::Share;
    std::string group{};            ///< It stands for its whole subtree. Promises about the pool have none.
    double amount = 0;              ///< LeftoversOnly and Holds have none.
    std::optional<double> within{}; ///< Only Share and Cores have these seconds.
    std::string resource{};         ///< It is empty for cores.
    std::string condition{};        ///< Only Holds has this ClassAd expression.
    UnknownKeys unknown{};

    bool isFloor() const { return kind == PromiseKind::Share || kind == PromiseKind::Cores; }
    bool isCap() const { return kind == PromiseKind::AtMostShare || kind == PromiseKind::AtMostCores; }
    bool isOfGroup() const { return kind <= PromiseKind::LeftoversOnly; }
    /// Whether `amount` is a fraction.
    bool isFraction() const {
        return kind == PromiseKind::Share || kind == PromiseKind::AtMostShare || kind == PromiseKind::Utilization ||
               kind == PromiseKind::LostWork;
    }
    bool takesResource() const {
        return isFloor() || isCap() || kind == PromiseKind::LeftoversOnly || kind == PromiseKind::Utilization;
    }
    bool operator==(const Promise&) const = default;
};

/// This says how a situation differs from the scenario that it is derived from.
struct Situation {
    std::string name;
    bool isBusy = true;                   ///< Every batch is an endless backlog.
    double pool = 1;                      ///< Each class has this multiple of its machines.
    std::vector<std::string> idle{};      ///< These groups have no jobs.
    std::vector<std::string> returning{}; ///< These submit a third of the way through.
    UnknownKeys unknown{};

    bool operator==(const Situation&) const = default;
};

/// The user's changes to the usual situations.
struct SituationChoices {
    /// These are not tried. "idle" and "return" stand for all of their kind.
    std::vector<std::string> off{};
    double poolDown = 0.75;
    double poolUp = 1.3;
    std::int64_t seeds = 3; ///< A situation with chance in it runs on so many.
    std::vector<Situation> own{};
    UnknownKeys unknown{};

    bool operator==(const SituationChoices&) const = default;
};

// The situations that are made for a group have its name after one of these.
inline constexpr std::string_view idlePrefix = "idle:";
inline constexpr std::string_view returnPrefix = "return:";

} // namespace quotalab
