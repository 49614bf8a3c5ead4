#pragma once

#include "core/quota/group_tree.h"
#include "ui/common/group_colours.h"

namespace quotalab {

/// What a config means. It is worked out once per change and shared by all views.
struct Design {
    explicit Design(SettingsReading reading)
        : settings(std::move(reading.settings)), problems(std::move(reading.problems)), tree(settings.groups),
          colours(tree) {}

    /// The group of exactly this name, ignoring case. Not valid if there is none.
    GroupId find(std::string_view name) const;

    Settings settings;
    Problems problems;
    GroupTree tree;
    GroupColours colours;
};

} // namespace quotalab
