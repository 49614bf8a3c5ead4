#include "core/analysis/allocator.h"

#include "core/model/model.h"
#include "core/quota/allocation.h"
#include "core/scenario/workload.h"
#include "core/survey/machine_fits.h"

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
