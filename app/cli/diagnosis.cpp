#include "app/cli/diagnosis.h"

#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "core/analysis/prose.h"

namespace quotalab::cli {
namespace {

constexpr std::size_t inFullOfAKind = 3;

std::string headingOf(FindingKind kind) {
    return std::string(titleOf(kind)) + " (" + std::string(codeOf(kind)) + ")\n";
}

void printFinding(const Finding& finding, const Remedies& remedies) {
    print("\n" + headingOf(finding.kind) + "  " + finding.message + "\n");
    if (remedies.fixes.empty()) {
        print("  " + remedies.note + (remedies.tried ? "\n" : " Use --all-fixes.\n"));
    }
    int number = 0;
    for (const Fix& fix : remedies.fixes) {
        print("  Fix " + std::to_string(++number) + ": " + fix.message + "\n");
        for (const std::string& line : fix.lines) {
            print("      " + line + "\n");
        }
    }
}

} // namespace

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

void printDiagnosis(const Diagnosis& diagnosis, const Call& call) {
    print(diagnosis.findings.empty() ? "No findings.\n" : "Findings, the greatest harm first:\n");
    std::map<FindingKind, std::size_t> seen;
    std::map<FindingKind, std::vector<std::string>> folded;
    for (std::size_t index = 0; index < diagnosis.findings.size(); ++index) {
        const Finding& finding = diagnosis.findings[index];
        if (seen[finding.kind]++ < inFullOfAKind || call.has("all-fixes")) {
            printFinding(finding, diagnosis.remedies[index]);
        } else {
            folded[finding.kind].push_back(finding.group);
        }
    }
    for (const auto& [kind, groups] : folded) {
        print("\n" + headingOf(kind) + "  The same goes for " + prose::groups(groups) + ". --all-fixes prints each.\n");
    }
}

} // namespace quotalab::cli
