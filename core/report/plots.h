#pragma once

#include "core/analysis/ensemble.h"
#include "core/analysis/sweep.h"
#include "core/findings/findings.h"
#include "core/html/svg_chart.h"
#include "core/prose/prose.h"

namespace quotalab::html {

/// This makes the report's charts. A group has one colour in all of them, as far as the colours go round.
class Plots {
public:
    /// All must outlive it. The result must have a cycle.
    Plots(const Scenario& scenario, const Result& result, const Sweep& swept, const prose::Unit& unit);

    SvgChart usage() const;
    /// Has the usage of the largest groups as lines, each with its range over the seeds. It is empty for one seed.
    SvgChart usageOverSeeds(const Ensemble& ensemble) const;
    SvgChart fairness() const;
    SvgChart waiting() const;
    /// Of these groups, and then those with cliffs, starved ranges or the largest allocations.
    SvgChart poolSize(const std::vector<std::string>& groups) const;
    SvgChart evidenceOf(const Finding& finding) const;

private:
    SvgChart overCycles(std::string title, std::string yLabel) const;
    /// The few groups that score highest, if above zero.
    std::vector<std::size_t> leaders(const std::function<double(std::size_t)>& score) const;
    void addCurve(SvgChart& chart, const std::string& group, Series values, bool stacked = false) const;

    const Scenario& m_scenario;
    const Result& m_result;
    const Sweep& m_sweep;
    const prose::Unit& m_unit;
    std::vector<std::string> m_coloured; ///< The groups that keep a colour of their own.
};

} // namespace quotalab::html
