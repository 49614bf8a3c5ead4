#include "ui/document/cycle_clock.h"

#include "core/scenario/config_changes.h"

#include <ranges>

namespace quotalab {

CycleClock::CycleClock(const Scenario& scenario, Settings settings) {
    followTiming(scenario, settings);
    m_intervals[0] = settings.negotiator.interval;
    if (const auto byCycle = scenario.configChanges.empty() ? std::nullopt : readSettingsByCycle(scenario).value) {
        for (const auto& [cycle, inForce] : *byCycle) {
            m_intervals[cycle] = inForce.negotiator.interval;
        }
    }
}

Seconds CycleClock::timeOf(std::int64_t cycle) const {
    Seconds time = 0;
    for (const auto& [first, interval] : std::views::reverse(m_intervals)) {
        if (first < cycle) {
            time += static_cast<Seconds>(cycle - first) * static_cast<Seconds>(interval);
            cycle = first;
        }
    }
    return time;
}

} // namespace quotalab
