#pragma once

#include "core/ads/ad_generator.h"

namespace quotalab {

/// An ad as the names of its attributes and the texts of their expressions, in any order.
using AdText = std::vector<std::pair<std::string, std::string>>;

/// The text as a ClassAd string.
std::string inQuotes(const std::string& text);

/// The ad as -long prints it: an attribute a line, by name, and then a blank line.
std::string inLongForm(const AdText& ad);

/// The order's ad of this number, from 0, before padding.
AdText bareAd(const AdOrder& order, std::int64_t number);

} // namespace quotalab
