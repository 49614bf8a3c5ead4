#include "app/cli/findings.h"

#include "app/cli/output.h"
#include "app/cli/progress_bar.h"
#include "core/base/text.h"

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

std::set<FindingKind> failingKindsOf(const Call& call) {
    std::set<FindingKind> kinds;
    if (!call.has("fail-on")) {
        return kinds;
    }
    if (call.has("no-findings") || call.integer("mean-over", 1, INT64_MAX).value_or(1) > 1) {
        throw WrongCall("--fail-on needs the findings, which --no-findings and --mean-over leave out.");
    }
    std::vector<std::string_view> codes;
    for (int kind = 0; kind <= static_cast<int>(FindingKind::Unexplained); ++kind) {
        codes.push_back(codeOf(static_cast<FindingKind>(kind)));
    }
    std::vector<std::string> words = call.words("fail-on");
    words.resize(std::max<std::size_t>(words.size(), 1));
    for (const std::string& word : words) {
        const bool isAny = equalIgnoringCase(word, "any");
        if (!isAny && std::ranges::count(codes, lowerCase(word)) == 0) {
            const auto near = nearestSpelling(word, codes, 4);
            throw WrongCall("--fail-on takes \"any\" or a finding's code, not \"" + word + "\"." +
                            (near ? " Did you mean \"" + std::string(*near) + "\"?" : ""));
        }
        for (std::size_t kind = 0; kind < codes.size(); ++kind) {
            if (isAny || equalIgnoringCase(word, codes[kind])) {
                kinds.insert(static_cast<FindingKind>(kind));
            }
        }
    }
    return kinds;
}

ExitStatus failOn(const std::set<FindingKind>& kinds, const Study& study) {
    ExitStatus status = ExitStatus::Success;
    for (const Finding& finding : study.findings) {
        if (kinds.contains(finding.kind)) {
            printMessage("Failing on " + std::string(codeOf(finding.kind)) + ": " + finding.message);
            status = ExitStatus::Unmet;
        }
    }
    return status;
}

} // namespace quotalab::cli
