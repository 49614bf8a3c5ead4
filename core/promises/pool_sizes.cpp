#include "core/promises/pool_sizes.h"

#include "core/base/parallel.h"
#include "core/promises/trials.h"
#include "core/scenario/pool_edits.h"
#include "core/scenario/situations.h"

#include <map>
#include <set>

namespace quotalab {
namespace {

constexpr std::array firstFactors{0.25, 0.5, 0.75, 1.0, 1.3, 1.6, 2.0};
/// Each halves the gaps in which a promise begins to break, which leaves about 3 % of the pool.
constexpr int halvings = 3;

/// Each promise's status is here for each multiple of the pool that was tried.
using StatusesByFactor = std::map<double, std::vector<PromiseStatus>>;

double coresAt(const Scenario& scenario, double factor) {
    Scenario pool;
    pool.machines = scenario.machines;
    scalePool(pool, factor);
    return poolTotalOf(pool, "", 0);
}

/// The matrix has tried some sizes already, and on more seeds.
StatusesByFactor statusesIn(const Matrix& matrix) {
    StatusesByFactor known;
    for (std::size_t index = 0; index < matrix.situations.size(); ++index) {
        const Situation& situation = matrix.situations[index];
        if (situation.isBusy && situation.idle.empty() && situation.returning.empty()) {
            known[situation.pool].clear();
            for (const std::vector<PromiseCell>& cells : matrix.cells) {
                known[situation.pool].push_back(cells[index].worst.status);
            }
        }
    }
    return known;
}

std::vector<double> factorsBetween(const StatusesByFactor& known, const Scenario& scenario) {
    const auto isKept = [](PromiseStatus status) { return status == PromiseStatus::Kept; };
    std::vector<double> factors;
    for (auto lower = known.begin(); lower != known.end() && std::next(lower) != known.end(); ++lower) {
        const auto upper = std::next(lower);
        const double middle = (lower->first + upper->first) / 2;
        if (!std::ranges::equal(lower->second, upper->second, {}, isKept, isKept) &&
            std::set{coresAt(scenario, lower->first), coresAt(scenario, middle), coresAt(scenario, upper->first)}
                    .size() == 3) {
            factors.push_back(middle);
        }
    }
    return factors;
}

std::optional<std::vector<SizeRange>> rangesOf(std::size_t promise, const StatusesByFactor& known,
                                               const Scenario& scenario) {
    std::vector<SizeRange> ranges;
    bool isTested = false;
    bool wasKept = false;
    for (const auto& [factor, statuses] : known) {
        const bool isKept = statuses[promise] == PromiseStatus::Kept;
        isTested |= statuses[promise] != PromiseStatus::NotTested;
        if (isKept && !wasKept) {
            ranges.push_back({.least = coresAt(scenario, factor)});
        }
        if (isKept) {
            ranges.back().most = coresAt(scenario, factor);
        }
        wasKept = isKept;
    }
    return isTested ? std::optional(ranges) : std::nullopt;
}

} // namespace

std::optional<PoolSizes> poolSizesOf(const Scenario& scenario, const Matrix& matrix, const Progress& progress) {
    const Settings settings = settingsToVerify(scenario).value.value();
    StatusesByFactor known = statusesIn(matrix);
    std::vector<double> factors;
    std::ranges::copy_if(firstFactors, std::back_inserter(factors),
                         [&](double factor) { return !known.contains(factor) && coresAt(scenario, factor) > 0; });
    for (int round = 0; round <= halvings; ++round) {
        // The largest go first, so that the cores finish together.
        std::ranges::reverse(factors);
        std::vector<std::optional<std::vector<Reading>>> readings(factors.size());
        const auto runOne = [&](std::size_t index, const std::stop_token& stop) {
            const Situation situation{.name = "pool-size", .pool = factors[index]};
            readings[index] = runTrial(scenario, settings, situation, scenario.seed, scenario.promises, stop).value;
        };
        if (!runOnAllCores(factors.size(), runOne, progress)) {
            return {};
        }
        for (std::size_t index = 0; index < factors.size(); ++index) {
            // A size that is past a limit counts as not tried.
            for (const Reading& reading : readings[index].value_or(std::vector<Reading>())) {
                known[factors[index]].push_back(reading.status);
            }
        }
        factors = factorsBetween(known, scenario);
    }
    PoolSizes sizes;
    if (!known.empty()) {
        sizes.tried = {coresAt(scenario, known.begin()->first), coresAt(scenario, known.rbegin()->first)};
    }
    for (std::size_t promise = 0; promise < scenario.promises.size(); ++promise) {
        sizes.kept.push_back(rangesOf(promise, known, scenario));
    }
    return sizes;
}

} // namespace quotalab
