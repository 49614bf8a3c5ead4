#include "core/analysis/detect/detectors.h"
#include "core/analysis/series.h"
#include "core/analysis/sweep.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace quotalab::detect {
namespace {

using prose::figure;

/// A cliff matters within this part of the pool's size, and if it takes this part of the group's allocation.
constexpr double nearby = 0.25;
constexpr double steepFall = 0.1;

/// A dynamic group, or an ancestor of it, that static siblings leave no quota.
struct Squeeze {
    GroupId parent;
    std::vector<GroupId> statics{};
    double parentQuota = 0;
    double staticQuota = 0; ///< As configured.
    double fraction = 1;    ///< The group's part of what they would leave.
};

std::optional<Squeeze> squeezeOn(const Era& era, GroupId group, double poolSize) {
    const auto quotas = assignQuotas(era.tree, poolSize, era.settings.negotiator.allowOversubscription);
    Squeeze squeeze;
    for (GroupId node = group; node != GroupTree::root && quotas[node].subtree <= 0; node = squeeze.parent) {
        const GroupSettings& settings = era.tree[node].settings;
        squeeze.parent = era.tree[node].parent;
        if (settings.quota <= 0) {
            return {};
        }
        squeeze.fraction *= settings.quotaKind == QuotaKind::Dynamic ? settings.quota : 1;
        squeeze.parentQuota = quotas[squeeze.parent].subtree;
    }
    if (squeeze.parentQuota <= 0) {
        return {};
    }
    for (const GroupId sibling : era.tree[squeeze.parent].children) {
        if (const GroupSettings& settings = era.tree[sibling].settings;
            settings.quotaKind == QuotaKind::Static && settings.quota > 0) {
            squeeze.statics.push_back(sibling);
            squeeze.staticQuota += settings.quota;
        }
    }
    return squeeze.statics.empty() ? std::nullopt : std::optional(squeeze);
}

std::string usedUp(const Era& era, const Squeeze& squeeze) {
    return "the static quota of " + prose::groups(era.namesOf(squeeze.statics)) + " (" + figure(squeeze.staticQuota) +
           ") uses up " +
           (squeeze.parent == GroupTree::root ? "the whole pool"
                                              : "the whole quota of " + prose::group(era.nameOf(squeeze.parent)));
}

void staticStarvation(const Era& era, const Sweep& swept, GroupId group, std::vector<Finding>& findings) {
    const GroupResult& row = era[group];
    std::optional<Squeeze> squeeze;
    Tally starved;
    for (const std::size_t cycle : era.cycles()) {
        if (!era.waits(group, cycle) || row.quota[cycle] > 0 || row.usage[cycle] >= 1 || row.allocated[cycle] >= 1) {
            continue;
        }
        if (auto found = squeezeOn(era, group, era.result.poolSize[cycle])) {
            squeeze = std::move(found);
            starved.add(cycle, row.demand[cycle]);
        }
    }
    if (!squeeze || 10 * starved.count() < era.waitingCycles(group)) {
        return;
    }
    const std::size_t last = starved.span().last;
    double taken = 0;
    for (const GroupId rival : squeeze->statics) {
        taken += seriesOf(era.result, findGroup(era.result, era.nameOf(rival)).value_or(0), &GroupResult::usage,
                          Extent::Subtree)[last];
    }
    const double surplus = taken - squeeze->staticQuota;
    const std::string& name = era.nameOf(group);
    std::string message = prose::capitalised(prose::group(name)) +
                          " got nothing. Static quotas are served first, and " + usedUp(era, *squeeze) +
                          ", so none is left for it.";
    if (surplus >= 1) {
        message += " Surplus is shared in proportion to quota, so that also went to " +
                   prose::groups(era.namesOf(squeeze->statics)) + ": " + era.unit(taken) + " in all, or " +
                   figure(taken / squeeze->staticQuota) + " times the static quota (GROUP_ACCEPT_SURPLUS).";
    }
    const auto size = static_cast<std::int64_t>(era.result.poolSize[last]);
    Evidence evidence{EvidencePlot::PoolSize, starved.span(), size, size};
    for (const StarvedRange& range : swept.starved) {
        if (range.group == group.index() && range.from <= size && size < range.to + swept.request.step) {
            evidence = {EvidencePlot::PoolSize, starved.span(), range.from, range.to};
            const bool ends = range.to + swept.request.step <= swept.request.to;
            message += ends ? " It is starved in any pool of up to " + era.unit(static_cast<double>(range.to)) + "."
                            : " A pool of twice the size would not end it.";
        }
    }
    const double harm = std::min(starved.mean(), squeeze->fraction * std::max(surplus, squeeze->parentQuota));
    findings.push_back(
        {FindingKind::StaticQuotaStarvation, name, name, harm, message, evidence, era.namesOf(squeeze->statics)});
}

void cliffAt(const Era& era, const Sweep& swept, const Cliff& cliff, std::vector<Finding>& findings) {
    const GroupId group(cliff.group);
    const auto squeeze = squeezeOn(era, group, static_cast<double>(cliff.at - 1));
    if (!squeeze || -cliff.change() < steepFall * cliff.before) {
        return;
    }
    std::vector<std::string> winners;
    for (const Cliff& other : swept.cliffs) {
        if (other.at == cliff.at && other.change() > 0) {
            winners.push_back(swept.groups[other.group].name);
        }
    }
    const std::string& name = era.nameOf(group);
    findings.push_back({FindingKind::StaticQuotaCliff,
                        name,
                        name,
                        -cliff.change(),
                        "When the pool grows from " + figure(static_cast<double>(cliff.at - 1)) + " to " +
                            era.unit(static_cast<double>(cliff.at)) + ", the allocation of " + prose::group(name) +
                            " falls from " + figure(cliff.before) + " to " + figure(cliff.after) +
                            (winners.empty() ? "" : ", in favour of " + prose::groups(winners)) +
                            ". In the smaller pool, " + usedUp(era, *squeeze) +
                            ", and the groups that are left with no quota share surplus evenly. In the larger one, "
                            "they share it by their fractions.",
                        {EvidencePlot::PoolSize, era.span, cliff.at, cliff.at},
                        era.namesOf(squeeze->statics)});
}

} // namespace

