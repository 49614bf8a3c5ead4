#pragma once

#include "ui/plots/plot_subject.h"

namespace quotalab {

/// It shows what preemption, draining and outages cost: work that is lost, jobs that are evicted, and empty cores.
Chart lostWorkChart(const PlotSubject& subject);

} // namespace quotalab
