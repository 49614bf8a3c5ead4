#pragma once

#include "app/cli/command.h"
#include "core/analysis/fixes.h"

#include <optional>

namespace quotalab::cli {

struct Diagnosis {
    std::vector<Finding> findings;
    std::vector<Remedies> remedies; ///< One for each finding.
};

inline Option allFixesOption() {
    return {"all-fixes", "", "Tries fixes for every finding, however long that takes."};
}

/// Finds the problems of a run and their fixes. Nothing if it is interrupted.
std::optional<Diagnosis> diagnoseRun(const Scenario& scenario, const Result& result, const Call& call);

void printDiagnosis(const Diagnosis& diagnosis, const Call& call);

} // namespace quotalab::cli
