#include "core/analysis/detect/detectors.h"

#include <algorithm>

namespace quotalab::detect {
namespace {

/// A group that accepts no surplus, with all below it.
class Fenced {
public:
    Fenced(const Era& era, GroupId top) : m_era(era), m_members{top} {
        for (std::size_t next = 0; next < m_members.size(); ++next) {
            const auto& children = era.tree[m_members[next]].children;
            m_members.insert(m_members.end(), children.begin(), children.end());
        }
    }

    bool contains(GroupId group) const { return std::ranges::find(m_members, group) != m_members.end(); }
    bool regroups() const {
        return std::ranges::any_of(m_members, [&](GroupId group) { return m_era.tree[group].settings.autoregroup; });
    }

    double total(Series GroupResult::* series, std::size_t cycle) const {
        double sum = 0;
        for (const GroupId group : m_members) {
            sum += (m_era[group].*series)[cycle];
        }
        return sum;
    }

    /// Of its jobs that have run on partitionable slots. 0 if there are none.
    double largestJob() const {
        std::int64_t cores = 0;
        for (const GroupId group : m_members) {
            for (const std::size_t batch : m_era.batchesOf(group)) {
                cores = std::max(cores, m_era.result.batches[batch].started > 0 ? m_era.fits.of(batch).cpus : 0);
            }
        }
        return static_cast<double>(cores);
    }

private:
    const Era& m_era;
    std::vector<GroupId> m_members;
};

/// `quotas` has the group's subtree quota in each cycle of the run.
std::optional<Finding> passedThroughLeftovers(const Era& era, GroupId group, const Fenced& fenced,
                                              const Series& quotas) {
    const double largestJob = fenced.largestJob();
    if (largestJob == 0 || fenced.regroups()) {
        return {};
    }
    const auto usage = [&](std::size_t cycle) { return fenced.total(&GroupResult::usage, cycle); };
    // One job's worth can be a single match that overshoots.
    const auto isOver = [&](std::size_t cycle) {
        const double allowed = era.settings.negotiator.strictEnforceQuota
                                   ? quotas[cycle]
                                   : std::max(quotas[cycle], fenced.total(&GroupResult::allocated, cycle));
        return usage(cycle) - allowed >= std::max(largestJob, mattersToGroup * allowed);
    };
    Tally excess;
    Tally quota;
    Table<GroupId, double> losses(era.tree.size());
    for (const CycleSpan span : era.spansWhere(isOver)) {
        const bool grewIntoIt = fenced.total(&GroupResult::matches, span.first) > 0 &&
                                (span.first == 0 || usage(span.first) > usage(span.first - 1));
        for (std::size_t cycle = span.first; grewIntoIt && cycle <= span.last; ++cycle) {
            excess.add(cycle, usage(cycle) - quotas[cycle]);
            quota.add(cycle, quotas[cycle]);
            for (const GroupId other : era.tree.ids()) {
                const bool loses =
                    era.waits(other, cycle) && era.shortfall(other, cycle) >= 1 && !fenced.contains(other);
                losses[other] += loses ? era.shortfall(other, cycle) : 0;
            }
        }
    }
    const GroupId loser = largestOf(losses);
    const double loss = losses[loser] / static_cast<double>(std::max<std::size_t>(1, excess.count()));
    if (5 * excess.count() < era.span.size() || loss < 1) {
        return {};
    }
    const std::string& name = era.nameOf(group);
    return Finding{FindingKind::OverQuota,
                   name,
                   era.nameOf(loser),
                   excess.mean(),
                   prose::capitalised(prose::group(name)) + " accepts no surplus, but held " +
                       era.unit(quota.mean() + excess.mean()) + " on a quota of " + prose::figure(quota.mean()) +
                       ", which left " + prose::group(era.nameOf(loser)) + " " + era.unit(loss) +
                       " short of a fair share. Once one job is matched to a partitionable machine, the schedd fills "
                       "the rest of it with more, and no quota applies to those (CLAIM_PARTITIONABLE_LEFTOVERS).",
                   {EvidencePlot::Fairness, excess.span()}};
}

} // namespace

void overQuota(const Era& era, std::vector<Finding>& findings) {
    const bool partitionable =
        std::ranges::count(era.scenario.machines, SlotKind::Partitionable, &MachineClass::slot) > 0;
    if (!partitionable || !era.settings.schedd.claimPartitionableLeftovers ||
        std::ranges::all_of(era.settings.negotiator.groups, &GroupSettings::acceptSurplus)) {
        return;
    }
    Table<GroupId, Series> quotas(era.tree.size(), Series(era.span.last + 1));
    for (const std::size_t cycle : era.cycles()) {
        const auto assigned =
            assignQuotas(era.tree, era.result.poolSize[cycle], era.settings.negotiator.allowOversubscription);
        for (const GroupId group : era.tree.ids()) {
            quotas[group][cycle] = assigned[group].subtree;
        }
    }
    // From the leaves up, so that a parent is not blamed for its child.
    std::vector<GroupId> blamed;
    for (std::size_t index = era.tree.size(); index-- > 1;) {
        const GroupId group(index);
        const Fenced fenced(era, group);
        if (era.tree[group].settings.acceptSurplus ||
            std::ranges::any_of(blamed, [&](GroupId other) { return fenced.contains(other); })) {
            continue;
        }
        if (std::optional<Finding> finding = passedThroughLeftovers(era, group, fenced, quotas[group])) {
            findings.push_back(std::move(*finding));
            blamed.push_back(group);
        }
    }
}

} // namespace quotalab::detect
