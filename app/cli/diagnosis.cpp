#include "app/cli/diagnosis.h"

#include "app/cli/output.h"
#include "app/cli/progress_bar.h"

namespace quotalab::cli {

std::optional<Diagnosis> diagnoseRun(const Scenario& scenario, const Result& result, const Call& call) {
    auto findings = withProgress("Looking for problems",
                                 [&](const Progress& progress) { return diagnose(scenario, result, progress); });
    if (!findings) {
        return {};
    }
    const FixEffort effort = call.has("all-fixes") ? FixEffort::Complete : FixEffort::Bounded;
    auto remedies = withProgress("Trying fixes", [&](const Progress& progress) {
        return findFixes(scenario, result, *findings, effort, progress);
    });
    if (!remedies) {
        return {};
    }
    return Diagnosis{std::move(*findings), std::move(*remedies)};
}

void printDiagnosis(const Diagnosis& diagnosis) {
    print(diagnosis.findings.empty() ? "No findings.\n" : "Findings:\n");
    for (std::size_t index = 0; index < diagnosis.findings.size(); ++index) {
        const Finding& finding = diagnosis.findings[index];
        const Remedies& remedies = diagnosis.remedies[index];
        print("\n" + std::string(codeOf(finding.kind)) + ": " + finding.message + "\n");
        if (remedies.fixes.empty()) {
            print("  " + remedies.note + (remedies.tried ? "\n" : " Use --all-fixes.\n"));
        }
        for (const Fix& fix : remedies.fixes) {
            print("  Fix: " + fix.message + "\n");
            for (const std::string& line : fix.lines) {
                print("      " + line + "\n");
            }
        }
    }
}

} // namespace quotalab::cli
