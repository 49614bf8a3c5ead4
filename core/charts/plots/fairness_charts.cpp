#include "core/charts/plots/fairness_charts.h"

#include "core/analysis/cause_words.h"
#include "core/prose/prose.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace quotalab {
namespace {

/// Returns usage less fair share, as a percentage of that share, up to 100.
double percentGained(const GroupResult& group, std::size_t cycle) {
    const double share = group.fairShare[cycle];
    const double usage = group.usage[cycle];
    return share > 1e-6 ? std::min(100.0, 100 * (usage - share) / share) : usage > 0 ? 100 : 0;
}

bool neverRuns(const PlotSubject& subject, const GroupResult& group) {
    return !subject.isPartial && std::ranges::max(group.usage) == 0 && std::ranges::max(group.demand) > 0;
}

/// Static quotas can leave a group no fair share at all, and it starves none the less.
Series percentagesOf(const PlotSubject& subject, const GroupResult& group) {
    const bool starves = neverRuns(subject, group);
    Series percentages(group.usage.size());
    for (std::size_t cycle = 0; cycle < percentages.size(); ++cycle) {
        percentages[cycle] = starves && group.demand[cycle] > 0 ? -100 : percentGained(group, cycle);
    }
    return percentages;
}

/// The cause is not valid if the ledger knows none.
Cause mainCauseOf(const Result& result, std::size_t group) {
    if (!result.ledger || group >= result.ledger->groups.size() || result.ledger->groups[group].shortfall.empty()) {
        return {};
    }
    const Losses& losses = result.ledger->groups[group].shortfall;
    return std::ranges::max_element(losses, {}, [](const auto& loss) { return loss.second.hours; })->first;
}

Trace heatRowOf(const PlotSubject& subject, std::size_t row) {
    const GroupResult& group = subject.result.groups[row];
    return {prose::name(group.name), percentagesOf(subject, group), Trace::Style::Heat, subject.colours(group.name),
            group.name};
}

/// Of many groups it has the selected, and those that are furthest from their shares.
Panel gainsByCycle(const PlotSubject& subject) {
    constexpr std::size_t mostRows = 8;
    std::vector<std::tuple<bool, double, std::size_t>> ranked;
    for (std::size_t row = 0; row < subject.result.groups.size(); ++row) {
        const GroupResult& group = subject.result.groups[row];
        if (subject.isInFocus(group.name) && std::ranges::max(group.demand) > 0) {
            const Series gains = percentagesOf(subject, group);
            ranked.emplace_back(subject.isSelected(group.name),
                                std::inner_product(gains.begin(), gains.end(), gains.begin(), 0.0), row);
        }
    }
    Panel panel{.title = "Gain or loss at each moment, as a part of the fair share", .leastTop = 100};
    if (std::ranges::all_of(ranked, [](const auto& rank) { return std::get<double>(rank) < 1; })) {
        panel.title = "Every group has its fair share throughout";
    }
    if (ranked.size() > mostRows) {
        panel.title += ": the " + std::to_string(mostRows) + " furthest of " + std::to_string(ranked.size());
        std::ranges::sort(ranked, std::greater());
        ranked.resize(mostRows);
    }
    std::ranges::sort(ranked, {}, [](const auto& rank) { return std::get<std::size_t>(rank); });
    for (const auto& rank : ranked) {
        panel.traces.push_back(heatRowOf(subject, std::get<std::size_t>(rank)));
    }
    return panel;
}

} // namespace

