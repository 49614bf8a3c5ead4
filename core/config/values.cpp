#include "core/config/values.h"

#include "core/base/text.h"
#include "core/classad/evaluate.h"

#include <charconv>
#include <cmath>

namespace quotalab::config {

LeadingNumber leadingNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    const bool isHex = startsWithIgnoringCase(text, "0x");
    const char* end = text.data() + text.size();
    double value = 0;
    const auto read = std::from_chars(text.data() + (isHex ? 2 : 0), end, value,
                                      isHex ? std::chars_format::hex : std::chars_format::general);
    if (read.ec != std::errc{} || !std::isfinite(value)) {
        return {};
    }
    return {value, read.ptr == end};
}

std::optional<classad::Value> evaluateText(std::string_view text) {
    const classad::Parsed parsed = classad::parse(text);
    if (!parsed.expression) {
        return {};
    }
    classad::Environment environment;
    return classad::evaluate(*parsed.expression, nullptr, nullptr, environment);
}

std::optional<double> toNumber(std::string_view text) {
    if (const LeadingNumber literal = leadingNumber(text); literal.isWholeText) {
        return literal.value;
    }
    const auto value = evaluateText(text);
    const auto number = value ? value->number() : std::nullopt;
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<bool> toBoolean(std::string_view text) {
    if (equalIgnoringCase(text, "true") || equalIgnoringCase(text, "false")) {
        return equalIgnoringCase(text, "true");
    }
    const auto value = evaluateText(text);
    return value && value->number() ? std::optional(value->isTrue()) : std::nullopt;
}

} // namespace quotalab::config
