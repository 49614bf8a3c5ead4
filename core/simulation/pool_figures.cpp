#include "core/simulation/pool_figures.h"

#include "core/quota/allocation.h"

#include <numeric>

namespace quotalab {

PoolFigures poolFiguresOf(const State& state, std::span<const double> poolSizes) {
    if (state.negotiators.size() == 1) {
        return {poolSizes.front(), state.negotiator().pool().unclaimed};
    }
    PoolFigures pool;
    for (const SlotId slot : state.pool.startds.inPoolOrder()) {
        const double size = state.sizeOf(slot);
        pool.size += size;
        pool.unclaimed += state.pool.startds[slot].isClaimed() ? 0 : size;
    }
    return pool;
}

double ownPartOf(std::span<const double> poolSizes, double poolSize) {
    const double sum = std::reduce(poolSizes.begin(), poolSizes.end());
    return poolSizes.size() > 1 && sum > 0 ? poolSize / sum : 1;
}

std::vector<double> fairSharesOf(const Policy& policy, const GroupRows& rows, std::span<const double> poolSizes,
                                 double poolSize, std::span<const double> demand) {
    std::vector<double> fair(demand.size());
    for (std::size_t negotiator = 0; negotiator < poolSizes.size(); ++negotiator) {
        const GroupTree& tree = policy.planAt(negotiator).tree;
        Table<GroupId, double> wanted;
        for (const GroupId id : tree.ids()) {
            wanted.add(demand[rows.of(negotiator, id)]);
        }
        const auto shares = fairShares(tree, poolSizes[negotiator] * ownPartOf(poolSizes, poolSize), wanted);
        for (const GroupId id : tree.ids()) {
            double& share = fair[rows.of(negotiator, id)];
            share = std::min(share + shares[id], wanted[id]);
        }
    }
    return fair;
}

} // namespace quotalab
