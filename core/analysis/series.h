#pragma once

#include "core/simulation/result.h"

#include <optional>
#include <string_view>

// These functions derive figures from a result. A group is given by its index in Result::groups.
namespace quotalab {

using GroupFigure = Series GroupResult::*;

enum class Extent { Own, Subtree };

/// Searches all the groups for this name, ignoring case.
std::optional<std::size_t> findGroup(const Result& result, std::string_view name);

double sumOver(const Series& series, CycleSpan cycles);
double meanOver(const Series& series, CycleSpan cycles);

/// The group's own series, or the sum over it and all below it. Quotas of nested groups can overlap, and mean waiting
/// times do not add up.
Series seriesOf(const Result& result, std::size_t group, GroupFigure figure, Extent extent);

/// Usage less fair share, in each cycle.
Series gainOf(const Result& result, std::size_t group, Extent extent);

} // namespace quotalab
