#include "core/promises/implied.h"

#include "core/model/model.h"
#include "core/quota/quotas.h"
#include "core/scenario/situations.h"
#include "core/survey/machine_fits.h"

#include <algorithm>

namespace quotalab {
namespace {

constexpr std::size_t mostFloors = 12;
constexpr std::size_t mostOthers = 24;
constexpr double fullPool = 0.9;

bool borrows(const GroupSettings& group) {
    return group.acceptSurplus || group.autoregroup;
}

/// Whole per cents, or tenths of one for a small group.
double inPercents(double fraction, bool roundsUp) {
    const double steps = fraction < 0.05 ? 1000 : 100;
    return (roundsUp ? -wholePart(-fraction * steps) : wholePart(fraction * steps)) / steps;
}

} // namespace

std::vector<Promise> impliedPromises(const Scenario& scenario) {
    const Settings settings = readSettings(scenario.config).settings;
    const GroupTree tree(settings.negotiator.groups);
    const double poolSize = startingPoolSize(scenario, Model(scenario, settings).firstPolicy()->plan);
    if (poolSize <= 0) {
        return {};
    }
    const double coresPerQuota = poolTotalOf(scenario, "", 0) / poolSize;
    const auto quotas = assignQuotas(tree, poolSize, settings.negotiator.allowOversubscription);
    std::vector<GroupId> groups;
    for (const GroupId id : tree.ids()) {
        if (id != GroupTree::root &&
            (tree[id].parent == GroupTree::root || tree[id].settings.quotaKind == QuotaKind::Static)) {
            groups.push_back(id);
        }
    }
    std::ranges::stable_sort(groups, std::greater(), [&](GroupId id) { return quotas[id].subtree; });
    const bool anyBorrows = !tree.hasGroups() || std::ranges::any_of(tree[GroupTree::root].children, [&](GroupId id) {
        return borrows(tree[id].settings);
    });

    std::vector<Promise> floors;
    std::vector<Promise> others;
    for (const GroupId id : groups) {
        const GroupSettings& group = tree[id].settings;
        const bool isStatic = group.quotaKind == QuotaKind::Static;
        const auto amount = [&](bool roundsUp) {
            return isStatic ? std::round(group.quota * coresPerQuota)
                            : inPercents(quotas[id].subtree / poolSize, roundsUp);
        };
        if (amount(false) > 0) {
            floors.push_back({isStatic ? PromiseKind::Cores : PromiseKind::Share, group.name, amount(false)});
        }
        // Where nobody may borrow, a limit was hardly meant for any one group.
        if (anyBorrows && !borrows(group) && group.quota > 0) {
            others.push_back(
                {isStatic ? PromiseKind::AtMostCores : PromiseKind::AtMostShare, group.name, amount(true)});
        } else if (borrows(group) && group.quota == 0) {
            others.push_back({PromiseKind::LeftoversOnly, group.name});
        }
    }
    floors.resize(std::min(floors.size(), mostFloors));
    others.resize(std::min(others.size(), mostOthers));
    floors.insert(floors.end(), others.begin(), others.end());
    if (anyBorrows) {
        floors.push_back({.kind = PromiseKind::Utilization, .amount = fullPool});
    }
    return floors;
}

} // namespace quotalab
