#include "core/analysis/series.h"
#include "core/analysis/sweep.h"
#include "core/findings/detectors.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace quotalab::detect {
namespace {

using prose::figure;

/// A cliff matters within this part of the pool's size, and if it takes this part of the group's allocation.
constexpr double nearby = 0.25;
constexpr double steepFall = 0.1;

/// These are the children of one parent that have static quotas.
struct StaticChildren {
    std::vector<GroupId> groups;
    double quota = 0;   ///< Their sum, as configured.
    std::string phrase; ///< Such as "groups a and b".
    std::vector<std::string> rivals;
    std::map<std::size_t, double> usageByCycle; ///< With their subgroups, for the cycles that were asked for.
};

/// By their parent.
using Statics = std::map<GroupId, StaticChildren>;

Statics staticsOf(const ConfigPeriod& period) {
    Statics statics;
    for (const GroupId group : period.tree.ids()) {
        if (const GroupSettings& own = period.tree[group].settings;
            own.quotaKind == QuotaKind::Static && own.quota > 0) {
            StaticChildren& children = statics[period.tree[group].parent];
            children.groups.push_back(group);
            children.quota += own.quota;
        }
    }
    for (auto& [parent, children] : statics) {
        children.phrase = prose::groups(period.namesOf(children.groups));
        children.rivals = period.rivalNames(children.groups);
    }
    return statics;
}

double usageOf(const ConfigPeriod& period, StaticChildren& children, std::size_t cycle) {
    const auto [usage, isNew] = children.usageByCycle.try_emplace(cycle);
    for (std::size_t index = 0; isNew && index < children.groups.size(); ++index) {
        double ofSubtree = 0;
        for (const GroupId member : period.subtreeOf(children.groups[index])) {
            ofSubtree += period[member].usage[cycle];
        }
        usage->second += ofSubtree;
    }
    return usage->second;
}

/// This says where static quotas use up a parent's quota, and so leave none for a dynamic group or an ancestor of it.
struct UsedUpQuota {
    GroupId parent;
    double parentQuota = 0;
    double fraction = 1; ///< The group's part of what they would leave.
};

std::optional<UsedUpQuota> usedUpFor(const ConfigPeriod& period, const Statics& statics, GroupId group,
                                     double poolSize) {
    const auto& quotas = period.quotasAt(poolSize);
    UsedUpQuota usedUp;
    for (GroupId node = group; node != GroupTree::root && quotas[node].subtree <= 0; node = usedUp.parent) {
        const GroupSettings& settings = period.tree[node].settings;
        usedUp.parent = period.tree[node].parent;
        if (settings.quota <= 0) {
            return {};
        }
        usedUp.fraction *= settings.quotaKind == QuotaKind::Dynamic ? settings.quota : 1;
        usedUp.parentQuota = quotas[usedUp.parent].subtree;
    }
    return usedUp.parentQuota > 0 && statics.contains(usedUp.parent) ? std::optional(usedUp) : std::nullopt;
}

std::string usedUpClause(const ConfigPeriod& period, GroupId parent, const StaticChildren& children) {
    return "the static quota of " + children.phrase + " (" + figure(children.quota) + ") uses up " +
           (parent == GroupTree::root ? "the whole pool" : "the whole quota of " + prose::group(period.nameOf(parent)));
}

void staticStarvation(const ConfigPeriod& period, const Sweep& swept, Statics& statics, GroupId group,
                      std::vector<Finding>& findings) {
    const GroupResult& row = period[group];
    std::optional<UsedUpQuota> usedUp;
    Tally starved;
    for (const std::size_t cycle : period.cycles()) {
        if (!period.waits(group, cycle) || row.quota[cycle] > 0 || row.usage[cycle] >= 1 || row.allocated[cycle] >= 1) {
            continue;
        }
        if (auto found = usedUpFor(period, statics, group, period.result.poolSize[cycle])) {
            usedUp = found;
            starved.add(cycle, row.demand[cycle]);
        }
    }
    if (!usedUp || 10 * starved.count() < period.waitingCycles(group)) {
        return;
    }
    const std::size_t last = starved.span().last;
    StaticChildren& children = statics.at(usedUp->parent);
    const double taken = usageOf(period, children, last);
    const double surplus = taken - children.quota;
    const std::string& name = period.nameOf(group);
    std::string message = prose::capitalised(prose::group(name)) +
                          " got nothing. Static quotas are served first, and " +
                          usedUpClause(period, usedUp->parent, children) + ", so none is left for it.";
    if (surplus >= 1) {
        message += " Surplus is shared in proportion to quota, so that also went to " + children.phrase + ": " +
                   period.unit(taken) + " in all, or " + figure(taken / children.quota) +
                   " times the static quota (GROUP_ACCEPT_SURPLUS).";
    }
    const auto size = static_cast<std::int64_t>(period.result.poolSize[last]);
    Evidence evidence{EvidencePlot::PoolSize, starved.span(), size, size};
    for (const StarvedRange& range : std::ranges::equal_range(swept.starved, group.index(), {}, &StarvedRange::group)) {
        if (range.from <= size && size < range.to + swept.request.step) {
            evidence = {EvidencePlot::PoolSize, starved.span(), range.from, range.to};
            const bool ends = range.to + swept.request.step <= swept.request.to;
            message += ends ? " It is starved in any pool of up to " + period.unit(static_cast<double>(range.to)) + "."
                            : " A pool of twice the size would not end it.";
        }
    }
    const double harm = std::min(starved.mean(), usedUp->fraction * std::max(surplus, usedUp->parentQuota));
    findings.push_back({FindingKind::StaticQuotaStarvation, name, name, harm, message, evidence, children.rivals});
}

/// The clause that names the groups that gain by these cliffs, or nothing.
std::string winnersClause(const Sweep& swept, std::span<const Cliff> cliffs) {
    std::vector<std::string> winners;
    for (const Cliff& cliff : cliffs) {
        if (cliff.change() > 0) {
            winners.push_back(swept.groups[cliff.group].name);
        }
    }
    return winners.empty() ? "" : ", in favour of " + prose::groups(winners);
}

void cliffAt(const ConfigPeriod& period, const Statics& statics, const Cliff& cliff, const std::string& winners,
             std::vector<Finding>& findings) {
    const GroupId group(cliff.group);
    const auto usedUp = usedUpFor(period, statics, group, static_cast<double>(cliff.at - 1));
    if (!usedUp || -cliff.change() < steepFall * cliff.before) {
        return;
    }
    const StaticChildren& children = statics.at(usedUp->parent);
    const std::string& name = period.nameOf(group);
    findings.push_back({FindingKind::StaticQuotaCliff,
                        name,
                        name,
                        -cliff.change(),
                        "When the pool grows from " + figure(static_cast<double>(cliff.at - 1)) + " to " +
                            period.unit(static_cast<double>(cliff.at)) + ", the allocation of " + prose::group(name) +
                            " falls from " + figure(cliff.before) + " to " + figure(cliff.after) + winners +
                            ". In the smaller pool, " + usedUpClause(period, usedUp->parent, children) +
                            ", and the groups that are left with no quota share surplus evenly. In the larger one, "
                            "they share it by their fractions.",
                        {EvidencePlot::PoolSize, period.span, cliff.at, cliff.at},
                        children.rivals});
}

} // namespace

