#pragma once

#include "core/fixes/fixes.h"

namespace quotalab {

/// A study is what goes wrong in a run, and what mends it. The command line, the window and the report all show one.
struct Study {
    std::vector<Finding> findings;
    std::vector<TriedFixes> fixes{}; ///< One for each finding.
};

struct StudyOptions {
    FixEffort effort = FixEffort::Bounded;
    Progress progress{};
    /// It is called on the working thread once the findings are known, when no fix has been tried yet.
    std::function<void(const Study&)> afterFindings{};
};

/// Judges a run of this scenario and tries fixes. The run should have been made with RunOptions::countsWork, whose
/// counts set the budget for the fixes. There is no value if it is cancelled.
std::optional<Study> studyRun(const Scenario& scenario, const Result& result, const StudyOptions& options = {});

} // namespace quotalab
