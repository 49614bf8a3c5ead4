#pragma once

#include "core/analysis/sweep.h"
#include "core/charts/plots/plot_subject.h"

namespace quotalab {

/// It has every group's allocation along the sweep, with the cliffs and the starved ranges. Below, the group that is
/// harmed most has a panel to its own scale, so that a small one shows in a large pool.
Chart sweepChart(const Sweep& swept, const PlotSubject& subject);

} // namespace quotalab
