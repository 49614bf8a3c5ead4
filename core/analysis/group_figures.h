#pragma once

#include "core/analysis/scatter.h"
#include "core/prose/prose.h"
#include "core/simulation/result.h"

#include <map>

namespace quotalab {

enum class FigureKind {
    Share,         ///< It is the fraction of the pool's capacity that ran the jobs.
    Hours,         ///< These are weight-hours, which are core-hours as a rule.
    ResourceHours, ///< These are the hours of a resource such as GPUs, in the slots that ran the jobs.
    // These are the seconds from submission to start. A job that did not start counts with all that it waited.
    MedianWait,
    P95Wait,
    LongestWait,
    Started,    ///< A job that is evicted and starts again counts twice. Those that ran from the first do not count.
    NotStarted, ///< These jobs still waited when the run ended, or when they were removed.
    Evicted,
    LostWork, ///< These are the weight-hours that evicted jobs had run.
};

/// Names one of the figures that administrators ask for.
struct FigureId {
    FigureKind kind = FigureKind::Share;
    std::string resource{}; ///< Only ResourceHours has one.

    auto operator<=>(const FigureId&) const = default;
};

/// The waits are missing if no job waited or started.
using Figures = std::map<FigureId, double>;

/// What a group's jobs got, over the run after its warm-up.
struct GroupFigures {
    std::string name;
    std::size_t parent = 0; ///< It is an index in Result::groups.
    bool isParent = false;  ///< The root does not count as one, because it stands for the ungrouped users.
    Figures own{};          ///< These are of its own submitters.
    Figures total{};        ///< These include its subgroups, so the root's are the whole pool's.
    /// An ensemble gives each of shown() its range.
    std::map<FigureId, Scatter> ranges{};

    const Figures& shown() const { return isParent ? total : own; }
};

/// Returns one for each row of Result::groups.
std::vector<GroupFigures> figuresOf(const Result& result);

/// Returns the indexes of the groups that had jobs: each parent before its subtree, and the ungrouped users last.
std::vector<std::size_t> activeGroups(const std::vector<GroupFigures>& groups);

/// Returns the figure's heading, such as "core-hours".
std::string headingOf(const FigureId& figure, const prose::Unit& unit);
/// Returns a value of it for a table, such as "12.5 %" or "40 min".
std::string figureText(FigureKind kind, double value);
/// Returns "3 to 5 min" for example, or one value if both ends read the same.
std::string rangeText(FigureKind kind, const Scatter& range);

/// Returns a sentence or two on what the figures cover.
std::string figuresNote(const Result& result);

} // namespace quotalab
