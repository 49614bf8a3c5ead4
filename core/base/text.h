#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text in the core is UTF-8. HTCondor folds case in ASCII only, and so do these.
namespace quotalab {

constexpr char lowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);

/// Negative, zero or positive, as strcasecmp.
int compareIgnoringCase(std::string_view left, std::string_view right);
bool equalIgnoringCase(std::string_view left, std::string_view right);
bool startsWithIgnoringCase(std::string_view text, std::string_view prefix);

std::string_view trimmed(std::string_view text);

/// The non-empty pieces between any of the separators.
std::vector<std::string_view> splitAtAny(std::string_view text, std::string_view separators = ", \t\r\n");

/// The known word that the fewest slips of typing turn into this one, ignoring case, unless it takes too many.
std::optional<std::string_view> nearestSpelling(std::string_view word, const std::vector<std::string_view>& known,
                                                std::size_t mostSlips);

/// "1 slot", "2 slots".
std::string counted(std::int64_t count, std::string_view one, std::string_view many);

/// For people: at most two decimals, or two digits of a number smaller than that.
std::string roundedText(double number);

/// The shortest decimal text that reads back as the same number.
std::string numberText(double number);

} // namespace quotalab
