#pragma once

#include "core/config/knob_values.h"
#include "core/quota/group_tree.h"
#include "ui/common/group_colours.h"

namespace quotalab {

/// Design holds what a config means. It is worked out once per change and shared by all views.
struct Design : SettingsReading {
    explicit Design(const Config& config);

    /// The top of the subtree that is in focus. With no focus, or one on a group that is gone, the whole tree is in
    /// view.
    GroupId focusOf(std::string_view focus) const;

    /// A knob's value with its macros, as the config has it. Empty if it is not set.
    std::string written(std::string_view knob) const;

    config::SetKnobs knobs;
    GroupTree tree;
    GroupColours colours;
};

} // namespace quotalab
