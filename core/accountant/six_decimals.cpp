#include "core/accountant/six_decimals.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace quotalab {

double sixDecimals(double number) {
    // Most usage is a whole number.
    if (std::abs(number) < 1e15 && number == static_cast<double>(static_cast<std::int64_t>(number))) {
        return number;
    }
    // Below 1e7 the product is off by less than 0.002, so away from a tie it rounds as printing does. The quotient of
    // two exact integers is then the nearest double to the decimal, which is what reading gives.
    const double scaled = number * 1e6;
    const double whole = std::rint(scaled);
    if (std::abs(number) < 1e7 && std::abs(scaled - whole) < 0.49) {
        return whole / 1e6;
    }
    std::array<char, 320> digits{};
    const auto written = std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed, 6);
    std::from_chars(digits.begin(), written.ptr, number);
    return number;
}

} // namespace quotalab
