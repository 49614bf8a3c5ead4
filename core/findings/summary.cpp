#include "core/findings/summary.h"

#include "core/analysis/cause_words.h"
#include "core/prose/prose.h"

#include <cmath>

namespace quotalab {

std::string summaryOf(const Ledger& ledger) {
    if (ledger.capacityHours <= 0) {
        return "";
    }
    constexpr double steps = 1000;
    const auto partOf = [&](double hours) { return std::round(steps * hours / ledger.capacityHours) / steps; };
    std::vector<std::pair<Cause, Loss>> losses(ledger.unused.begin(), ledger.unused.end());
    std::ranges::stable_sort(losses, std::greater(), [](const auto& each) { return each.second.hours; });
    std::vector<std::string> parts;
    for (const auto& [cause, loss] : losses) {
        if (partOf(loss.hours) > 0) {
            parts.push_back(prose::percent(partOf(loss.hours)) + " for " + labelOf(cause, ledger.resources));
        }
    }
    const double lost = partOf(ledger.lostWork.hours);
    return "Jobs ran on " + prose::percent(partOf(ledger.usedHours)) + " of the pool" +
           (ledger.firstCycle > 0 ? " after the warm-up." : ".") +
           (parts.empty() ? "" : " Unused: " + prose::listed(parts) + ".") +
           (lost > 0 ? " Evictions lost work worth " + prose::percent(lost) + " of it." : "");
}

} // namespace quotalab
