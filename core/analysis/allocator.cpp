#include "core/analysis/allocator.h"

#include "core/quota/allocation.h"
#include "core/scenario/workload.h"
#include "core/simulation/simulation.h"

#include <numeric>

namespace quotalab {
namespace {

/// A backlog takes whatever it is given.
constexpr double endlessJobs = 1e9;

double startingPoolSize(Scenario scenario, const Settings& settings) {
    scenario.jobs.clear();
    scenario.claims.clear();
    return Simulation(scenario, settings).step().poolSize;
}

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
      m_group(group), m_oversubscribed(settings.negotiator.allowOversubscription),
      m_poolSize(startingPoolSize(scenario, settings)), m_today(m_poolSize) {
    const ScenarioAds ads = adsOf(scenario, settings);
    for (const BatchId batch : ads.owners.ids()) {
        m_shares[m_tree.groupOfSubmitter(ads.submitters[ads.owners[batch]])].request +=
            jobsAtOnce(scenario.jobs[batch.index()], scenario, settings) *
            (settings.negotiator.useWeightedDemand ? ads.idleWeights[batch] : 1);
    }
    if (axis == SweepAxis::Demand) {
        m_today = m_shares[group].request;
    } else if (axis == SweepAxis::Quota) {
        const GroupSettings& own = m_tree[group].settings;
        const GroupQuota parent = assignQuotas(m_tree, m_poolSize, m_oversubscribed)[m_tree[group].parent];
        if (own.quotaKind == QuotaKind::Dynamic) {
            m_slotsPerQuota = parent.forDynamic > 0 ? parent.forDynamic : std::max(1.0, parent.subtree);
        }
        m_today = own.quota * m_slotsPerQuota;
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
        m_shares[m_group].request = value;
        break;
    }
    giveQuotas(m_tree, m_shares, m_poolSize, m_oversubscribed, m_rules);
    allocateShares(m_tree, m_shares, m_rules);
    return m_shares;
}

} // namespace quotalab
