#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace quotalab {

/// One entry a cycle.
using Series = std::vector<double>;

struct GroupResult {
    std::string name;
    std::size_t parent = 0; ///< Index in Result::groups. The root is its own parent.
    // In the first allocation round.
    Series quota{};
    Series requested{};
    Series allocated{};
    /// Weight of the slots that run its own submitters' jobs, once the cycle's matches have started.
    Series usage{};

    bool operator==(const GroupResult&) const = default;
};

struct SubmitterResult {
    std::string name;
    std::size_t group = 0; ///< Index in Result::groups, as the run starts.
    Series matches{};
    Series usage{};
    Series priority{}; ///< Without its factor.

    bool operator==(const SubmitterResult&) const = default;
};

struct Result {
    Series time;
    Series poolSize;
    /// In tree order, so a parent comes before its children. The root is first, and alone if there are no groups.
    /// Groups that a config change adds come last.
    std::vector<GroupResult> groups;
    std::vector<SubmitterResult> submitters;
    /// Whether sizes and usage are slot weights rather than counts of slots.
    bool weighted = true;
    /// How often the accountant waited for the disk.
    std::int64_t accountantSyncs = 0;

    bool operator==(const Result&) const = default;
};

} // namespace quotalab