std::optional<Shortage> shortageOf(const PlotSubject& subject, std::size_t group) {
    constexpr double leastLack = 10;
    constexpr std::size_t leastCycles = 3;
    const Result& result = subject.result;
    const GroupResult& own = result.groups[group];
    const Series percentages = percentagesOf(subject, own);
    Shortage shortage{group, neverRuns(subject, own)};
    std::vector<std::size_t> cycles;
    double seconds = 0;
    double usage = 0;
    double share = 0;
    for (std::size_t cycle = 0; cycle < percentages.size(); ++cycle) {
        if (percentages[cycle] <= -leastLack) {
            cycles.push_back(cycle);
            shortage.weight -= percentages[cycle] / 100;
            usage += own.usage[cycle];
            share += own.fairShare[cycle];
            const std::size_t next = std::min(cycle + 1, result.time.size() - 1);
            seconds += result.time[next] - result.time[std::max<std::size_t>(next, 1) - 1];
        }
    }
    if (cycles.size() < (shortage.neverRuns ? 1 : std::min(leastCycles, percentages.size()))) {
        return {};
    }
    // Of the cycles that are as bad as any, an early one leaves room for a label to its right.
    const double worst = std::ranges::min(percentages);
    const auto count = static_cast<double>(cycles.size());
    std::erase_if(cycles, [&](std::size_t cycle) { return percentages[cycle] > worst + 1; });
    shortage.worstCycle = cycles[cycles.size() / 4];

    const auto amount = [&](double sum) { return sum / count < 10 ? sum / count : std::round(sum / count); };
    const std::string due = prose::Unit(subject.settings)(amount(share));
    const Cause cause = mainCauseOf(result, group);
    const bool isRounding = cause == causeOf(CauseKind::Rounding);
    shortage.sentence = prose::name(own.name) + " ";
    const std::string ending = group == 0 ? "" : "s";
    if (shortage.neverRuns && isRounding) {
        shortage.sentence += "never run" + ending + ": a fair share of " + due + " is rounded down to nothing";
        return shortage;
    }
    shortage.sentence +=
        shortage.neverRuns
            ? "never run" + ending + (share > 0 ? ", with a fair share of " + due : ", though jobs wait")
            : "get" + ending + " " + prose::figure(amount(usage)) + " of " + due + " for " + prose::duration(seconds);
    if (cause.valid()) {
        shortage.sentence += ". Cause: " + labelOf(cause, result.ledger->resources);
    }
    return shortage;
}

Panel shortagePanel(const PlotSubject& subject) {
    constexpr std::size_t mostRows = 3;
    std::vector<Shortage> shortages;
    for (std::size_t row = 0; row < subject.result.groups.size(); ++row) {
        if (auto shortage =
                subject.isInFocus(subject.result.groups[row].name) ? shortageOf(subject, row) : std::nullopt) {
            shortages.push_back(std::move(*shortage));
        }
    }
    std::ranges::stable_sort(shortages, std::greater(), &Shortage::weight);
    Panel panel{.title = "Short of a fair share", .leastTop = 0};
    if (shortages.size() > mostRows) {
        panel.title +=
            ": the worst " + std::to_string(mostRows) + " of " + std::to_string(shortages.size()) + " groups";
        shortages.resize(mostRows);
    }
    for (Shortage& shortage : shortages) {
        Trace& row = panel.traces.emplace_back(heatRowOf(subject, shortage.group));
        std::ranges::transform(row.values, row.values.begin(), [](double gain) { return std::min(0.0, gain); });
        row.note = std::move(shortage.sentence);
    }
    return panel;
}

Chart fairnessChart(const PlotSubject& subject) {
    constexpr double secondsInAnHour = 3600;
    const Result& result = subject.result;
    Chart chart = subject.overCycles();
    const auto hoursSoFar = [&](Series series) {
        double total = 0;
        for (std::size_t cycle = 0; cycle < series.size(); ++cycle) {
            total += series[cycle] * (chart.times[cycle + 1] - chart.times[cycle]);
            series[cycle] = total / secondsInAnHour;
        }
        return series;
    };
    double leastShare = std::numeric_limits<double>::infinity();
    Panel total =
        subject.panelOfLines("Gain or loss against fair share so far, in " + subject.unitHours(),
                             subject.groupSeries(plottedGroups(result), mostLines), [&](const GroupSeries& series) {
                                 const Series share = hoursSoFar(sumOf(series, result.groups, &GroupResult::fairShare));
                                 leastShare = share.back() > 0 ? std::min(leastShare, share.back()) : leastShare;
                                 Series gain = hoursSoFar(sumOf(series, result.groups, &GroupResult::usage));
                                 std::ranges::transform(gain, share, gain.begin(), std::minus());
                                 return gain;
                             });
    // The axis must not magnify what is a trifle even to the smallest group.
    total.leastTop = std::isfinite(leastShare) ? std::max(0.02, leastShare / 10) : 1;
    total.leastBottom = -total.leastTop;
    separateEqualLines(total);
    chart.panels = {std::move(total), gainsByCycle(subject)};
    return chart;
}

} // namespace quotalab
