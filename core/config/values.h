#pragma once

#include "core/classad/value.h"

#include <optional>
#include <string_view>

// Expanded config text as HTCondor's daemons read it: a plain literal, else a ClassAd expression that sees no ad.
namespace quotalab::config {

struct LeadingNumber {
    double value = 0;
    bool isWholeText = false;
};

/// As C's strtod in any locale: 0 where the text starts with no number.
LeadingNumber leadingNumber(std::string_view text);

/// Nothing for a syntax error. The clock reads 0 and random() is an error, so that a config means one thing.
std::optional<classad::Value> evaluateText(std::string_view text);

/// Nothing unless it is a finite number. A boolean counts as 0 or 1.
std::optional<double> toNumber(std::string_view text);
std::optional<bool> toBoolean(std::string_view text);

} // namespace quotalab::config
