#pragma once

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

/// The shortest decimal text that reads back as the same number.
std::string numberText(double number);

} // namespace quotalab
