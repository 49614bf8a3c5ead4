#include "core/negotiator/concurrency.h"

#include "core/base/text.h"

#include <algorithm>
#include <charconv>

namespace quotalab {

std::vector<LimitUse> parseConcurrencyLimits(std::string_view text) {
    std::vector<LimitUse> uses;
    for (const std::string_view entry : splitAtAny(text)) {
        const auto colon = entry.find(':');
        double amount = 0;
        if (colon != std::string_view::npos) {
            std::from_chars(entry.begin() + colon + 1, entry.end(), amount);
        }
        uses.push_back({lowerCase(entry.substr(0, colon)), amount > 0 ? amount : 1});
    }
    return uses;
}

void ConcurrencyCounts::setHolder(SlotId slot, ClaimantId claimant) {
    if (!m_plan->catalogue->usesConcurrencyLimits) {
        return;
    }
    ClaimantId& holder = m_holders.grownTo(slot);
    if (holder.valid()) {
        --m_slotsHeld[holder];
    }
    holder = claimant.valid() && !m_plan->catalogue->claimants[claimant].limits.empty() ? claimant : ClaimantId();
    if (holder.valid()) {
        ++m_slotsHeld[holder];
    }
}

void ConcurrencyCounts::recount() {
    m_inUse.clear();
    for (const auto& [claimant, held] : m_slotsHeld) {
        add(claimant, static_cast<double>(held));
    }
}

void ConcurrencyCounts::add(ClaimantId claimant, double times) {
    for (const LimitUse& use : m_plan->catalogue->claimants[claimant].limits) {
        m_inUse[use.name] += use.amount * times;
    }
}

bool ConcurrencyCounts::admits(ClaimantId claimant) const {
    return std::ranges::none_of(m_plan->catalogue->claimants[claimant].limits, [this](const LimitUse& use) {
        const auto found = m_inUse.find(use.name);
        return (found != m_inUse.end() ? found->second : 0) + use.amount > limitOf(use.name);
    });
}

double ConcurrencyCounts::limitOf(const std::string& name) const {
    const ConcurrencyLimitSettings& limits = m_plan->settings.concurrencyLimits;
    if (const auto own = limits.byName.find(name); own != limits.byName.end()) {
        return own->second;
    }
    if (const auto dot = name.rfind('.'); dot != std::string::npos) {
        if (const auto shared = limits.byPrefix.find(name.substr(0, dot)); shared != limits.byPrefix.end()) {
            return shared->second;
        }
    }
    return limits.otherwise;
}

} // namespace quotalab
