#pragma once

#include "core/config/knobs.h"
#include "ui/forms/field.h"

namespace quotalab {

/// A section is what stands under one heading of the settings form.
struct SettingsSection {
    QString heading;
    std::vector<Field> fields{}; ///< They come before the knobs.
    std::vector<const config::Knob*> knobs{};
};

/// Returns the sections from the top down. Each pool-wide knob of the table is in exactly one.
std::vector<SettingsSection> settingsSections();

} // namespace quotalab
