#include "core/charts/core_hours.h"

#include "core/analysis/cause_words.h"
#include "core/prose/prose.h"

#include <algorithm>

namespace quotalab {

CoreHours coreHoursOf(const Result& result) {
    if (!result.ledger || result.totals.groups.size() != result.groups.size()) {
        return {};
    }
    using Kind = CoreHoursPart::Kind;
    constexpr double secondsInAnHour = 3600;
    const Ledger& ledger = *result.ledger;
    std::vector<double> useful(result.groups.size());
    double lost = 0;
    for (std::size_t row = result.groups.size(); row-- > 0;) {
        const GroupTotals& totals = result.totals.groups[row];
        // An evicted job may have done some of its work before the run or in the warm-up.
        const double lostHere = std::min(totals.lostWork, totals.weightSeconds);
        lost += lostHere / secondsInAnHour;
        useful[row] += (totals.weightSeconds - lostHere) / secondsInAnHour;
        if (const std::size_t parent = result.groups[row].parent; parent != 0) {
            useful[parent] += useful[row];
        }
    }

    std::vector<CoreHoursPart> parts;
    for (std::size_t row = 1; row < result.groups.size(); ++row) {
        if (const GroupResult& group = result.groups[row]; group.parent == 0) {
            parts.push_back({Kind::Group, group.name, useful[row], nthColour(parts.size()), group.name});
        }
    }
    const std::string& root = result.groups.front().name;
    parts.push_back({Kind::Group, prose::name(root), useful.front(), ungroupedColour, root});
    parts.push_back({Kind::LostWork, "Lost to evictions", lost, lostWorkColour});

    const auto firstCause = std::ssize(parts);
    for (const auto& [cause, loss] : ledger.unused) {
        parts.push_back({.kind = Kind::Unused,
                         .label = "Unused: " + labelOf(cause, ledger.resources),
                         .hours = loss.hours,
                         .colour = colourOfCause(ledger, cause),
                         .cause = cause});
    }
    std::ranges::stable_sort(parts.begin() + firstCause, parts.end(), {}, [](const CoreHoursPart& part) {
        return std::pair(kindOf(part.cause) == CauseKind::NoJobs, -part.hours);
    });
    std::erase_if(parts, [&](const CoreHoursPart& part) { return part.hours <= 1e-9 * ledger.capacityHours; });
    return {ledger.capacityHours, std::move(parts)};
}

} // namespace quotalab
