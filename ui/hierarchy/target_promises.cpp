#include "ui/hierarchy/target_promises.h"

#include "core/analysis/weighed_resource.h"
#include "core/base/text.h"
#include "core/scenario/situations.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"

#include <algorithm>

namespace quotalab {

TargetPromises::TargetPromises(Workspace& workspace)
    : m_workspace(workspace),
      m_resource(weighedResource(workspace.document().scenario(), workspace.document().design()->settings)) {}

bool TargetPromises::isFloorOf(const std::string& group, const Promise& promise) const {
    return promise.isFloor() && equalIgnoringCase(promise.group, group) &&
           equalIgnoringCase(promise.resource, m_resource.value_or(""));
}

void TargetPromises::record(std::vector<Promise>& promises, const std::string& group, double amount,
                            TypedTarget::Unit typed) const {
    const auto isFloor = [&](const Promise& promise) { return isFloorOf(group, promise); };
    if (amount <= 0) {
        std::erase_if(promises, isFloor);
        return;
    }
    auto floor = std::ranges::find_if(promises, isFloor);
    if (floor == promises.end()) {
        floor = promises.insert(floor, {.group = group, .resource = m_resource.value_or("")});
    }
    if (typed == TypedTarget::Unit::Amount && m_resource) {
        floor->kind = PromiseKind::Cores;
        floor->amount = amount;
        return;
    }
    // A promise's share is of the whole pool, while a negotiator may divide only a part of it.
    const RunSnapshot& run = m_workspace.simulator().latest();
    const double whole = m_resource && run ? poolTotalOf(*run.scenario, *m_resource, 0) : m_workspace.shares().poolSize;
    constexpr double steps = 1e5;
    floor->kind = PromiseKind::Share;
    floor->amount = wholePart(amount / std::max(whole, amount) * steps) / steps;
}

QString TargetPromises::textOf(const std::string& group) const {
    const std::vector<Promise>& promises = m_workspace.document().scenario().promises;
    const auto floor = std::ranges::find_if(promises, [&](const Promise& each) { return isFloorOf(group, each); });
    if (floor == promises.end()) {
        return {};
    }
    if (floor->isFraction()) {
        return quotaText({QuotaKind::Dynamic, floor->amount}, QuotaUnit()) + " of the pool";
    }
    return countText(floor->amount, floor->resource.empty() ? QuotaUnit() : QuotaUnit(floor->resource));
}

} // namespace quotalab
