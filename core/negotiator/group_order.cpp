#include "core/negotiator/group_order.h"

#include "core/match/fingerprint.h"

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

std::vector<GroupId> orderGroups(const Cycle& cycle, const Shares& shares, std::int64_t round, bool rootLast) {
    const Catalogue& catalogue = *cycle.plan.catalogue;
    const double now = cycle.matcher.now();
    Random random(Fingerprint(catalogue.seed).add(now).add(round).value());
    classad::Environment environment{
        .now = catalogue.timestamp(now), .utcOffset = catalogue.utcOffset, .random = &random};
    Table<GroupId, double> keys;
    std::vector<GroupId> order;
    for (const GroupId group : shares.ids()) {
        const GroupAd ad(cycle.plan.turnNames[cycle.plan.turnOf(group)], shares[group], cycle.accountant.usage(group));
        const std::optional<double> key =
            classad::evaluate(cycle.plan.settings.groupSort, &ad, nullptr, environment).number();
        if (environment.ranAway) {
            cycle.matcher.meter().refuse("GROUP_SORT_EXPR " + std::string(classad::runawayCause));
        }
        cycle.matcher.meter().tick(1 + static_cast<std::int64_t>(std::exchange(environment.steps, 0) / 32));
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
