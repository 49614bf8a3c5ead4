#include "core/report/report.h"

#include "core/analysis/gains.h"
#include "core/base/diff.h"
#include "core/base/text.h"
#include "core/charts/plots/fairness_charts.h"
#include "core/charts/plots/run_charts.h"
#include "core/charts/plots/study_charts.h"
#include "core/charts/plots/sweep_chart.h"
#include "core/config/export.h"
#include "core/html/html.h"
#include "core/html/svg_chart.h"
#include "core/prose/clock.h"
#include "core/report/backtest_section.h"
#include "core/report/promise_section.h"
#include "core/report/run_summary.h"
#include "core/report/style_sheet.h"
#include "core/report/tables.h"
#include "core/scenario/experiments.h"
#include "core/scenario/plain.h"

#include <QLocale>

#include <algorithm>
#include <cassert>

namespace quotalab {
namespace {

using html::element;
using html::text;

std::string notices(const std::vector<std::string>& sentences) {
    std::string markup;
    for (const std::string& sentence : sentences) {
        markup += text("p", sentence, R"(class="notice")");
    }
    return markup;
}

std::string fixesHtml(const TriedFixes& tried) {
    std::string items;
    for (const Fix& fix : tried.fixes) {
        std::string lines;
        for (const std::string& line : fix.lines) {
            lines += line + "\n";
        }
        items += element("li", html::escaped(fix.message()) + text("pre", lines));
    }
    return items.empty() ? text("p", tried.note) : text("p", "Fixes, the best first:") + element("ol", items);
}

std::string findingsSection(const Study& study, const Sweep& swept, const PlotSubject& plots) {
    std::string markup =
        text("h2", "Findings") + text("p", study.summary) + (study.findings.empty() ? text("p", "None.") : "");
    for (std::size_t index = 0; index < study.findings.size(); ++index) {
        const Finding& finding = study.findings[index];
        markup += element("div",
                          element("h3", html::escaped(headingOf(finding)) + " " + text("code", codeOf(finding.kind))) +
                              text("p", finding.message) + html::figureOf(evidenceChart(finding, swept, plots)),
                          R"(class="lead")") +
                  fixesHtml(study.fixes[index]) + "\n";
    }
    return markup;
}

std::string comparisonSection(const Comparison& comparison, const PlotSubject& before, const PlotSubject& after) {
    const prose::Unit unit(after.settings);
    return text("h2", "Who gains and who pays") + notices(comparison.caveats) + html::gainsTable(comparison, unit) +
           element("details", text("summary", "Shares, waits and evictions") +
                                  html::figuresTable(figureTable(comparison, unit), comparison.figuresNote)) +
           html::figureOf(beforeAndAfterChart(before, after));
}

Export exportOf(const Config& config) {
    return exportConfig(config).value.value_or(Export{.text = config.text, .fileName = ""});
}

/// A config that was not imported is exported in a layout of its own, which one change can alter throughout.
std::string diffBetween(const Config& before, const Config& after, const Export& exported) {
    const Export earlier = exportOf(before);
    return earlier.kind == ExportKind::NewFile && exported.kind == ExportKind::NewFile
               ? unifiedDiff(before.text, after.text)
               : unifiedDiff(earlier.text, exported.text);
}

/// Empty if the config was neither imported nor set against a baseline.
std::string diffSection(const ReportSubject& subject, const Export& exported) {
    if (subject.baseline == nullptr && exported.kind == ExportKind::NewFile) {
        return "";
    }
    const std::string diff = subject.baseline == nullptr
                                 ? exported.diff
                                 : diffBetween(subject.baseline->config, subject.scenario.config, exported);
    std::string lines;
    for (const std::string_view line : splitAtAny(diff, "\r\n")) {
        lines += text(line.starts_with('+') ? "ins" : line.starts_with('-') ? "del" : "span", line) + "\n";
    }
    const std::string origin = subject.baseline != nullptr ? "the baseline" : "what was imported";
    return text("h2", "What changes") +
           (lines.empty()
                ? text("p", "The config does not differ from " + origin + ".")
                : text("p", "The config differs from " + origin + " in these lines:") + element("pre", lines));
}

std::string configSection(const Export& exported) {
    std::string markup = text("h2", "The whole config") + text("pre", exported.text);
    for (const std::string& note : exported.notes) {
        markup += text("p", note);
    }
    return markup;
}

std::string dateText(const ReportSubject& subject) {
    return QLocale::c().toString(subject.date, "d MMMM yyyy").toStdString();
}

std::string assumptionsSection(const ReportSubject& subject, const PlotSubject& plots, const Ensemble& ensemble) {
    const Result& result = subject.result;
    const Chart run = plots.overCycles();
    std::string facts;
    const auto add = [&](const std::string& name, const std::string& value) {
        facts += value.empty() ? "" : text("dt", name) + text("dd", value);
    };
    add("Date", dateText(subject));
    add("HTCondor", subject.scenario.config.version.text() + ", as Quotalab simulates it.");
    add("Pool", prose::Unit(plots.settings)(result.poolSize.front()) + ", shared by " +
                    counted(std::ssize(plots.settings.negotiator.groups), "group", "groups"));
    add("Run", prose::duration(run.times.back()) + " from " + prose::clock(0, run.clockStart) + ", in " +
                   prose::figure(static_cast<double>(run.cycles)) +
                   (run.cycles == 1 ? " negotiation cycle" : " negotiation cycles"));
    add("Warm-up", result.warmUp > 0 ? prose::duration(result.warmUp) + ", which the figures leave out" : "");
    add("Seeds", seedsNote(ensemble));
    return text("h2", "Assumptions") + element("dl", facts) +
           notices(subject.baseline != nullptr ? assumptionsOf(*subject.baseline, subject.scenario)
                                               : assumptionsOf(subject.scenario));
}

/// Without promises, the findings are the verdict.
std::string verdictSection(const ReportSubject& subject, const std::string& promises, const PlotSubject& plots) {
    const auto count = std::ssize(subject.study.findings);
    const std::string findings =
        count == 0 ? "nothing goes wrong" : counted(count, "thing goes wrong", "things go wrong");
    const std::string notice = experimentNotice(subject.result.rules);
    return promises +
           text("h2", (promises.empty() ? "In this simulation, " : "With the jobs as they are, ") + findings) +
           (notice.empty() ? "" : notices({notice})) +
           html::runSummary(subject.result, subject.study, plots.unitHours());
}

std::string plotsSection(const Sweep& swept, const Ensemble& ensemble, const PlotSubject& plots) {
    return text("h2", "Plots") + html::figureOf(timelineChart(plots)) +
           (ensemble.seeds > 1 ? html::figureOf(seedsChart(ensemble, plots)) : "") +
           html::figureOf(fairnessChart(plots)) + html::figureOf(sweepChart(swept, plots)) +
           html::figureOf(waitingChart(plots));
}

/// An ensemble of one seed runs nothing, and so cannot fail.
Ensemble ensembleOf(const ReportSubject& subject, const Result* before) {
    const auto baseline = before != nullptr ? std::optional(FinishedRun{*subject.baseline, *before}) : std::nullopt;
    return subject.ensemble != nullptr ? *subject.ensemble
                                       : *runEnsemble({subject.scenario, subject.result}, baseline, 1).value;
}

} // namespace

std::optional<std::string> reportHtml(const ReportSubject& subject, const Progress& progress) {
    const Scenario& scenario = subject.scenario;
    const Result& result = subject.result;
    assert(!result.time.empty() && subject.study.fixes.size() == subject.study.findings.size());
    const auto isCancelled = [&progress] { return progress && !progress(1, 1); };
    const Settings settings = readSettings(scenario.config).settings;
    const auto [smallest, largest] = std::ranges::minmax(result.poolSize);
    const std::optional<Sweep> swept =
        sweep(scenario, settings, sweepAround(smallest / 2, std::max(10.0, 2 * largest), 300, result.groups.size()),
              progress)
            .value;
    const std::optional<std::string> promises =
        swept ? html::promiseSection(scenario, progress, subject.matrix, subject.sizes) : std::nullopt;
    if (!promises) {
        return {};
    }
    // A given ensemble has paired the groups by their names already.
    const std::optional<Result> renamed =
        subject.baselineResult != nullptr && subject.ensemble == nullptr
            ? withNewNames(*subject.baseline, *subject.baselineResult, scenario, result)
            : std::nullopt;
    const Result* before = renamed ? &*renamed : subject.baselineResult;
    const Ensemble ensemble = ensembleOf(subject, before);
    const GroupTree tree(settings.negotiator.groups);
    const GroupPalette colours(tree);
    const PlotSubject plots{scenario, result, settings, tree, colours};
    const std::string title = scenario.title.empty() ? "Group quotas" : scenario.title;
    const Export exported = exportOf(scenario.config);
    const std::optional<std::string> trust = html::backtestSection(scenario, colours, progress);
    if (!trust) {
        return {};
    }

    std::string body =
        text("header", "Quotalab report · " + dateText(subject) + " · HTCondor " + scenario.config.version.text()) +
        text("h1", title) + verdictSection(subject, *promises, plots) + diffSection(subject, exported);
    if (ensemble.comparison && before != nullptr) {
        const Settings earlier = readSettings(subject.baseline->config).settings;
        body += comparisonSection(*ensemble.comparison, {*subject.baseline, *before, earlier, tree, colours}, plots);
    }
    body += *trust + assumptionsSection(subject, plots, ensemble) + findingsSection(subject.study, *swept, plots);
    if (isCancelled()) {
        return {};
    }
    body += plotsSection(*swept, ensemble, plots);
    if (isCancelled()) {
        return {};
    }
    body += text("h2", "What each group gets") +
            html::figuresTable(figureTable(ensemble.groups, prose::Unit(settings)), figuresNote(result)) +
            text("h2", "Groups") + html::treeTable(result, settings) + configSection(exported);
    const std::string head = R"(<meta charset="utf-8"><meta name="viewport" content="width=device-width">)" +
                             text("title", title) + element("style", html::styleSheet);
    return "<!DOCTYPE html>\n" + element("html", element("head", head) + "\n" + element("body", body), R"(lang="en")") +
           "\n";
}

} // namespace quotalab
