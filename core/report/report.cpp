#include "core/report/report.h"

#include "core/analysis/figure_tables.h"
#include "core/analysis/series.h"
#include "core/base/diff.h"
#include "core/base/text.h"
#include "core/config/export.h"
#include "core/html/html.h"
#include "core/quota/quotas.h"
#include "core/report/plots.h"
#include "core/report/promise_section.h"
#include "core/scenario/experiments.h"
#include "core/scenario/plain.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace quotalab {
namespace {

using html::element;
using html::text;
using prose::figure;

constexpr std::string_view styleSheet = R"(
body{font:15px/1.45 system-ui,sans-serif;color:#1c1c1c;background:#fff;max-width:920px;margin:2em auto;padding:0 1em}
h2{border-bottom:1px solid #ccc;margin-top:1.8em}h3{margin:1.4em 0 .2em}h3 code{color:#666;font-weight:400}
table{border-collapse:collapse;width:100%}th,td{padding:3px 8px;text-align:right;border-bottom:1px solid #eee}
th:first-child,td:first-child{text-align:left}td{font-variant-numeric:tabular-nums}
pre{background:#f5f5f5;padding:8px;margin:.3em 0;white-space:pre-wrap;overflow-wrap:anywhere}
ins{background:#d9f2d9;text-decoration:none}del{background:#fadcd9;text-decoration:none}
.kept{color:#0b6b3a}.broken{color:#a51d12;background:#fadcd9;font-weight:600}.untested,.note{color:#666}.note{font-size:13px}
.notice{background:#fff3cd;border-left:4px solid #e69f00;padding:8px}
figure{margin:1.2em 0;break-inside:avoid}figcaption{font-weight:600}svg{width:100%;font-size:12px}svg text{fill:#444}
polyline{fill:none;stroke-width:2}.grid{stroke:#e8e8e8}.zero{stroke:#888}.mark{stroke:#444;stroke-dasharray:2 3}
.range{opacity:.25}.figures{font-size:13px}.figures td{white-space:nowrap}.wide{overflow-x:auto}
.shade{fill:#d55e00;opacity:.1}.legend{font-size:13px;margin-left:76px}
.legend span{display:inline-block;margin-right:14px}.legend i{display:inline-block;width:20px;margin-right:5px;vertical-align:middle}
)";

std::string tableRow(std::string_view cellTag, const std::vector<std::string>& cells, int depth = 0) {
    std::string markup;
    for (const std::string& cell : cells) {
        const bool indented = markup.empty() && depth > 0;
        markup +=
            text(cellTag, cell, indented ? "style=\"padding-left:" + std::to_string(8 + 18 * depth) + "px\"" : "");
    }
    return element("tr", markup) + "\n";
}

std::string figuresHtml(const FigureRows& table, const std::string& note) {
    std::string rows;
    for (const std::vector<std::string>& row : table) {
        rows += tableRow(rows.empty() ? "th" : "td", row);
    }
    return element("div", element("table", rows, R"(class="figures")"), R"(class="wide")") + text("p", note);
}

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

std::string findingsSection(const ReportSubject& subject, const html::Plots& plots) {
    std::string markup = text("h2", "Findings") + text("p", subject.study.summary) +
                         (subject.study.findings.empty() ? text("p", "None.") : "");
    for (std::size_t index = 0; index < subject.study.findings.size(); ++index) {
        const Finding& finding = subject.study.findings[index];
        markup += element("h3", html::escaped(headingOf(finding)) + " " + text("code", codeOf(finding.kind))) +
                  text("p", finding.message) + html::figureOf(plots.evidenceOf(finding)) +
                  fixesHtml(subject.study.fixes[index]) + "\n";
    }
    return markup;
}

class TreeTable {
public:
    TreeTable(const Result& result, const Settings& settings)
        : m_tree(settings.negotiator.groups),
          m_quotas(assignQuotas(m_tree, result.poolSize.front(), settings.negotiator.allowOversubscription)),
          m_subtreeMeans(result.groups.size()) {
        for (std::size_t row = result.groups.size(); row-- > 0;) {
            for (std::size_t column = 0; column < figures.size(); ++column) {
                double& mean = m_subtreeMeans[row][column];
                mean += meanOver(result.groups[row].*figures.at(column), {0, result.time.size() - 1});
                // The root's row is for ungrouped users alone.
                if (const std::size_t parent = result.groups[row].parent; parent != 0) {
                    m_subtreeMeans[parent][column] += mean;
                }
            }
        }
    }

    std::string markup() const {
        std::string rows =
            tableRow("th", {"group", "setting", "quota", "surplus", "autoregroup", "fair share", "usage", "idle jobs"});
        for (const GroupId top : m_tree[GroupTree::root].children) {
            rows += rowsOf(top, 0);
        }
        const std::string ungrouped = prose::name(rootGroupName);
        rows += tableRow("td", withMeans({ungrouped, "", figure(m_quotas[GroupTree::root].own), "", ""}, 0));
        return element("table", rows) +
               text("p", "Quotas are those of the first cycle. The last three columns are means over the run, with "
                         "subgroups included.");
    }

private:
    static constexpr std::array figures{&GroupResult::fairShare, &GroupResult::usage, &GroupResult::idleJobs};

    std::vector<std::string> withMeans(std::vector<std::string> cells, std::size_t row) const {
        std::ranges::transform(m_subtreeMeans[row], std::back_inserter(cells), figure);
        return cells;
    }

    std::string rowsOf(GroupId group, int depth) const {
        const GroupSettings& own = m_tree[group].settings;
        const std::string setting = own.quotaKind == QuotaKind::Static ? figure(own.quota) : prose::percent(own.quota);
        std::string rows = tableRow("td",
                                    withMeans({own.name, setting, figure(m_quotas[group].subtree),
                                               own.acceptSurplus ? "yes" : "no", own.autoregroup ? "yes" : "no"},
                                              group.index()),
                                    depth);
        for (const GroupId child : m_tree[group].children) {
            rows += rowsOf(child, depth + 1);
        }
        return rows;
    }

    GroupTree m_tree;
    Table<GroupId, GroupQuota> m_quotas;
    std::vector<std::array<double, figures.size()>> m_subtreeMeans; ///< By the rows of the result.
};

std::string comparisonSection(const Comparison& comparison, const prose::Unit& unit) {
    std::vector<std::string> headings{"mean usage", "baseline", "with the change", "difference"};
    std::ranges::copy(scatterHeadings(comparison), std::back_inserter(headings));
    std::string rows = tableRow("th", headings);
    const auto addRow = [&](const std::string& name, const BeforeAndAfter& usage) {
        std::vector cells{name, figure(usage.before), figure(usage.after), prose::signedFigure(usage.change())};
        std::ranges::copy(scatterCells(FigureKind::Hours, usage), std::back_inserter(cells));
        rows += tableRow("td", cells);
    };
    for (const GroupChange& change : comparison.groups) {
        if (change.usage.before > 0 || change.usage.after > 0) {
            addRow(prose::name(change.group), change.usage);
        }
    }
    addRow("(idle)", comparison.idle);
    return text("h2", "Who gains and who loses") + notices(comparison.caveats) + element("table", rows) +
           element("details", text("summary", "Shares, waits and evictions") +
                                  figuresHtml(figureTable(comparison, unit), comparison.figuresNote));
}

Export exportOf(const Config& config) {
    return exportConfig(config).value.value_or(Export{.text = config.text, .fileName = ""});
}

/// Empty if the config was neither imported nor set against a baseline.
std::string diffSection(const ReportSubject& subject, const Export& exported) {
    if (subject.baseline == nullptr && exported.kind == ExportKind::NewFile) {
        return "";
    }
    const std::string diff = subject.baseline == nullptr
                                 ? exported.diff
                                 : unifiedDiff(exportOf(subject.baseline->config).text, exported.text);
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

std::string introduction(const ReportSubject& subject, const Settings& settings) {
    const Result& result = subject.result;
    const std::string notice = experimentNotice(result.rules);
    return text("p", "Quotalab simulated " +
                         counted(std::ssize(result.time), "negotiation cycle", "negotiation cycles") +
                         " of a pool of " + prose::Unit(settings)(result.poolSize.front()) + ", with " +
                         counted(std::ssize(settings.negotiator.groups), "group", "groups") + ". It has " +
                         counted(std::ssize(subject.study.findings), "finding.", "findings.")) +
           (notice.empty() ? "" : text("p", notice, R"(class="notice")"));
}

std::optional<FinishedRun> baselineOf(const ReportSubject& subject) {
    return subject.baselineResult != nullptr ? std::optional(FinishedRun{*subject.baseline, *subject.baselineResult})
                                             : std::nullopt;
}

/// An ensemble of one seed runs nothing, and so cannot fail.
Ensemble ensembleOf(const ReportSubject& subject) {
    return subject.ensemble != nullptr ? *subject.ensemble
                                       : *runEnsemble({subject.scenario, subject.result}, baselineOf(subject), 1).value;
}

std::string footing(const ReportSubject& subject, const Ensemble& ensemble) {
    const std::string seeds = seedsNote(ensemble);
    return notices(subject.baseline != nullptr ? assumptionsOf(*subject.baseline, subject.scenario)
                                               : assumptionsOf(subject.scenario)) +
           (seeds.empty() ? "" : text("p", seeds));
}

} // namespace

std::optional<std::string> reportHtml(const ReportSubject& subject, const Progress& progress) {
    const Result& result = subject.result;
    assert(!result.time.empty() && subject.study.fixes.size() == subject.study.findings.size());
    const auto isCancelled = [&progress] { return progress && !progress(1, 1); };
    const Settings settings = readSettings(subject.scenario.config).settings;
    const auto [smallest, largest] = std::ranges::minmax(result.poolSize);
    const std::optional<Sweep> swept =
        sweep(subject.scenario, settings,
              sweepAround(smallest / 2, std::max(10.0, 2 * largest), 300, result.groups.size()), progress)
            .value;
    const std::optional<std::string> promises = swept ? html::promiseSection(subject.scenario, progress) : std::nullopt;
    if (!promises) {
        return {};
    }
    const Ensemble ensemble = ensembleOf(subject);
    const prose::Unit unit(settings);
    const html::Plots plots(subject.scenario, result, *swept, unit);
    const std::string title = subject.scenario.title.empty() ? "Group quotas" : subject.scenario.title;

    const Export exported = exportOf(subject.scenario.config);
    std::string body = text("h1", title) + *promises + (promises->empty() ? "" : text("h2", "This run")) +
                       introduction(subject, settings) + footing(subject, ensemble) + diffSection(subject, exported);
    if (ensemble.comparison) {
        body += comparisonSection(*ensemble.comparison, unit);
    }
    body += text("h2", "What each group gets") + figuresHtml(figureTable(ensemble.groups, unit), figuresNote(result));
    body += findingsSection(subject, plots) + text("h2", "Plots");
    if (isCancelled()) {
        return {};
    }
    for (const html::SvgChart& chart :
         {plots.usage(), plots.usageOverSeeds(ensemble), plots.fairness(), plots.poolSize({}), plots.waiting()}) {
        body += chart.curves.empty() ? "" : html::figureOf(chart);
    }
    if (isCancelled()) {
        return {};
    }
    body += text("h2", "Groups") + TreeTable(result, settings).markup() + configSection(exported);
    const std::string head = R"(<meta charset="utf-8"><meta name="viewport" content="width=device-width">)" +
                             text("title", title) + element("style", styleSheet);
    return "<!DOCTYPE html>\n" + element("html", element("head", head) + "\n" + element("body", body), R"(lang="en")") +
           "\n";
}

} // namespace quotalab
