#pragma once

#include "core/scenario/scenario.h"
#include "core/simulation/result.h"

#include <memory>
#include <optional>

namespace quotalab {

/// A snapshot is a result, of at least one cycle, and the scenario that gave it. Neither changes, so any thread may
/// read them.
struct RunSnapshot {
    std::shared_ptr<const Scenario> scenario;
    std::shared_ptr<const Result> result;
    bool isPartial = false;   ///< It is still going on, and has only its groups' and submitters' series.
    bool isContinued = false; ///< It began from a stored accountant, so running the scenario again would differ.
    /// With several negotiators, the shown one's quotas divide only this much of the pool. A partial run lacks it.
    std::optional<double> shownPoolSize{};

    explicit operator bool() const { return result != nullptr; }
    /// The number of cycles that it has, or will have once it is complete.
    std::size_t cycles() const { return isPartial ? static_cast<std::size_t>(scenario->cycles) : result->time.size(); }
};

} // namespace quotalab
