#pragma once

#include "core/analysis/sweep.h"
#include "core/config/knob_values.h"
#include "core/fixes/balance.h"
#include "core/fixes/fixes.h"
#include "core/fixes/proposals.h"
#include "core/model/model.h"

#include <optional>

namespace quotalab {

/// An assessment judges one proposal for one finding over some cycles.
struct Assessment {
    const Finding* finding = nullptr;
    Proposal proposal;
    ConfigFix change;
    Window window;

    std::optional<Fix> fix{}; ///< If it helps.
    double merit = 0;         ///< The part of the harm that it mends, less for overshooting and for its costs.
};

/// This pairs a scenario with a run of it.
struct ScenarioRun {
    const Model& model;
    const Result& result;
};

/// Fills in the fix and the merit. Both runs must reach the assessment's cycles. `inEffect` has the baseline's knobs.
void judge(Assessment& assessment, ScenarioRun baseline, ScenarioRun trial, const config::SetKnobs& inEffect,
           const Progress& progress);

/// Drops the fix unless it holds with another seed too, and by more than the seed alone changes.
void confirm(Assessment& assessment, const Result& baseline, const Result& otherBaseline, const Result& otherTrial);

/// The sweep by which a fix for a cliff is judged. It covers the sizes around the pool's, and the cliff that was found.
SweepRequest sweepForCliff(const Finding& finding, const Result& result);

} // namespace quotalab
