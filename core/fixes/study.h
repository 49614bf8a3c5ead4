#pragma once

#include "core/fixes/fixes.h"

namespace quotalab {

/// A study is what goes wrong in a run, and what mends it. The command line, the window and the report all show one.
struct Study {
    std::vector<Finding> findings;
    std::vector<TriedFixes> fixes{}; ///< One for each finding.
    std::string summary{};           ///< It says where the pool's capacity went.
};

struct StudyOptions {
    FixEffort effort = FixEffort::Bounded;
    Progress progress{};
    /// It is called on the working thread once the findings are known, when no fix has been tried yet.
    std::function<void(const Study&)> afterFindings{};
};

/// Judges a run of this scenario and tries fixes. The run must have been made with RunOptions::withLedger.
/// There is no value if it is cancelled.
std::optional<Study> studyRun(const Scenario& scenario, const Result& result, const StudyOptions& options = {});

} // namespace quotalab
