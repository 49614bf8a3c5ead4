#include "core/analysis/sweep.h"

#include "core/analysis/allocator.h"
#include "core/analysis/group_lookup.h"
#include "core/base/parallel.h"
#include "core/prose/prose.h"
#include "core/scenario/config_changes.h"
#include "core/scenario/scenario_check.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <set>

namespace quotalab {
namespace {

/// A smaller jump cannot be told from rounding.
constexpr double smallestCliff = 2;
constexpr std::int64_t stepsPerTask = 2048;

struct Features {
    std::vector<Cliff> cliffs;
    std::vector<StarvedRange> starved;
};

/// An interval of the axis in which one group's allocation may jump.
struct Bracket {
    Cliff cliff;
    double atLow = 0;
    double atHigh = 0;
};

/// Halves the interval, and follows each group into the half where its allocation changes more. A slope flattens out
/// under this, and a jump stays. Groups share the allocations for as long as they take the same halves.
void bisect(Allocator& allocator, double low, double high, std::vector<Bracket> brackets, std::vector<Cliff>& cliffs,
            const std::stop_token& stop) {
    constexpr double narrowest = 1.0 / (1 << 24);
    if (brackets.empty() || stop.stop_requested()) {
        return;
    }
    if (high - low <= narrowest) {
        std::ranges::transform(brackets, std::back_inserter(cliffs), &Bracket::cliff);
        return;
    }
    const bool isWide = high - low > 1;
    const double middle = isWide ? std::floor((low + high) / 2) : (low + high) / 2;
    // Far out on the axis, doubles are further apart than `narrowest`.
    if (middle <= low || middle >= high) {
        bisect(allocator, low, low, std::move(brackets), cliffs, stop);
        return;
    }
    const Shares& shares = allocator.at(middle);
    std::vector<Bracket> lower;
    std::vector<Bracket> upper;
    for (Bracket& bracket : brackets) {
        if (high - low == 1) {
            bracket.cliff = {bracket.cliff.group, static_cast<std::int64_t>(high), bracket.atLow, bracket.atHigh};
        }
        const double atMiddle = shares[GroupId(bracket.cliff.group)].allocated;
        const bool isLower = std::abs(atMiddle - bracket.atLow) > std::abs(bracket.atHigh - atMiddle);
        (isLower ? bracket.atHigh : bracket.atLow) = atMiddle;
        if (isWide || std::abs(bracket.atHigh - bracket.atLow) >= smallestCliff) {
            (isLower ? lower : upper).push_back(bracket);
        }
    }
    bisect(allocator, low, middle, std::move(lower), cliffs, stop);
    bisect(allocator, middle, high, std::move(upper), cliffs, stop);
}

Features examine(Allocator allocator, const SweepRequest& request, std::int64_t first, std::int64_t last,
                 const std::stop_token& stop) {
    struct Trend {
        double allocated = 0;
        double rise = 0;
        std::optional<std::size_t> starved{}; ///< Its range, if the last step was in one.
    };
    Features features;
    Table<GroupId, Trend> trends(allocator.tree().size());
    // An empty pool gives nobody anything, whatever the quotas. Leaving it is no cliff.
    const std::int64_t lowest = std::max<std::int64_t>(request.from, request.axis == SweepAxis::PoolSize ? 1 : 0);
    for (std::int64_t value = std::max(request.from, first - request.step); value <= last && !stop.stop_requested();
         value += request.step) {
        const Shares& shares = allocator.at(static_cast<double>(value));
        std::vector<Bracket> bent;
        for (const GroupId group : trends.ids()) {
            Trend& trend = trends[group];
            const Share& share = shares[group];
            const double before = std::exchange(trend.allocated, share.allocated);
            const double rise = share.allocated - before;
            if (value < first) {
                continue;
            }
            if (value - request.step >= lowest && std::abs(rise - std::exchange(trend.rise, rise)) >= 1 &&
                std::abs(rise) >= smallestCliff) {
                bent.push_back({.cliff = {.group = group.index()}, .atLow = before, .atHigh = share.allocated});
            }
            if (share.request < 1 || wholePart(share.allocated) >= 1) {
                trend.starved.reset();
            } else if (trend.starved) {
                features.starved[*trend.starved].to = value;
            } else {
                trend.starved = features.starved.size();
                features.starved.push_back({group.index(), value, value});
            }
        }
        bisect(allocator, static_cast<double>(value - request.step), static_cast<double>(value), std::move(bent),
               features.cliffs, stop);
    }
    return features;
}

void gather(const std::vector<Features>& parts, Sweep& swept) {
    std::vector<StarvedRange> pieces;
    for (const Features& part : parts) {
        swept.cliffs.insert(swept.cliffs.end(), part.cliffs.begin(), part.cliffs.end());
        pieces.insert(pieces.end(), part.starved.begin(), part.starved.end());
    }
    std::ranges::stable_sort(swept.cliffs, {},
                             [](const Cliff& cliff) { return std::tuple(cliff.at, cliff.change(), cliff.group); });
    std::ranges::stable_sort(pieces, {}, &StarvedRange::group);
    for (const StarvedRange& piece : pieces) {
        if (!swept.starved.empty() && swept.starved.back().group == piece.group &&
            swept.starved.back().to + swept.request.step == piece.from) {
            swept.starved.back().to = piece.to;
        } else {
            swept.starved.push_back(piece);
        }
    }
}

std::vector<std::int64_t> pointsToKeep(const Sweep& swept) {
    const SweepRequest& request = swept.request;
    const auto most = static_cast<std::int64_t>(std::max<std::size_t>(request.mostPoints, 1));
    std::set<std::int64_t> points{request.to};
    for (std::int64_t value = request.from; value < request.to;
         value +=
         std::max<std::int64_t>(1, ((request.to - request.from) / request.step + most - 1) / most) * request.step) {
        points.insert(value);
    }
    const auto keepEdge = [&](std::int64_t after) {
        if (after > request.from && after <= request.to && std::ssize(points) < 2 * most + 16) {
            points.insert({after - 1, after});
        }
    };
    for (const Cliff& cliff : swept.cliffs) {
        keepEdge(cliff.at);
    }
    for (const StarvedRange& range : swept.starved) {
        keepEdge(range.from);
        keepEdge(range.to + 1);
    }
    return {points.begin(), points.end()};
}

void sumSubtrees(std::vector<SweptGroup>& groups) {
    for (std::size_t index = groups.size() - 1; index > 0; --index) {
        const SweptGroup& group = groups[index];
        if (group.parent == 0) {
            continue;
        }
        Series& sum = groups[group.parent].subtree;
        if (sum.empty()) {
            sum = groups[group.parent].allocated;
        }
        std::ranges::transform(sum, group.subtree.empty() ? group.allocated : group.subtree, sum.begin(), std::plus());
    }
}

Outcome<GroupId> sweptGroup(const Settings& settings, const SweepRequest& request) {
    const auto refuse = [](const std::string& cause) {
        return Outcome<GroupId>{{}, {{Severity::Error, "bad-sweep", {}, cause}}};
    };
    if (request.from < 0 || request.to < request.from || request.step < 1) {
        return refuse("A sweep must run upward, from 0 or more.");
    }
    if ((request.to - request.from) / request.step > mostSweepSteps) {
        return refuse("A sweep can have at most " + prose::figure(mostSweepSteps) + " steps.");
    }
    if (request.axis == SweepAxis::PoolSize) {
        return {GroupTree::root};
    }
    const Outcome<GroupId> group = groupNamed(GroupTree(settings.negotiator.groups), request.group);
    return request.axis == SweepAxis::Quota && group.value == GroupTree::root
               ? refuse("Ungrouped users have no quota to set. They get what the groups leave.")
               : group;
}

} // namespace

SweepRequest sweepAround(double smallest, double largest, std::size_t mostPoints, std::size_t groups) {
    assert(groups > 0);
    const auto mostSteps =
        static_cast<std::int64_t>(std::clamp(quickSweepAllocations / static_cast<double>(groups), 10.0, 20'000.0));
    const auto from = static_cast<std::int64_t>(std::clamp(smallest, 0.0, 1e15));
    const auto length = static_cast<std::int64_t>(std::clamp(std::ceil(largest), 0.0, 1e15)) - from;
    const std::int64_t step = length / mostSteps + 1;
    return {.from = from, .to = from + (length + step - 1) / step * step, .step = step, .mostPoints = mostPoints};
}

Outcome<Sweep> sweep(const Scenario& scenario, const SweepRequest& request, const Progress& progress) {
    const Outcome<SettingsByCycle> settings = readSettingsByCycle(scenario);
    Problems problems = settings.problems;
    append(problems, checkScenario(scenario));
    if (hasErrors(problems)) {
        return {{}, std::move(problems)};
    }
    Outcome<Sweep> outcome = sweep(scenario, settings.value->at(0), request, progress);
    append(outcome.problems, problems);
    return outcome;
}

Outcome<Sweep> sweep(const Scenario& scenario, const Settings& settings, const SweepRequest& request,
                     const Progress& progress) {
    const Outcome<GroupId> varied = sweptGroup(settings, request);
    if (!varied.value) {
        return {{}, varied.problems};
    }
    Allocator allocator(scenario, settings, request.axis, *varied.value);
    const std::int64_t stretch = stepsPerTask * request.step;
    std::vector<Features> parts(static_cast<std::size_t>((request.to - request.from) / stretch + 1));
    const auto examinePart = [&](std::size_t part, const std::stop_token& stop) {
        const std::int64_t first = request.from + static_cast<std::int64_t>(part) * stretch;
        parts[part] = examine(allocator, request, first, std::min(request.to, first + stretch - request.step), stop);
    };
    if (!runOnAllCores(parts.size(), examinePart, progress)) {
        return {};
    }

    Sweep swept{request, scenario.experiments.rules(), allocator.today(), {}, {}, {}, {}};
    gather(parts, swept);
    swept.points = pointsToKeep(swept);
    const GroupTree& tree = allocator.tree();
    const Shares& today = allocator.at(swept.today);
    for (const GroupId group : tree.ids()) {
        swept.groups.push_back({tree[group].settings.name, group == GroupTree::root ? 0 : tree[group].parent.index(),
                                today[group].request});
    }
    for (const std::int64_t point : swept.points) {
        if (progress && !progress(1, 1)) {
            return {};
        }
        const Shares& shares = allocator.at(static_cast<double>(point));
        for (const GroupId group : tree.ids()) {
            swept.groups[group.index()].allocated.push_back(shares[group].allocated);
        }
    }
    sumSubtrees(swept.groups);
    return {std::move(swept)};
}

} // namespace quotalab
