#pragma once

#include "core/config/knob_values.h"
#include "core/config/settings.h"

// These work out what a file must hold that is read after a site's own, and is to override them.
namespace quotalab::config {

std::string baseName(const std::string& path);
/// Returns a name that config.d reads after all the originals.
std::string lastName(const std::vector<ConfigFile>& originals);

/// Returns the knob's value, or nothing where it is at its default. The name is in lower case.
std::optional<std::string> departure(const SetKnobs& knobs, const std::string& name);

/// Returns the group and negotiation settings that are not at their defaults, and those that must be put back to them.
SetKnobs overriding(const SetKnobs& design, const SetKnobs& originals, const std::vector<GroupSettings>& groups);

/// Returns the edited lines that set a knob for one of the other negotiators, or for one schedd. They are those of one
/// kind of machine, or else all, each marked with where it belongs.
std::string linesForOtherDaemons(const Config& config, const SetKnobs& design, std::optional<Machine> only);

} // namespace quotalab::config
