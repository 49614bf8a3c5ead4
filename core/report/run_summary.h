#pragma once

#include "core/fixes/study.h"

namespace quotalab::html {

/// Returns the markup of a run at a glance: its key figures, where its capacity went, and a line for each of the worst
/// findings with its best fix. `unitHours` is "core-hours" as a rule.
std::string runSummary(const Result& result, const Study& study, const std::string& unitHours);

} // namespace quotalab::html
