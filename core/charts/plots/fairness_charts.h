#pragma once

#include "core/charts/plots/plot_subject.h"

// These set what groups get against their fair shares. They go by each group's own share, so that a small group that
// starves shows as plainly as a large one.
namespace quotalab {

/// A group is short if it lacks a tenth of its fair share for a few cycles, or if its jobs wait and none ever runs.
struct Shortage {
    std::size_t group = 0; ///< It is an index in Result::groups.
    bool neverRuns = false;
    std::size_t worstCycle = 0;
    double weight = 0;      ///< This is the part of its share that it lacks, summed over the cycles.
    std::string sentence{}; ///< It says by how much, for how long and why.
};

/// Returns no value if the group's own jobs are not short.
std::optional<Shortage> shortageOf(const PlotSubject& subject, std::size_t group);

/// It has a row for each of the few groups in the focus that are worst off, and no traces if none is short.
Panel shortagePanel(const PlotSubject& subject);

/// It has each group's running gain or loss, and a heat map of the same by cycle.
Chart fairnessChart(const PlotSubject& subject);

} // namespace quotalab
