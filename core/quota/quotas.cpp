#include "core/quota/quotas.h"

#include <algorithm>

namespace quotalab {

Table<GroupId, GroupQuota> assignQuotas(const GroupTree& tree, double poolSize, bool oversubscribed,
                                        Portions portions) {
    Table<GroupId, GroupQuota> quotas(tree.size());
    quotas[GroupTree::root].subtree = poolSize;
    for (const GroupId id : tree.ids()) {
        const double received = quotas[id].subtree;
        if (received <= 0) {
            continue;
        }
        double staticSum = 0;
        double dynamicSum = 0;
        for (const GroupId child : tree[id].children) {
            const GroupSettings& settings = tree[child].settings;
            (settings.quotaKind == QuotaKind::Static ? staticSum : dynamicSum) += settings.quota;
        }
        const double forStatic = oversubscribed ? staticSum : std::min(staticSum, received);
        const double forDynamic = std::max(0.0, received - forStatic);
        const double staticScale = forStatic / (staticSum > 0 ? staticSum : 1);
        const double dynamicScale = forDynamic / std::max(dynamicSum, 1.0);

        double handedDown = 0;
        for (const GroupId child : tree[id].children) {
            const GroupSettings& settings = tree[child].settings;
            const double exact =
                settings.quota * (settings.quotaKind == QuotaKind::Static ? staticScale : dynamicScale);
            quotas[child].subtree = portions == Portions::Whole ? wholePart(exact) : exact;
            handedDown += quotas[child].subtree;
        }
        quotas[id].forDynamic = forDynamic;
        // HTCondor's oddity: oversubscribed, a parent keeps all that it received, on top of what it handed down.
        quotas[id].own = oversubscribed && id != GroupTree::root ? received : std::max(0.0, received - handedDown);
    }
    return quotas;
}

} // namespace quotalab
