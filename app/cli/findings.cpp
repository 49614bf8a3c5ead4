#include "app/cli/findings.h"

#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "core/prose/prose.h"

namespace quotalab::cli {
namespace {

constexpr std::size_t inFullOfAKind = 3;

std::string headingOf(FindingKind kind) {
    return std::string(titleOf(kind)) + " (" + std::string(codeOf(kind)) + ")\n";
}

void printFinding(const Finding& finding, const TriedFixes& tried) {
    print("\n" + headingOf(finding.kind) + "  " + finding.message + "\n");
    if (tried.fixes.empty()) {
        print("  " + tried.note + (tried.tried ? "\n" : " Use --all-fixes.\n"));
    }
    int number = 0;
    for (const Fix& fix : tried.fixes) {
        print("  Fix " + std::to_string(++number) + ": " + fix.message() + "\n");
        for (const std::string& line : fix.lines) {
            print("      " + line + "\n");
        }
    }
}

} // namespace

std::optional<Study> studyWithProgress(const Scenario& scenario, const Result& result, const Call& call) {
    ProgressBar bar("Looking for problems");
    return studyRun(scenario, result,
                    {.effort = call.has("all-fixes") ? FixEffort::Complete : FixEffort::Bounded,
                     .progress = bar.progress(),
                     .afterFindings = [&bar](const Study&) { bar.setLabel("Trying fixes"); }});
}

void printStudy(const Study& study, const Call& call) {
    print(study.findings.empty() ? "No findings.\n" : "Findings, the greatest harm first:\n");

    std::map<FindingKind, std::vector<std::string>> folded;
    for (std::size_t index = 0; index < study.findings.size(); ++index) {
        const Finding& finding = study.findings[index];
        if (finding.rank < inFullOfAKind || call.has("all-fixes")) {
            printFinding(finding, study.fixes[index]);
        } else {
            folded[finding.kind].push_back(finding.group);
        }
    }
    for (const auto& [kind, groups] : folded) {
        print("\n" + headingOf(kind) + "  The same goes for " + prose::groups(groups) + ". --all-fixes prints each.\n");
    }
}

} // namespace quotalab::cli
