#include "core/analysis/scatter.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>

namespace quotalab {
namespace {

/// Returns the value that Student's t passes, either way, once in 100 times.
double criticalT(std::size_t degreesOfFreedom) {
    constexpr std::array fewest{63.657, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250};
    if (degreesOfFreedom <= fewest.size()) {
        return fewest.at(degreesOfFreedom - 1);
    }
    // Beyond the table, two terms of Fisher's expansion about the normal distribution are right to 0.5 %.
    constexpr double normal = 2.5758;
    constexpr double firstTerm = 4.9165;
    constexpr double secondTerm = 8.8348;
    const auto degrees = static_cast<double>(degreesOfFreedom);
    return normal + (firstTerm + secondTerm / degrees) / degrees;
}

} // namespace

Scatter scatterOf(std::span<const double> values) {
    assert(!values.empty());
    constexpr double roundingError = 1e-6;
    const auto count = static_cast<double>(values.size());
    const auto [least, most] = std::ranges::minmax(values);
    // Summing from the least keeps the mean of equal values exact.
    double mean = 0;
    for (const double value : values) {
        mean += value - least;
    }
    mean = least + mean / count;
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    return {least, mean, most,
            values.size() > 1 && std::abs(mean) > roundingError + criticalT(values.size() - 1) *
                                                                      std::sqrt(squares / (count - 1) / count)};
}

} // namespace quotalab
