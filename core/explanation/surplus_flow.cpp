#include "core/explanation/surplus_flow.h"

#include <algorithm>

namespace quotalab {
namespace {

/// `direction` is 1 for those that got more than their quota, and -1 for those that got less.
std::vector<GroupId> counterparts(const CycleTrace& trace, GroupId group, double amount, double direction) {
    const GroupTree& tree = trace.tree;
    const auto ownBalance = [&](GroupId id) {
        return direction * (trace.negotiation.rounds.front().standings[id].exact - trace.negotiation.quotas[id].own);
    };
    Table<GroupId, double> balances(tree.size());
    for (std::size_t index = tree.size(); index-- > 1;) {
        const GroupId id(index);
        balances[id] += ownBalance(id);
        balances[tree[id].parent] += balances[id];
    }

    std::vector<GroupId> found;
    for (GroupId below, node = group; node.valid() && amount > negligible;
         below = std::exchange(node, tree[node].parent)) {
        std::vector<std::pair<double, GroupId>> relatives;
        if (node != group) {
            relatives.emplace_back(ownBalance(node), node);
        }
        for (const GroupId child : tree[node].children) {
            relatives.emplace_back(child == below ? 0 : balances[child], child);
        }
        std::ranges::stable_sort(relatives, std::greater(), &std::pair<double, GroupId>::first);
        for (const auto& [balance, relative] : relatives) {
            if (balance > negligible) {
                found.push_back(relative);
                amount -= balance;
            }
        }
        // Nothing comes in from above a group that accepts no surplus.
        if (direction < 0 && !tree[node].settings.acceptSurplus) {
            break;
        }
    }
    return found;
}

} // namespace

std::vector<GroupId> surplusGivers(const CycleTrace& trace, GroupId group, double amount) {
    return counterparts(trace, group, amount, -1);
}

std::vector<GroupId> surplusTakers(const CycleTrace& trace, GroupId group, double amount) {
    return counterparts(trace, group, amount, 1);
}

} // namespace quotalab
