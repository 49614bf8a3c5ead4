#pragma once

#include "core/analysis/fixes.h"
#include "core/analysis/remedy/proposals.h"

#include <optional>

namespace quotalab::remedy {

/// One proposal for one finding, judged over these cycles.
struct Hearing {
    const Finding* finding = nullptr;
    Proposal proposal;
    CycleSpan cycles;

    std::optional<Fix> fix{}; ///< If it helps.
    double merit = 0;         ///< The part of the harm that it mends, less for overshooting and for idling the pool.
};

/// A scenario with a run of it.
struct Tried {
    const Scenario& scenario;
    const Result& result;
};

/// Both runs must reach the hearing's cycles.
void judge(Hearing& hearing, Tried baseline, Tried trial, const Progress& progress);

/// Those in force in this cycle. The scenario's config must have no errors.
Settings settingsIn(const Scenario& scenario, std::size_t cycle);

} // namespace quotalab::remedy
