#pragma once

#include "core/config/knob_values.h"
#include "core/quota/group_tree.h"
#include "ui/common/group_colours.h"

namespace quotalab {

/// What a config means. It is worked out once per change and shared by all views.
struct Design : SettingsReading {
    explicit Design(const Config& config);

    /// The group of exactly this name, ignoring case. Not valid if there is none.
    GroupId find(std::string_view name) const;

    /// A knob's value with its macros, as the config has it. Empty if it is not set.
    std::string written(std::string_view knob) const;

    config::SetKnobs knobs;
    GroupTree tree;
    GroupColours colours;
};

} // namespace quotalab
