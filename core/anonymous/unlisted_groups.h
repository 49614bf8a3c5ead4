#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

#include <set>

// Groups keep their names. But one that only jobs name, and no config lists, may be a person's name or a part of it.
namespace quotalab {

/// Without AcctGroup, an import takes "cms.john.smith" for smith of the group cms.john. Where the job's User is
/// john.smith, this gives that user the whole name, in the history too. No submitter's name changes.
Scenario withWholeUserNames(Scenario scenario, const Settings& settings);

/// Returns the groups that the scenario's jobs or its history's name, and no negotiator lists.
std::set<std::string> unlistedGroupsOf(const Scenario& scenario, const Settings& settings);

} // namespace quotalab
