#pragma once

#include "core/charts/plots/plot_subject.h"

// These are charts whose x axis is the run's time.
namespace quotalab {

/// It stacks the groups' usage, with what is unclaimed on top.
Panel usagePanel(const PlotSubject& subject);
/// It has one group's usage, quota, allocation and demand. The group is an index in Result::groups.
Panel groupPanel(const PlotSubject& subject, std::size_t group);

/// It has the usage and, below that, the selected group or else those that are short of their fair shares, if any are.
Chart timelineChart(const PlotSubject& subject);
/// It has the usage alone, for a small strip.
Chart stripChart(const PlotSubject& subject);
/// It has the usage of two runs on the same axes, each with its own events.
Chart beforeAndAfterChart(const PlotSubject& before, const PlotSubject& after);
Chart prioritiesChart(const PlotSubject& subject);
Chart waitingChart(const PlotSubject& subject);
Chart accountantChart(const PlotSubject& subject);

/// Returns the submitters in the selected groups or, if none is selected, in the focus, by index in the result.
std::vector<std::size_t> submittersInView(const PlotSubject& subject);

} // namespace quotalab
