#include "core/findings/detectors.h"

#include <algorithm>

namespace quotalab::detect {
namespace {

/// A subtree is a group with all the groups below it.
class Subtree {
public:
    Subtree(const ConfigPeriod& period, GroupId top) : m_period(period), m_members(period.subtreeOf(top)) {}

    bool contains(GroupId group) const { return std::ranges::binary_search(m_members, group); }
    bool regroups() const {
        return std::ranges::any_of(m_members, [&](GroupId group) { return m_period.tree[group].settings.autoregroup; });
    }

    double total(Series GroupResult::* series, std::size_t cycle) const {
        double sum = 0;
        for (const GroupId group : m_members) {
            sum += (m_period[group].*series)[cycle];
        }
        return sum;
    }

    /// The cores of the largest of its jobs that have run on partitionable slots. 0 if there are none.
    double largestJob() const {
        std::int64_t cores = 0;
        for (const GroupId group : m_members) {
            for (const std::size_t batch : m_period.batchesOf(group)) {
                cores = std::max(cores, m_period.result.batches[batch].started > 0 ? m_period.fits.of(batch).cpus : 0);
            }
        }
        return static_cast<double>(cores);
    }

private:
    const ConfigPeriod& m_period;
    std::vector<GroupId> m_members;
};

/// This finds the group that lacks most of its fair share over some cycles, without looking at every group each time.
class Losers {
public:
    explicit Losers(const ConfigPeriod& period) : m_period(period) {
        for (const GroupId group : period.tree.ids()) {
            Candidate candidate{.group = group};
            for (const std::size_t cycle : period.cycles()) {
                candidate.total += lossOf(group, cycle);
                candidate.peak = std::max(candidate.peak, lossOf(group, cycle));
            }
            if (candidate.total > 0) {
                m_candidates.push_back(candidate);
            }
        }
        std::ranges::stable_sort(m_candidates, std::greater(), &Candidate::total);
    }

    /// Returns the group, which is the first in tree order if several tie, and its summed loss. That may be 0.
    std::pair<GroupId, double> worstOutside(const Subtree& subtree, const std::vector<std::size_t>& cycles) const {
        GroupId worst;
        double most = 0;
        for (const auto& [group, total, peak] : m_candidates) {
            if (total < most) {
                break;
            }
            const double bound = std::min(total, peak * static_cast<double>(cycles.size()) + negligible);
            if (bound < most || (bound == most && group > worst) || subtree.contains(group)) {
                continue;
            }
            double loss = 0;
            for (const std::size_t cycle : cycles) {
                loss += lossOf(group, cycle);
            }
            if (loss > most || (loss == most && group < worst)) {
                worst = group;
                most = loss;
            }
        }
        return {worst, most};
    }

private:
    struct Candidate {
        GroupId group;
        double total = 0; ///< Over the whole period.
        double peak = 0;  ///< In one cycle.
    };

    double lossOf(GroupId group, std::size_t cycle) const {
        return m_period.waits(group, cycle) && m_period.shortfall(group, cycle) >= 1 ? m_period.shortfall(group, cycle)
                                                                                     : 0;
    }

    const ConfigPeriod& m_period;
    std::vector<Candidate> m_candidates;
};

/// `quotas` has the group's subtree quota in each cycle of the run.
std::optional<Finding> passedThroughLeftovers(const ConfigPeriod& period, GroupId group, const Series& quotas,
                                              const Losers& losers) {
    const Subtree subtree(period, group);
    const double largestJob = subtree.largestJob();
    if (largestJob == 0 || subtree.regroups()) {
        return {};
    }
    const auto usage = [&](std::size_t cycle) { return subtree.total(&GroupResult::usage, cycle); };
    // One job's worth can be a single match that overshoots.
    const auto isOver = [&](std::size_t cycle) {
        const double allowed = period.settings.negotiator.strictEnforceQuota
                                   ? quotas[cycle]
                                   : std::max(quotas[cycle], subtree.total(&GroupResult::allocated, cycle));
        return usage(cycle) - allowed >= std::max(largestJob, mattersToGroup * allowed);
    };
    Tally excess;
    Tally quota;
    std::vector<std::size_t> cyclesOver;
    for (const CycleSpan span : period.spansWhere(isOver)) {
        const bool grewIntoIt = subtree.total(&GroupResult::matches, span.first) > 0 &&
                                (span.first == 0 || usage(span.first) > usage(span.first - 1));
        for (std::size_t cycle = span.first; grewIntoIt && cycle <= span.last; ++cycle) {
            excess.add(cycle, usage(cycle) - quotas[cycle]);
            quota.add(cycle, quotas[cycle]);
            cyclesOver.push_back(cycle);
        }
    }
    if (5 * excess.count() < period.span.size()) {
        return {};
    }
    const auto [loser, summedLoss] = losers.worstOutside(subtree, cyclesOver);
    const double loss = summedLoss / static_cast<double>(excess.count());
    if (loss < 1) {
        return {};
    }
    const std::string& name = period.nameOf(group);
    return Finding{FindingKind::OverQuota,
                   name,
                   period.nameOf(loser),
                   excess.mean(),
                   prose::capitalised(prose::group(name)) + " accepts no surplus, but held " +
                       period.unit(quota.mean() + excess.mean()) + " on a quota of " + prose::figure(quota.mean()) +
                       ", which left " + prose::group(period.nameOf(loser)) + " " + period.unit(loss) +
                       " short of a fair share. Once one job is matched to a partitionable machine, the schedd fills "
                       "the rest of it with more, and no quota applies to those (CLAIM_PARTITIONABLE_LEFTOVERS).",
                   {EvidencePlot::Fairness, excess.span()}};
}

} // namespace

void overQuota(const ConfigPeriod& period, std::vector<Finding>& findings) {
    const bool partitionable =
        std::ranges::count(period.scenario.machines, SlotKind::Partitionable, &MachineClass::slot) > 0;
    if (!partitionable || !period.settings.schedd.claimPartitionableLeftovers ||
        std::ranges::all_of(period.settings.negotiator.groups, &GroupSettings::acceptSurplus)) {
        return;
    }
    const Losers losers(period);
    // It goes from the leaves up, so that a parent is not blamed for its child.
    std::vector<bool> isBlamedWithin(period.tree.size());
    Series quotas(period.span.last + 1);
    for (std::size_t index = period.tree.size(); index-- > 1;) {
        const GroupId group(index);
        if (!period.tree[group].settings.acceptSurplus && !isBlamedWithin[index]) {
            for (const std::size_t cycle : period.cycles()) {
                quotas[cycle] = period.quotasAt(period.result.poolSize[cycle])[group].subtree;
            }
            if (std::optional<Finding> finding = passedThroughLeftovers(period, group, quotas, losers)) {
                findings.push_back(std::move(*finding));
                isBlamedWithin[index] = true;
            }
        }
        if (isBlamedWithin[index]) {
            isBlamedWithin[period.tree[group].parent.index()] = true;
        }
    }
}

} // namespace quotalab::detect
