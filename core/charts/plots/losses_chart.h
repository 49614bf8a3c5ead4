#pragma once

#include "core/charts/plots/plot_subject.h"

namespace quotalab {

/// It shows the capacity that ran no job, by its cause in the ledger.
Panel unusedPanel(const PlotSubject& subject);
/// It shows the work that evicted jobs have lost so far, by group.
Panel lostWorkPanel(const PlotSubject& subject);

/// It has those two, and the jobs that have finished and been evicted.
Chart lossesChart(const PlotSubject& subject);

} // namespace quotalab
