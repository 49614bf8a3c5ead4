#include "core/fixes/study.h"

#include "core/findings/summary.h"

namespace quotalab {

std::optional<Study> studyRun(const Scenario& scenario, const Result& result, const StudyOptions& options) {
    auto findings = diagnose(scenario, result, options.progress);
    if (!findings) {
        return {};
    }
    Study study{.findings = std::move(*findings), .summary = summaryOf(*result.ledger)};
    if (options.afterFindings) {
        study.fixes.assign(study.findings.size(), untriedFixes());
        options.afterFindings(study);
    }
    auto fixes = findFixes(scenario, result, study.findings, options.effort, options.progress);
    if (!fixes) {
        return {};
    }
    study.fixes = std::move(*fixes);
    return study;
}

} // namespace quotalab
