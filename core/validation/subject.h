#pragma once

#include "core/config/knob_values.h"
#include "core/config/parsed_config.h"
#include "core/prose/prose.h"
#include "core/quota/group_tree.h"
#include "core/validation/diagnosis.h"
#include "core/validation/pool_facts.h"

#include <optional>

namespace quotalab::validation {

/// This holds the config that is being checked, in all the forms that the checks need. What it is given must outlive
/// it.
struct Subject {
    Subject(const Config& config, const Settings& settings, const PoolFacts* pool);

    /// Null if it is not set, or set to nothing.
    const config::SetKnob* knob(std::string_view name) const;
    /// The line that gives the group its quota, else the one that lists it.
    Location placeOfQuota(GroupId group) const;
    Location placeOfNames() const;
    /// The number with its unit, as in "12 cores".
    std::string amount(double number) const;

    const Config& config;
    const Settings& settings;
    const PoolFacts* pool; ///< Null for a config on its own.
    config::ParsedConfig parsed;
    config::SetKnobs knobs;
    GroupTree tree;
};

using prose::listed;

Diagnosis warning(std::string code, Location where, std::string message);
Remedy settingKnob(std::string label, std::string name, std::string value);
/// Lists the groups, and those of their ancestors that are missing.
Config withGroupsAndAncestors(Config config, const std::vector<std::string>& groups);

/// Gives lines new names: in place where they can be edited, else by emptying the old name and adding the new one.
Remedy renaming(const Subject& subject, const std::vector<std::pair<const config::Definition*, std::string>>& changes,
                std::string label);
/// Returns the assignments that are the last to their names, in the order of reading.
std::vector<const config::Definition*> linesInEffect(const Subject& subject);

// Each adds what it finds.
void checkPrefixes(const Subject& subject, Diagnoses& found);
void checkKnobNames(const Subject& subject, Diagnoses& found);
void checkValues(const Subject& subject, Diagnoses& found);
void checkQuotas(const Subject& subject, Diagnoses& found);

/// For a problem that readSettings() found.
std::optional<Remedy> remedyFor(const Problem& problem, const Subject& subject);

} // namespace quotalab::validation
