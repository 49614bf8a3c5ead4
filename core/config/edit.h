#pragma once

#include "core/config/config.h"
#include "core/config/settings.h"

#include <string_view>

// An edit changes only Config::text, and only the lines it must. It rewrites the value of the line that is in effect.
// Where that line is in another file, or there is none, it adds a line that overrides it.
namespace quotalab {

/// Whether HTCondor accepts the name on the left of "=". An edit of any other name changes nothing.
bool isKnobName(std::string_view name);

/// `value` is config text, so it may use macros. One of several lines is written as an "@=" block.
Config withKnob(Config config, std::string_view name, std::string_view value);

/// Returns the knob to its default: removes the lines that set it, and overrides those in other files.
Config withoutKnob(Config config, std::string_view name);

/// Leaves the group with this one kind of quota. Lines that used the other kind as a macro get its value instead. It
/// does not add the group to GROUP_NAMES.
Config withGroupQuota(Config config, std::string_view group, QuotaKind kind, double quota);

} // namespace quotalab
