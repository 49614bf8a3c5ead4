#pragma once

#include "ui/plots/plot_subject.h"

namespace quotalab {

/// It shows the capacity that ran no job, by its cause in the ledger, and what evictions cost.
Chart lossesChart(const PlotSubject& subject);

} // namespace quotalab
