#include "core/report/plots.h"

#include "core/analysis/cause_words.h"
#include "core/analysis/series.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace quotalab::html {
namespace {

/// Okabe and Ito's, which colour-blind people can tell apart.
constexpr std::array<const char*, 7> palette{"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                             "#d55e00", "#56b4e9", "#b8a800"};
constexpr const char* neutral = "#8c8c8c";
constexpr const char* faint = "#e4e4e4";

} // namespace

Plots::Plots(const Scenario& scenario, const Result& result, const Sweep& swept, const prose::Unit& unit)
    : m_scenario(scenario), m_result(result), m_sweep(swept), m_unit(unit) {
    for (const GroupResult& group : result.groups) {
        if (std::ranges::max(group.demand) > 0) {
            m_coloured.push_back(group.name);
        }
    }
    if (m_coloured.size() > palette.size()) {
        m_coloured.clear();
    }
}

SvgChart Plots::overCycles(std::string title, std::string yLabel) const {
    SvgChart chart{std::move(title), "cycle", std::move(yLabel), Series(m_result.time.size()), true};
    std::iota(chart.x.begin(), chart.x.end(), 0);
    return chart;
}

std::vector<std::size_t> Plots::leaders(const std::function<double(std::size_t)>& score) const {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t row = 0; row < m_result.groups.size(); ++row) {
        if (const double points = score(row); points > 0) {
            ranked.emplace_back(-points, row);
        }
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), palette.size()));
    std::vector<std::size_t> rows;
    std::ranges::transform(ranked, std::back_inserter(rows), &std::pair<double, std::size_t>::second);
    std::ranges::sort(rows);
    return rows;
}

void Plots::addCurve(SvgChart& chart, const std::string& group, Series values, bool stacked) const {
    const auto own = std::ranges::find(m_coloured, group);
    const std::size_t colour =
        own == m_coloured.end() ? chart.curves.size() : static_cast<std::size_t>(own - m_coloured.begin());
    // Every other line is dashed, so that two that coincide both show.
    chart.curves.push_back({prose::name(group), palette.at(colour % palette.size()), std::move(values),
                            !stacked && chart.curves.size() % 2 == 1, stacked});
}

SvgChart Plots::usage() const {
    SvgChart chart = overCycles("Usage and idle capacity", m_unit.plural());
    // Too many groups to tell apart are shown by their top-level families.
    const bool families = m_coloured.empty();
    for (std::size_t row = 0; row < m_result.groups.size(); ++row) {
        if (families && m_result.groups[row].parent != 0) {
            continue;
        }
        Series usage =
            seriesOf(m_result, row, &GroupResult::usage, families && row != 0 ? Extent::Subtree : Extent::Own);
        if (std::ranges::max(usage) > 0 || std::ranges::max(m_result.groups[row].demand) > 0) {
            addCurve(chart, m_result.groups[row].name, std::move(usage), true);
            // When the colours come round again, they are lighter.
            if (chart.curves.size() > palette.size()) {
                chart.curves.back().colour = "color-mix(in srgb," + chart.curves.back().colour + " 50%,white)";
            }
        }
    }
    chart.curves.push_back({"idle", faint, m_result.idle, false, true});
    chart.curves.push_back({"pool size", neutral, m_result.poolSize, true});
    for (const ConfigChange& change : m_scenario.configChanges) {
        if (const auto cycle = static_cast<double>(change.cycle); cycle <= chart.x.back()) {
            chart.highlights.push_back({cycle, cycle, "config change"});
        }
    }
    return chart;
}

SvgChart Plots::usageOverSeeds(const Ensemble& ensemble) const {
    SvgChart chart = overCycles("Usage, with its range over " + std::to_string(ensemble.seeds) + " seeds" +
                                    (m_coloured.empty() ? ", for the largest groups" : ""),
                                m_unit.plural());
    if (ensemble.seeds == 1) {
        return chart;
    }
    const CycleSpan all{0, m_result.time.size() - 1};
    for (const std::size_t row : leaders([&](std::size_t each) { return sumOver(ensemble.usage[each].most, all); })) {
        addCurve(chart, m_result.groups[row].name, m_result.groups[row].usage);
        chart.curves.back().least = ensemble.usage[row].least;
        chart.curves.back().most = ensemble.usage[row].most;
    }
    chart.curves.push_back({.label = "idle",
                            .colour = neutral,
                            .values = m_result.idle,
                            .least = ensemble.idle.least,
                            .most = ensemble.idle.most});
    return chart;
}

