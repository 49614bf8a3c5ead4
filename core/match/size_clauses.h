#pragma once

#include "core/match/catalogue.h"

namespace quotalab {

/// An ad's Requirements, with the clauses set apart that only compare the slot's size with the job's request. Those
/// are checked as plain numbers, so ads that differ only in size share one evaluation of the rest.
struct SplitRequirements {
    StandardResourceSet mustHold{};          ///< The slot must have what the job asks for of these.
    StandardResourceSet mustBeLeft{};        ///< The slot must have some of these.
    std::vector<classad::Expression> rest{}; ///< Each of these must be true too.
};

/// The split is valid for jobs that ask for each of `mustHold` with a fixed number.
SplitRequirements splitRequirements(const MachineTemplate& machine);
SplitRequirements splitRequirements(const JobTemplate& job);

} // namespace quotalab
