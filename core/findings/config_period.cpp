#include "core/findings/config_period.h"

#include "core/base/meter.h"
#include "core/model/ads.h"
#include "core/simulation/cycle_spans.h"

#include <algorithm>
#include <cassert>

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

ConfigPeriod::ConfigPeriod(const Scenario& scenario, const Result& result, const Settings& settings, CycleSpan span,
                           const Progress& progress)
    : scenario(scenario), result(result), settings(settings), progress(progress), span(span),
      tree(settings.negotiator.groups), fits(scenario, settings), unit(settings),
      m_rows(tree.size(), result.groups.size()), m_batches(tree.size()),
      m_waits(tree.size(), std::vector<bool>(span.size())) {
    for (std::size_t row = result.groups.size(); row-- > 0;) {
        // The result also has the groups of other periods.
        if (const GroupId group = tree.find(result.groups[row].name); group.valid()) {
            m_rows[group] = row;
        }
    }
    assert(std::ranges::max(m_rows) < result.groups.size());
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

std::vector<std::string> ConfigPeriod::namesOf(const std::vector<GroupId>& groups) const {
    std::vector<std::string> names;
    std::ranges::transform(groups, std::back_inserter(names), [this](GroupId group) { return nameOf(group); });
    return names;
}

std::vector<std::string> ConfigPeriod::rivalNames(std::vector<GroupId> rivals) const {
    if (rivals.size() > mostRivals) {
        std::ranges::stable_partition(rivals, [this](GroupId rival) { return tree[rival].settings.acceptSurplus; });
        rivals.resize(mostRivals);
    }
    return namesOf(rivals);
}

std::vector<GroupId> ConfigPeriod::subtreeOf(GroupId top) const {
    std::vector<GroupId> members{top};
    for (std::size_t next = 0; next < members.size(); ++next) {
        const auto& children = tree[members[next]].children;
        members.insert(members.end(), children.begin(), children.end());
    }
    return members;
}

const Table<GroupId, GroupQuota>& ConfigPeriod::quotasAt(double poolSize) const {
    const auto [quotas, isNew] = m_quotasByPoolSize.try_emplace(poolSize);
    if (isNew) {
        quotas->second = assignQuotas(tree, poolSize, settings.negotiator.allowOversubscription);
    }
    return quotas->second;
}

void ConfigPeriod::stopIfCancelled() const {
    if (!progress(0, 0)) {
        throw Stopped();
    }
}

bool ConfigPeriod::batchWaits(std::size_t batch, std::size_t cycle) const {
    const std::vector<CycleSpan>& waiting = result.batches[batch].waiting;
    const auto found = std::ranges::lower_bound(waiting, cycle, {}, &CycleSpan::last);
    return found != waiting.end() && found->contains(cycle);
}

bool ConfigPeriod::matchesNothing(std::size_t batch) const {
    return fits.of(batch).parts.empty() && result.batches[batch].started == 0;
}

std::size_t ConfigPeriod::waitingCycles(GroupId group) const {
    return static_cast<std::size_t>(std::count(m_waits[group].begin(), m_waits[group].end(), true));
}

double ConfigPeriod::shortfall(GroupId group, std::size_t cycle) const {
    return (*this)[group].fairShare[cycle] - (*this)[group].usage[cycle];
}

double ConfigPeriod::secondsIn(CycleSpan cycles) const {
    return static_cast<double>(cycles.size()) * static_cast<double>(settings.negotiator.interval);
}

std::vector<CycleSpan> ConfigPeriod::spansWhere(const std::function<bool(std::size_t)>& test) const {
    stopIfCancelled();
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