void staticQuotas(const ConfigPeriod& period, std::vector<Finding>& findings) {
    Statics statics = staticsOf(period);
    if (statics.empty()) {
        return;
    }
    const auto sizes = std::span(period.result.poolSize).subspan(period.span.first, period.span.size());
    const auto [smallest, largest] = std::ranges::minmax(sizes);
    // All the periods of a run share the work of one quick sweep.
    const std::size_t groups = period.tree.size() * (1 + period.scenario.configChanges.size());
    const std::optional<Sweep> swept =
        sweep(period.scenario, period.settings, sweepAround(smallest / 2, largest * 2, 1, groups), period.progress)
            .value;
    if (!swept) {
        return;
    }
    for (const GroupId group : period.tree.ids()) {
        period.stopIfCancelled();
        staticStarvation(period, *swept, statics, group, findings);
    }
    for (std::span<const Cliff> rest = swept->cliffs; !rest.empty();) {
        const std::span<const Cliff> together = std::ranges::equal_range(rest, rest.front().at, {}, &Cliff::at);
        rest = rest.subspan(together.size());
        if (const auto at = static_cast<double>(together.front().at);
            (1 - nearby) * smallest <= at && at <= (1 + nearby) * largest) {
            const std::string winners = winnersClause(*swept, together);
            for (const Cliff& cliff : together) {
                cliffAt(period, statics, cliff, winners, findings);
            }
        }
    }
}

void ungroupedStarvation(const ConfigPeriod& period, std::vector<Finding>& findings) {
    const GroupId root = GroupTree::root;
    if (!period.tree.hasGroups()) {
        return;
    }
    Tally starved;
    for (const std::size_t cycle : period.cycles()) {
        const double pool = period.result.poolSize[cycle];
        if (period.waits(root, cycle) && period[root].usage[cycle] == 0 && pool >= 1 &&
            period.quotasAt(pool)[root].own < 1) {
            // They have no share to measure the loss by, so it is put at the least that would matter.
            starved.add(cycle, std::min(period[root].demand[cycle], std::max(1.0, mattersToGroup * pool)));
        }
    }
    if (!period.lasts(starved.count(), 3) || 2 * starved.count() < period.waitingCycles(root)) {
        return;
    }
    const std::string& name = period.nameOf(root);
    findings.push_back(
        {FindingKind::UngroupedStarvation,
         name,
         name,
         starved.mean(),
         "Ungrouped users got nothing for " +
             prose::duration(static_cast<double>(starved.count()) *
                             static_cast<double>(period.settings.negotiator.interval)) +
             ", with " + figure(std::round(meanOver(period[root].idleJobs, starved.span()))) +
             " jobs waiting. Their quota is what the top-level groups leave, but those quotas add up to the whole pool "
             "(GROUP_QUOTA_DYNAMIC, GROUP_QUOTA). Surplus does not help, because it goes to groups with a quota first.",
         {EvidencePlot::Timeline, starved.span()}});
}

} // namespace quotalab::detect