SvgChart Plots::fairness() const {
    SvgChart chart = overCycles("Cumulative gain or loss against fair share", m_unit.plural() + " × cycles");
    chart.steps = chart.x.size() > 400 || chart.x.size() == 1;
    const auto score = [&](std::size_t row) {
        const bool active = std::ranges::max(m_result.groups[row].demand) > 0;
        return active ? 1 + std::abs(cumulativeGainOf(m_result, row, Extent::Own).back()) : 0;
    };
    for (const std::size_t row : leaders(score)) {
        addCurve(chart, m_result.groups[row].name, cumulativeGainOf(m_result, row, Extent::Own));
    }
    chart.title += m_coloured.empty() ? ", for the groups furthest from it" : "";
    return chart;
}

SvgChart Plots::waiting() const {
    SvgChart chart = overCycles("Idle jobs", "jobs");
    const CycleSpan all{0, m_result.time.size() - 1};
    for (const std::size_t row :
         leaders([&](std::size_t each) { return sumOver(m_result.groups[each].idleJobs, all); })) {
        addCurve(chart, m_result.groups[row].name, m_result.groups[row].idleJobs);
    }
    chart.title += m_coloured.empty() ? ", for the groups with the longest queues" : "";
    return chart;
}

SvgChart Plots::poolSize(const std::vector<std::string>& groups) const {
    SvgChart chart{"Allocation by pool size, with all jobs submitted", "pool size", m_unit.plural(),
                   Series(m_sweep.points.begin(), m_sweep.points.end())};
    const auto score = [&](std::size_t row) {
        if (row >= m_sweep.groups.size() || m_sweep.groups[row].demand <= 0) {
            return 0.0;
        }
        const bool asked = std::ranges::count(groups, m_sweep.groups[row].name) > 0;
        const bool troubled = std::ranges::count(m_sweep.cliffs, row, &Cliff::group) > 0 ||
                              std::ranges::count(m_sweep.starved, row, &StarvedRange::group) > 0;
        return (asked ? 4 : 1) + (troubled ? 1 : 0) + m_sweep.groups[row].allocated.back() / (2 * chart.x.back() + 1);
    };
    const std::vector<std::size_t> shown = leaders(score);
    for (const std::size_t row : shown) {
        addCurve(chart, m_sweep.groups[row].name, m_sweep.groups[row].allocated);
    }
    for (const Cliff& cliff : m_sweep.cliffs) {
        if (const auto at = static_cast<double>(cliff.at);
            cliff.change() < 0 && std::ranges::count(shown, cliff.group) > 0) {
            chart.highlights.push_back({at, at, "cliff at " + prose::figure(at)});
        }
    }
    chart.highlights.push_back({m_sweep.today, m_sweep.today, "today"});
    for (const StarvedRange& range : m_sweep.starved) {
        if (std::ranges::count(shown, range.group) > 0) {
            chart.highlights.push_back({static_cast<double>(range.from), static_cast<double>(range.to),
                                        prose::name(m_sweep.groups[range.group].name) + " starved"});
        }
    }
    return chart;
}

SvgChart Plots::evidenceOf(const Finding& finding) const {
    if (finding.evidence.plot == EvidencePlot::PoolSize) {
        std::vector<std::string> groups = finding.rivals;
        groups.push_back(finding.group);
        return poolSize(groups);
    }
    SvgChart chart =
        overCycles(finding.submitter.empty() ? prose::name(finding.group) : finding.submitter, m_unit.plural());
    const std::size_t row = findGroup(m_result, finding.group).value();
    const Extent extent = finding.kind == FindingKind::OverQuota ? Extent::Subtree : Extent::Own;
    addCurve(chart, finding.group, seriesOf(m_result, row, &GroupResult::usage, extent));
    chart.curves.back().label = "usage of " + prose::name(finding.group);
    chart.curves.push_back({"its fair share", "#222", seriesOf(m_result, row, &GroupResult::fairShare, extent), true});
    const auto submitter = std::ranges::find(m_result.submitters, finding.submitter, &SubmitterResult::name);
    if (submitter != m_result.submitters.end()) {
        chart.curves.push_back({"usage of " + submitter->name, palette.at(4), submitter->usage});
    } else if (finding.of == Harm::None || finding.of == Harm::LostWork ||
               kindOf(finding.cause) == CauseKind::NoQuota) {
        return usage();
    } else if (finding.of == Harm::Unused) {
        const Ledger& ledger = *m_result.ledger;
        chart.curves.push_back({"unused for " + labelOf(finding.cause, ledger.resources), faint,
                                ledger.unusedSeries.at(finding.cause), false, true});
    }
    if (const CycleSpan cycles = finding.evidence.cycles; cycles.size() < chart.x.size()) {
        chart.highlights.push_back({static_cast<double>(cycles.first), static_cast<double>(cycles.last + 1), ""});
    }
    return chart;
}

} // namespace quotalab::html
