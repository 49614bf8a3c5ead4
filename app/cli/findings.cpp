#include "app/cli/findings.h"

#include "app/cli/output.h"
#include "app/cli/progress_bar.h"

namespace quotalab::cli {
namespace {

std::string headingOf(FindingKind kind) {
    return std::string(titleOf(kind)) + " (" + std::string(codeOf(kind)) + ")\n";
}

void printFinding(const Finding& finding, const TriedFixes& tried, bool withAllFixes) {
    constexpr int mostFixes = 2;
    print("\n" + headingOf(finding.kind) + "  " + finding.message + "\n");
    if (tried.fixes.empty()) {
        print("  " + tried.note + (tried.tried ? "\n" : " Use --all-fixes.\n"));
    }
    int number = 0;
    for (const Fix& fix : tried.fixes) {
        if (number == mostFixes && !withAllFixes) {
            print("  --all-fixes prints " + std::to_string(std::ssize(tried.fixes) - number) + " more.\n");
            break;
        }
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
    print(study.summary.empty() ? "" : study.summary + "\n");
    print(study.findings.empty() ? "No findings.\n" : "Findings, the greatest harm first:\n");
    for (std::size_t index = 0; index < study.findings.size(); ++index) {
        printFinding(study.findings[index], study.fixes[index], call.has("all-fixes"));
    }
}

} // namespace quotalab::cli
