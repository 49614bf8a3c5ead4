#pragma once

#include "app/cli/command.h"
#include "core/fixes/study.h"

#include <optional>

namespace quotalab::cli {

inline Option allFixesOption() {
    return {"all-fixes", "", "Tries fixes for every finding, however long that takes."};
}

/// Finds the problems of a run and their fixes. Nothing if it is interrupted.
std::optional<Study> studyWithProgress(const Scenario& scenario, const Result& result, const Call& call);

void printStudy(const Study& study, const Call& call);

} // namespace quotalab::cli
