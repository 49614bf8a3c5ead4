#include "core/solver/goal.h"

#include <algorithm>
#include <cmath>

namespace quotalab {

double Goal::lackOf(std::size_t promise, const TrialReadings& readings) const {
    const Reading& reading = readings[promise];
    const std::optional<double>& least = leastMargins[promise];
    return least && reading.status != PromiseStatus::NotTested ? std::max(0.0, *least - reading.margin) : 0;
}

std::vector<std::size_t> Goal::missedIn(std::span<const TrialReadings> trials) const {
    std::vector<std::size_t> missed;
    std::vector<double> lacks(leastMargins.size());
    for (std::size_t promise = 0; promise < lacks.size(); ++promise) {
        for (const TrialReadings& readings : trials) {
            lacks[promise] = std::max(lacks[promise], lackOf(promise, readings));
        }
        if (lacks[promise] > 0) {
            missed.push_back(promise);
        }
    }
    std::ranges::stable_sort(missed, std::greater(), [&](std::size_t promise) { return lacks[promise]; });
    return missed;
}

double Goal::costOf(std::span<const TrialReadings> trials) const {
    // A compromise should rather break few promises than all of them a little.
    constexpr double ofAnyMiss = 0.02;
    double cost = 0;
    for (std::size_t promise = 0; promise < leastMargins.size(); ++promise) {
        double worst = 0;
        double sum = 0;
        for (const TrialReadings& readings : trials) {
            // A wait can be a hundred times too long, which must not outweigh all else.
            const double lack = std::log1p(lackOf(promise, readings));
            worst = std::max(worst, lack);
            sum += lack;
        }
        // The mean rewards a change that mends some situations and leaves the worst.
        cost += worst > 0 ? ofAnyMiss + worst + sum / static_cast<double>(trials.size()) : 0;
    }
    return cost;
}

Goal Goal::withTolerance(std::span<const std::size_t> promises) const {
    Goal tolerant = *this;
    for (const std::size_t promise : promises) {
        if (std::optional<double>& least = tolerant.leastMargins[promise]) {
            *least -= promiseTolerance + aimedMargin;
        }
    }
    return tolerant;
}

Goal Goal::restrictedTo(std::span<const std::size_t> promises) const {
    Goal restricted = *this;
    std::ranges::fill(restricted.leastMargins, std::nullopt);
    for (const std::size_t promise : promises) {
        restricted.leastMargins[promise] = leastMargins[promise];
    }
    return restricted;
}

std::optional<std::size_t> worstTrialOf(std::size_t promise, std::span<const TrialReadings> trials) {
    std::optional<std::size_t> worst;
    for (std::size_t trial = 0; trial < trials.size(); ++trial) {
        const Reading& reading = trials[trial][promise];
        if (reading.status != PromiseStatus::NotTested && (!worst || reading.margin < trials[*worst][promise].margin)) {
            worst = trial;
        }
    }
    return worst;
}

} // namespace quotalab
