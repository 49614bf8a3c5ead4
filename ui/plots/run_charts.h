#pragma once

#include "ui/plots/plot_subject.h"

// The charts whose x axis is the run's cycles.
namespace quotalab {

/// Stacked usage with idle capacity.
Panel usagePanel(const PlotSubject& subject);

/// That, and below it the selected group's figures or, if none is selected, who is short of a fair share.
Chart timelineChart(const PlotSubject& subject);
Chart fairnessChart(const PlotSubject& subject);
Chart prioritiesChart(const PlotSubject& subject);
Chart waitingChart(const PlotSubject& subject);
Chart accountantChart(const PlotSubject& subject);

/// The submitters in the selected groups or, if none is selected, in the focus. By index in the result.
std::vector<std::size_t> submittersInView(const PlotSubject& subject);

} // namespace quotalab
