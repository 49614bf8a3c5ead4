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

struct KnobValue {
    std::string name;
    std::string value;
};

/// In one pass. The knobs must differ, and belong on one kind of machine; so too for withoutKnobs().
Config withKnobs(Config config, const std::vector<KnobValue>& knobs);

/// Returns the knob to its default: removes the lines that set it, and overrides those in other files. Lines that used
/// a group's knob as a macro get its value instead.
Config withoutKnob(Config config, std::string_view name);
Config withoutKnobs(Config config, const std::vector<std::string>& names);

std::string quotaKnobName(std::string_view group, QuotaKind kind);

struct QuotaSetting {
    std::string group;
    QuotaKind kind = QuotaKind::Dynamic;
    double quota = 0;

    bool operator==(const QuotaSetting&) const = default;
};

/// Leaves each group with this one kind of quota. It does not add them to GROUP_NAMES.
Config withGroupQuotas(Config config, const std::vector<QuotaSetting>& quotas);

} // namespace quotalab
