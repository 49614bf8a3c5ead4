#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace quotalab {
namespace {

std::size_t editsBetween(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (lowerCase(letter) == lowerCase(to[at - 1]) ? 0 : 1);
            diagonal = row[at];
            row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = lowerCase(letter);
    }
    return lower;
}

std::string upperCase(std::string_view text) {
    std::string upper(text);
    for (char& letter : upper) {
        if (letter >= 'a' && letter <= 'z') {
            letter = static_cast<char>(letter - 'a' + 'A');
        }
    }
    return upper;
}

int compareIgnoringCase(std::string_view left, std::string_view right) {
    for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
        const int difference =
            static_cast<unsigned char>(lowerCase(left[i])) - static_cast<unsigned char>(lowerCase(right[i]));
        if (difference != 0) {
            return difference;
        }
    }
    return static_cast<int>(left.size() > right.size()) - static_cast<int>(left.size() < right.size());
}

bool equalIgnoringCase(std::string_view left, std::string_view right) {
    return left.size() == right.size() && compareIgnoringCase(left, right) == 0;
}

bool startsWithIgnoringCase(std::string_view text, std::string_view prefix) {
    return equalIgnoringCase(text.substr(0, prefix.size()), prefix);
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n\f\v";
    const auto first = text.find_first_not_of(space);
    if (first == std::string_view::npos) {
        return text.substr(text.size());
    }
    return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const auto end = text.find_first_of(separators, start);
        pieces.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::optional<std::string_view> nearestSpelling(std::string_view word, const std::vector<std::string_view>& known,
                                                std::size_t mostSlips) {
    std::optional<std::string_view> nearest;
    std::size_t tooMany = std::min(mostSlips, word.size() / 2) + 1;
    for (const std::string_view candidate : known) {
        if (std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size()) >= tooMany) {
            continue;
        }
        if (const std::size_t slips = editsBetween(word, candidate); slips < tooMany) {
            nearest = candidate;
            tooMany = slips;
        }
    }
    return nearest;
}

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
    return std::to_string(count).append(" ").append(count == 1 ? one : many);
}

std::string roundedText(double number) {
    const bool tiny = number != 0 && std::abs(number) < 0.1;
    const double scale = std::pow(10.0, tiny ? std::min(15.0, 1 - std::floor(std::log10(std::abs(number)))) : 2);
    return numberText(std::round(number * scale) / scale);
}

std::string numberText(double number) {
    // Left to itself, to_chars writes 100000 as 1e+05.
    const bool everyday = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
    std::array<char, 40> digits{};
    const auto written = std::to_chars(digits.begin(), digits.end(), number,
                                       everyday ? std::chars_format::fixed : std::chars_format::general);
    return {digits.begin(), written.ptr};
}

} // namespace quotalab
