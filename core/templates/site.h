#pragma once

#include "core/templates/templates.h"

namespace quotalab {

/// These are a grid site's pledges, and what many sites have beside them. Each of the further answers may be empty.
struct SiteAnswers : GridSiteAnswers {
    NamedShares subgroups{}; ///< These are fractions of their experiments, by full name such as "atlas.prod".
    NamedCores owners{};     ///< These are local groups that have bought cores.
    Seconds ownersWithin = 1800;
    std::vector<std::string> probes{}; ///< These groups send a few short test jobs, which must start quickly.
    Seconds probesWithin = 300;
};

Outcome<Scenario> designOf(const SiteAnswers& answers);

} // namespace quotalab
