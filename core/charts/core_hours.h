#pragma once

#include "core/charts/palette.h"
#include "core/simulation/result.h"

namespace quotalab {

/// One part of the pool's capacity over a run.
struct CoreHoursPart {
    enum class Kind {
        Group,    ///< It ran the jobs of a top group and its subgroups, or of the ungrouped users.
        LostWork, ///< It ran jobs that were then evicted.
        Unused,   ///< It ran no job, for one of the ledger's causes.
    };

    Kind kind = Kind::Group;
    std::string label; ///< Such as "physics", "Lost to evictions" or "Unused: rounding".
    double hours = 0;
    Colour colour{};
    std::string group{}; ///< Only a Group has it. It is rootGroupName for the ungrouped users.
    Cause cause{};       ///< It is valid only for Unused.
};

/// Where the pool's capacity went after the warm-up, in the unit of the quotas times hours.
struct CoreHours {
    double total = 0;
    /// They add up to the total, and none is empty. The groups come in tree order, then the lost work, then the causes
    /// from the greatest down, and last what no job wanted.
    std::vector<CoreHoursPart> parts{};
};

/// It is empty for a run without a ledger, such as one that is still going on.
CoreHours coreHoursOf(const Result& result);

} // namespace quotalab
