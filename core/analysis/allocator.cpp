#include "core/analysis/allocator.h"

#include "core/model/model.h"
#include "core/quota/allocation.h"
#include "core/scenario/workload.h"
#include "core/survey/machine_fits.h"

#include <algorithm>
#include <numeric>

namespace quotalab {
namespace {

/// A backlog takes whatever it is given.
constexpr double endlessJobs = 1e9;

/// Its first jobs, and as many of those that arrive as would be running at a time.
double jobsAtOnce(const Batch& batch, const Scenario& scenario, const Settings& settings) {
    if (batch.arrivals && batch.arrivals->kind == ArrivalKind::Backlog && batch.count > 0) {
        return endlessJobs;
    }
    const auto length = static_cast<Seconds>(std::max<std::int64_t>(1, scenario.cycles * settings.negotiator.interval));
    const Seconds runtime =
        std::accumulate(batch.runtimes.begin(), batch.runtimes.end(), 0.0) / static_cast<double>(batch.runtimes.size());
    return static_cast<double>(batch.count) +
           expectedArrivals(batch, scenario.startTime, length) * std::min(1.0, runtime / length);
}

} // namespace

Allocator::Allocator(const Scenario& scenario, const Settings& settings, SweepAxis axis, GroupId group)
    : m_tree(settings.negotiator.groups), m_shares(m_tree.size()), m_rules(scenario.experiments.rules()), m_axis(axis),
      m_group(group), m_oversubscribed(settings.negotiator.allowOversubscription) {
    const Model model(scenario, settings);
    m_today = m_poolSize = startingPoolSize(scenario, model.firstPolicy()->plan);
    const Catalogue& catalogue = model.catalogue();
    for (const BatchId batch : catalogue.jobs.ids()) {
        const RequestId request = catalogue.requestOf(batch, 0);
        m_shares[m_tree.groupOfSubmitter(catalogue.submitters[catalogue.submitterOf(request)])].request +=
            jobsAtOnce(scenario.jobs[batch.index()], scenario, settings) *
            (settings.negotiator.useWeightedDemand ? catalogue.requests[request].idleWeight : 1);
    }
    if (axis == SweepAxis::Demand) {
        splitDemand();
    } else if (axis == SweepAxis::Quota) {
        const GroupSettings& own = m_tree[group].settings;
        const GroupQuota parent = assignQuotas(m_tree, m_poolSize, m_oversubscribed)[m_tree[group].parent];
        if (own.quotaKind == QuotaKind::Dynamic) {
            m_slotsPerQuota = parent.forDynamic > 0 ? parent.forDynamic : std::max(1.0, parent.subtree);
        }
        m_today = own.quota * m_slotsPerQuota;
    }
}

/// The root stands for the ungrouped users alone. In a subtree that has no jobs, the leaves get equal parts.
void Allocator::splitDemand() {
    std::vector<GroupId> subtree{m_group};
    for (std::size_t next = 0; m_group != GroupTree::root && next < subtree.size(); ++next) {
        std::ranges::copy(m_tree[subtree[next]].children, std::back_inserter(subtree));
    }
    m_today = 0;
    for (const GroupId group : subtree) {
        m_today += m_shares[group].request;
    }
    for (const GroupId group : subtree) {
        const bool isLeaf = group == GroupTree::root || m_tree[group].children.empty();
        m_demandParts.emplace_back(group, m_today > 0 ? m_shares[group].request : isLeaf ? 1 : 0);
        m_demandWeight += m_demandParts.back().second;
    }
}

const Shares& Allocator::at(double value) {
    switch (m_axis) {
    case SweepAxis::PoolSize:
        m_poolSize = value;
        break;
    case SweepAxis::Quota:
        // HTCondor takes no fraction above 1.
        m_tree.setQuota(m_group, m_tree[m_group].settings.quotaKind == QuotaKind::Dynamic
                                     ? std::min(1.0, value / m_slotsPerQuota)
                                     : value);
        break;
    case SweepAxis::Demand:
        for (const auto& [group, weight] : m_demandParts) {
            m_shares[group].request = weight == m_demandWeight ? value : value * weight / m_demandWeight;
        }
        break;
    }
    giveQuotas(m_tree, m_shares, m_poolSize, m_oversubscribed, m_rules);
    allocateShares(m_tree, m_shares, m_rules);
    return m_shares;
}

} // namespace quotalab
