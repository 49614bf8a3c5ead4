#include "core/negotiator/group_order.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace quotalab {
namespace {

using classad::Value;

/// All that GROUP_SORT_EXPR can see of a group.
class GroupAd final : public classad::Attributes {
public:
    GroupAd(const Value& name, const Share& share, double usage) : m_name(name), m_share(share), m_usage(usage) {}

    classad::Binding find(const classad::Name& name) const override {
        static const classad::Name accountingGroup("AccountingGroup");
        static const classad::Name quota("GroupQuota");
        static const classad::Name allocated("GroupResourcesAllocated");
        static const classad::Name inUse("GroupResourcesInUse");
        if (name == quota) {
            return Value::real(m_share.quota.own);
        }
        if (name == inUse) {
            return Value::real(m_usage);
        }
        if (name == allocated) {
            return Value::real(m_share.allocated);
        }
        return name == accountingGroup ? classad::Binding(m_name) : classad::Binding();
    }

private:
    const Value& m_name;
    const Share& m_share;
    double m_usage;
};

} // namespace

std::vector<GroupId> orderGroups(const classad::Expression& sortKey, const Shares& shares, bool rootLast,
                                 Moment& moment) {
    classad::Environment environment = moment.environment();
    Table<GroupId, double> keys;
    std::vector<GroupId> order;
    for (const GroupId group : shares.ids()) {
        const Value name = Value::string(moment.tree[group].settings.name);
        const GroupAd ad(name, shares[group], moment.accountant.usage(group));
        const std::optional<double> key = classad::evaluate(sortKey, &ad, nullptr, environment).number();
        if (environment.ranAway) {
            moment.meter.refuse("GROUP_SORT_EXPR " + std::string(classad::runawayCause));
        }
        keys.add(key && !std::isnan(*key) ? *key : std::numeric_limits<float>::max());
        order.push_back(group);
    }
    // Past 16 entries std::sort reorders ties, and the real negotiator's results depend on how.
    std::sort(order.begin(), order.end(), [&](GroupId left, GroupId right) {
        if (rootLast && (left == GroupTree::root || right == GroupTree::root)) {
            return left != GroupTree::root;
        }
        return keys[left] < keys[right];
    });
    return order;
}

} // namespace quotalab
