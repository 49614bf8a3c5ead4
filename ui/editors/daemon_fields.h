#pragma once

#include "ui/forms/field.h"

// These are the settings that belong to the scenario and are no knobs of HTCondor's.
namespace quotalab {

std::vector<Field> versionFields();
/// They choose between an ideal pool and real timing, and give its two delays.
std::vector<Field> timingFields();
/// They list the negotiators, and choose the one that is shown.
std::vector<Field> negotiatorFields();

} // namespace quotalab
