#include "core/analysis/sweep.h"

#include "core/analysis/allocator.h"
#include "core/analysis/group_lookup.h"
#include "core/analysis/parallel.h"
#include "core/analysis/prose.h"
#include "core/scenario/config_changes.h"
#include "core/scenario/scenario_check.h"

#include <algorithm>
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

/// Halves the interval, keeping the half with the greater change. A slope flattens out under this, and a jump stays.
std::optional<Cliff> cliffBetween(Allocator& allocator, GroupId group, std::int64_t from, std::int64_t to) {
    struct Point {
        double value;
        double allocated;
    };
    const auto pointAt = [&](double value) { return Point{value, allocator.at(value)[group].allocated}; };
    Point low = pointAt(static_cast<double>(from));
    Point high = pointAt(static_cast<double>(to));
    const auto narrow = [&](double value) {
        const Point middle = pointAt(value);
        (std::abs(middle.allocated - low.allocated) > std::abs(high.allocated - middle.allocated) ? high : low) =
            middle;
    };
    while (high.value - low.value > 1) {
        narrow(std::floor((low.value + high.value) / 2));
    }
    const Cliff cliff{group.index(), static_cast<std::int64_t>(high.value), low.allocated, high.allocated};
    for (int halving = 0; halving < 24; ++halving) {
        narrow((low.value + high.value) / 2);
        if (std::abs(high.allocated - low.allocated) < smallestCliff) {
            return {};
        }
    }
    return cliff;
}

Features examine(Allocator allocator, const SweepRequest& request, std::int64_t first, std::int64_t last) {
    struct Trend {
        double allocated = 0;
        double rise = 0;
        std::optional<std::size_t> starved{}; ///< Its range, if the last step was in one.
    };
    Features features;
    Table<GroupId, Trend> trends(allocator.tree().size());
    // An empty pool gives nobody anything, whatever the quotas. Leaving it is no cliff.
    const std::int64_t lowest = std::max<std::int64_t>(request.from, request.axis == SweepAxis::PoolSize ? 1 : 0);
    std::vector<GroupId> bent;
    for (std::int64_t value = std::max(request.from, first - request.step); value <= last; value += request.step) {
        const Shares& shares = allocator.at(static_cast<double>(value));
        bent.clear();
        for (const GroupId group : trends.ids()) {
            Trend& trend = trends[group];
            const Share& share = shares[group];
            const double rise = share.allocated - std::exchange(trend.allocated, share.allocated);
            if (value < first) {
                continue;
            }
            if (value - request.step >= lowest && std::abs(rise - std::exchange(trend.rise, rise)) >= 1 &&
                std::abs(rise) >= smallestCliff) {
                bent.push_back(group);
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
        for (const GroupId group : bent) {
            if (const auto cliff = cliffBetween(allocator, group, value - request.step, value)) {
                features.cliffs.push_back(*cliff);
            }
        }
    }
    return features;
}

void gather(const std::vector<Features>& parts, Sweep& swept) {
    std::vector<StarvedRange> pieces;
    for (const Features& part : parts) {
        swept.cliffs.insert(swept.cliffs.end(), part.cliffs.begin(), part.cliffs.end());
        pieces.insert(pieces.end(), part.starved.begin(), part.starved.end());
    }
    std::ranges::stable_sort(swept.cliffs, {}, [](const Cliff& cliff) { return std::pair(cliff.at, cliff.change()); });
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

SweepRequest sweepAround(double smallest, double largest, std::size_t mostPoints) {
    constexpr std::int64_t mostSteps = 20'000;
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
    const auto examinePart = [&](std::size_t part, const std::stop_token& /*stop*/) {
        const std::int64_t first = request.from + static_cast<std::int64_t>(part) * stretch;
        parts[part] = examine(allocator, request, first, std::min(request.to, first + stretch - request.step));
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
        const Shares& shares = allocator.at(static_cast<double>(point));
        for (const GroupId group : tree.ids()) {
            swept.groups[group.index()].allocated.push_back(shares[group].allocated);
        }
    }
    return {std::move(swept)};
}

} // namespace quotalab
