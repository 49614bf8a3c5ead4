#pragma once

#include "app/cli/command.h"
#include "core/fixes/study.h"

#include <optional>
#include <set>

namespace quotalab::cli {

inline Option allFixesOption() {
    return {"all-fixes", "", "Tries fixes for every finding, however long that takes."};
}

/// Finds the problems of a run and their fixes. Nothing if it is interrupted.
std::optional<Study> studyWithProgress(const Scenario& scenario, const Result& result, const Call& call);

void printStudy(const Study& study, const Call& call);

/// Returns the kinds of finding that --fail-on names. Throws WrongCall, so that a misspelt code cannot pass for ever.
std::set<FindingKind> failingKindsOf(const Call& call);
/// Names the study's findings of these kinds on standard error, and returns Unmet if there are any.
ExitStatus failOn(const std::set<FindingKind>& kinds, const Study& study);

} // namespace quotalab::cli
