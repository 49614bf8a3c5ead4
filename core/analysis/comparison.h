#pragma once

#include "core/analysis/group_figures.h"

namespace quotalab {

struct Scenario;

/// One figure of the baseline and of the run that is set against it.
struct BeforeAndAfter {
    double before = 0;
    double after = 0;
    std::optional<Scatter> scatter{}; ///< An ensemble gives that of the change, seed by seed.

    double change() const { return after - before; }
};

/// A group that only one run has counts as zero in the other.
struct GroupChange {
    std::string group;
    // These are means over the time compared, of the group's own submitters.
    BeforeAndAfter usage{};
    BeforeAndAfter fairShare{};
    BeforeAndAfter idleJobs{};
    BeforeAndAfter waitingTime{};
    /// These are GroupFigures::shown(). The waits are there only if both runs have them.
    std::map<FigureId, BeforeAndAfter> figures{};
};

struct Comparison {
    /// The greatest gain in usage first, and the greatest loss last.
    std::vector<GroupChange> groups;
    BeforeAndAfter idle;
    double from = 0;    ///< This is the time of the first cycle compared.
    double seconds = 0; ///< From that cycle to the last that both runs reached.
    /// Whether, in either run, groups competed for slots for most of that time. It is also true if there are no groups.
    bool isContested = true;
    /// Sentences on what makes the figures hard to compare, experiments among them.
    std::vector<std::string> caveats;
    std::string figuresNote; ///< It says what GroupChange::figures cover.
};

/// Who gains and who loses, over the time that both runs cover after the longer warm-up. Groups are paired by name,
/// ignoring case.
Comparison compare(const Result& baseline, const Result& result);

/// Compares only the means over these cycles, which both runs must have. It adds no caveats.
Comparison compare(const Result& baseline, const Result& result, CycleSpan cycles);

void sortByGain(Comparison& comparison);

/// Returns what either scenario assumes. A sentence that holds for only one of them says which.
std::vector<std::string> assumptionsOf(const Scenario& baseline, const Scenario& scenario);

} // namespace quotalab
