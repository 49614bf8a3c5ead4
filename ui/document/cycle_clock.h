#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// CycleClock says when a scenario's cycles run, without running it. Real timing and config changes bear on that.
class CycleClock {
public:
    /// `settings` are those of the scenario's config. They hold throughout if the config or a change has errors.
    CycleClock(const Scenario& scenario, Settings settings);

    Seconds timeOf(std::int64_t cycle) const;

private:
    /// The seconds from one cycle to the next, by the first cycle that has them.
    std::map<std::int64_t, std::int64_t> m_intervals;
};

} // namespace quotalab
