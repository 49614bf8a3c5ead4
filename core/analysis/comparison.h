#pragma once

#include "core/simulation/result.h"

namespace quotalab {

/// A mean over the time compared.
struct BeforeAndAfter {
    double before = 0;
    double after = 0;

    double change() const { return after - before; }
};

/// A group that only one run has counts as zero in the other.
struct GroupChange {
    std::string group;
    BeforeAndAfter usage{};
    BeforeAndAfter fairShare{};
    BeforeAndAfter idleJobs{};
    BeforeAndAfter waitingTime{};
};

struct Comparison {
    /// The greatest gain in usage first, and the greatest loss last.
    std::vector<GroupChange> groups;
    BeforeAndAfter idle;
    double seconds = 0; ///< From the first cycle to the last that both runs reached.
    /// Sentences on what makes the figures hard to compare, experiments among them.
    std::vector<std::string> caveats;
};

/// Who gains and who loses, over the time that both runs cover. Groups are paired by name, ignoring case.
Comparison compare(const Result& baseline, const Result& result);

/// Compares only these cycles, which both runs must have. It adds no caveats.
Comparison compare(const Result& baseline, const Result& result, CycleSpan cycles);

} // namespace quotalab
