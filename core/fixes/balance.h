#pragma once

#include "core/findings/findings.h"

namespace quotalab {

/// What a change gains for a finding and what it costs elsewhere, as means over the cycles that are judged.
struct Balance {
    double gain = 0;
    double shortfall = 0; ///< Groups fall so much further below their fair shares.
    double unused = 0;    ///< So much more of the pool runs no job.
    double lostWork = 0;
    /// So much greater is the verdict's whole loss: all shortfalls, unused capacity and lost work.
    double worsening = 0;
    bool starvesAGroup = false;

    /// What is newly unused is also what groups newly lack, so only the greater of those counts.
    double cost() const { return std::max({0.0, shortfall, unused}) + std::max(0.0, lostWork); }
};

/// The cycles over which a change is judged.
struct Window {
    CycleSpan cycles;
    std::size_t costsFrom = 0; ///< A change may cost something before the trouble began, as from this cycle.
};

/// Says whether what the harmed are due is only the least that would matter, which the fair shares do not show.
bool hasNominalDue(const Finding& finding);

/// Both runs must have the same groups, and reach the end of the window.
Balance weigh(const Finding& finding, Window window, const Result& before, const Result& after);

/// Returns the mean usage of the finding's submitter, or else of the group that it harms most.
double usageOfHarmed(const Result& result, const Finding& finding, CycleSpan cycles);
/// Returns how far, in the mean, the groups of the finding are below the fair shares that they have in the baseline.
double shortfallOfHarmed(const Result& baseline, const Result& result, const Finding& finding, CycleSpan cycles);
double usageOfAll(const Result& result, CycleSpan cycles);
/// Returns the work that evictions lose, as a mean weight.
double lostWorkIn(const Result& result, CycleSpan cycles);

} // namespace quotalab
