#pragma once

#include "core/simulation/result.h"

#include <functional>
#include <map>
#include <string_view>

namespace quotalab {

/// Hands the result's JSON to `write` piece by piece, because a day of a large pool has millions of figures.
/// The values of `moreKeys` are JSON.
void writeResultJson(const Result& result, const std::function<void(std::string_view)>& write,
                     const std::map<std::string, std::string>& moreKeys = {});

} // namespace quotalab
