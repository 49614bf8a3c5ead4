#include "core/analysis/detect/era.h"

#include "core/analysis/series.h"
#include "core/simulation/ads.h"
#include "core/simulation/cycle_spans.h"

#include <algorithm>

namespace quotalab::detect {
namespace {

double grainAmong(const Scenario& scenario, const MachineFits& fits, const std::vector<std::size_t>& batches) {
    std::optional<double> lightest;
    for (const std::size_t batch : batches) {
        for (const MachineFit::Part& part : fits.of(batch).parts) {
            const bool isStatic = scenario.machines[part.machineClass.index()].slot == SlotKind::Static;
            const double weight = isStatic ? fits.sizeOfMachine(part.machineClass) : 1;
            lightest = std::min(lightest.value_or(weight), weight);
        }
    }
    return std::max(1.0, lightest.value_or(1));
}

} // namespace

Era::Era(const Scenario& scenario, const Result& result, const Settings& settings, CycleSpan span)
    : scenario(scenario), result(result), settings(settings), span(span), tree(settings.negotiator.groups),
      fits(scenario, settings), unit(settings), m_batches(tree.size()),
      m_waits(tree.size(), std::vector<bool>(span.size())) {
    for (const GroupId group : tree.ids()) {
        m_rows.add(findGroup(result, nameOf(group)).value_or(0));
    }
    for (std::size_t batch = 0; batch < scenario.jobs.size(); ++batch) {
        const GroupId group = tree.groupOfSubmitter(submitterName(scenario.jobs[batch], settings));
        m_batches[group].push_back(batch);
        if (matchesNothing(batch)) {
            continue;
        }
        for (const CycleSpan waiting : result.batches[batch].waiting) {
            for (auto cycle = std::max(waiting.first, span.first); cycle <= std::min(waiting.last, span.last);
                 ++cycle) {
                m_waits[group][cycle - span.first] = true;
            }
        }
    }
    for (const GroupId group : tree.ids()) {
        m_grains.add(grainAmong(scenario, fits, m_batches[group]));
    }
}

std::vector<std::string> Era::namesOf(const std::vector<GroupId>& groups) const {
    std::vector<std::string> names;
    std::ranges::transform(groups, std::back_inserter(names), [this](GroupId group) { return nameOf(group); });
    return names;
}

bool Era::batchWaits(std::size_t batch, std::size_t cycle) const {
    const std::vector<CycleSpan>& waiting = result.batches[batch].waiting;
    const auto found = std::ranges::lower_bound(waiting, cycle, {}, &CycleSpan::last);
    return found != waiting.end() && found->contains(cycle);
}

bool Era::matchesNothing(std::size_t batch) const {
    return fits.of(batch).parts.empty() && result.batches[batch].started == 0;
}

std::size_t Era::waitingCycles(GroupId group) const {
    return static_cast<std::size_t>(std::count(m_waits[group].begin(), m_waits[group].end(), true));
}

double Era::shortfall(GroupId group, std::size_t cycle) const {
    return (*this)[group].fairShare[cycle] - (*this)[group].usage[cycle];
}

double Era::secondsIn(CycleSpan cycles) const {
    return static_cast<double>(cycles.size()) * static_cast<double>(settings.negotiator.interval);
}

std::vector<CycleSpan> Era::spansWhere(const std::function<bool(std::size_t)>& test) const {
    std::vector<CycleSpan> spans;
    for (const std::size_t cycle : cycles()) {
        if (test(cycle)) {
            extend(spans, cycle);
        }
    }
    return spans;
}

GroupId largestOf(const Table<GroupId, double>& amounts) {
    return GroupId(static_cast<std::size_t>(std::ranges::max_element(amounts) - amounts.begin()));
}

} // namespace quotalab::detect
