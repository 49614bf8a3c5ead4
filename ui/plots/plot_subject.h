#pragma once

#include "ui/chart/chart.h"
#include "ui/document/run.h"
#include "ui/plots/strands.h"

#include <functional>

namespace quotalab {

class Selection;
class Workspace;
struct Design;

inline constexpr std::size_t mostBands = 40;
inline constexpr std::size_t mostLines = 12;

/// What the charts are made from, and the parts that they have in common. It must not outlive the call it is made for.
struct PlotSubject {
    PlotSubject(Workspace& workspace, const Run& shown);

    const Result& result() const { return *run.result; }
    /// "cores" or "slots".
    QString units() const;

    /// Without panels, but with the run's events and the evidence of a finding.
    Chart overCycles() const;
    std::vector<Strand> strands(const std::vector<PlottedGroup>& groups, std::size_t most) const;
    Trace traceOf(const Strand& strand, Series values, Trace::Style style) const;
    /// A line for each strand. Every other is dashed, so that two that coincide both show.
    std::vector<Trace> linesOf(const std::vector<Strand>& strands,
                               const std::function<Series(const Strand&)>& values) const;

    const Run& run;
    const Run& baseline;
    const Design& design;
    const Selection& selection;
};

} // namespace quotalab
