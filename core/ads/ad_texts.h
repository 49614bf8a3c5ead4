#pragma once

#include "core/ads/ad_generator.h"

namespace quotalab {

/// Names with their expressions, in no order.
using AdText = std::vector<std::pair<std::string, std::string>>;

/// The order's ad of this number, from 0, before padding.
AdText bareAd(const AdOrder& order, std::int64_t number);

} // namespace quotalab
