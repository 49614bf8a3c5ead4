#pragma once

#include "core/analysis/ensemble.h"
#include "core/analysis/sweep.h"
#include "core/charts/plots/plot_subject.h"

namespace quotalab {

/// Returns the one picture that shows a finding best. The sweep must be over the pool's size.
Chart evidenceChart(const Finding& finding, const Sweep& swept, PlotSubject subject);

/// It has the usage of the largest groups as lines, each with its range over the seeds.
Chart seedsChart(const Ensemble& ensemble, const PlotSubject& subject);

} // namespace quotalab