void staticQuotas(const Era& era, const Progress& progress, std::vector<Finding>& findings) {
    if (std::ranges::count(era.settings.negotiator.groups, QuotaKind::Static, &GroupSettings::quotaKind) == 0) {
        return;
    }
    const auto sizes = std::span(era.result.poolSize).subspan(era.span.first, era.span.size());
    const auto [smallest, largest] = std::ranges::minmax(sizes);
    const std::optional<Sweep> swept =
        sweep(era.scenario, era.settings, sweepAround(smallest / 2, largest * 2, 1), progress).value;
    if (!swept) {
        return;
    }
    for (const GroupId group : era.tree.ids()) {
        staticStarvation(era, *swept, group, findings);
    }
    for (const Cliff& cliff : swept->cliffs) {
        if (const auto at = static_cast<double>(cliff.at);
            (1 - nearby) * smallest <= at && at <= (1 + nearby) * largest) {
            cliffAt(era, *swept, cliff, findings);
        }
    }
}

void ungroupedStarvation(const Era& era, std::vector<Finding>& findings) {
    const GroupId root = GroupTree::root;
    if (!era.tree.hasGroups()) {
        return;
    }
    Tally starved;
    for (const std::size_t cycle : era.cycles()) {
        const double pool = era.result.poolSize[cycle];
        if (era.waits(root, cycle) && era[root].usage[cycle] == 0 && pool >= 1 &&
            assignQuotas(era.tree, pool, era.settings.negotiator.allowOversubscription)[root].own < 1) {
            // They have no share to measure the loss by, so it is put at the least that would matter.
            starved.add(cycle, std::min(era[root].demand[cycle], std::max(1.0, mattersToGroup * pool)));
        }
    }
    if (!era.lasts(starved.count(), 3) || 2 * starved.count() < era.waitingCycles(root)) {
        return;
    }
    const std::string& name = era.nameOf(root);
    findings.push_back(
        {FindingKind::UngroupedStarvation,
         name,
         name,
         starved.mean(),
         "Ungrouped users got nothing for " +
             prose::duration(static_cast<double>(starved.count()) *
                             static_cast<double>(era.settings.negotiator.interval)) +
             ", with " + figure(std::round(meanOver(era[root].idleJobs, starved.span()))) +
             " jobs waiting. Their quota is what the top-level groups leave, but those quotas add up to the whole pool "
             "(GROUP_QUOTA_DYNAMIC, GROUP_QUOTA). Surplus does not help, because it goes to groups with a quota first.",
         {EvidencePlot::Timeline, starved.span()}});
}

} // namespace quotalab::detect
