#include "core/report/run_summary.h"

#include "core/analysis/group_figures.h"
#include "core/base/text.h"
#include "core/charts/core_hours.h"
#include "core/html/html.h"

#include <algorithm>
#include <cmath>

namespace quotalab::html {
namespace {

std::string hoursText(double hours) {
    return prose::rounded(hours, hours < 10 ? 1 : 0);
}

std::string tile(const std::string& name, const std::string& figure, const std::string& detail) {
    return element("div", escaped(name) + text("strong", figure) + escaped(detail));
}

std::string slowestStartTile(const Result& result) {
    std::optional<std::pair<double, std::string>> slowest;
    for (const GroupFigures& group : figuresOf(result)) {
        const auto wait = group.own.find({FigureKind::MedianWait});
        if (wait != group.own.end() && (!slowest || wait->second > slowest->first)) {
            slowest = {wait->second, group.name};
        }
    }
    return slowest ? tile("Longest median wait", figureText(FigureKind::MedianWait, slowest->first),
                          prose::name(slowest->second))
                   : "";
}

std::string tilesOf(const Result& result, const std::string& unitHours) {
    const Ledger& ledger = *result.ledger;
    double wanted = 0;
    for (const auto& [cause, loss] : ledger.unused) {
        wanted += kindOf(cause) == CauseKind::NoJobs ? 0 : loss.hours;
    }
    return element("div",
                   tile("Pool in use", prose::percent(ledger.utilization()),
                        "of " + hoursText(ledger.capacityHours) + " " + unitHours) +
                       tile("Unused while jobs wait", hoursText(wanted), unitHours) +
                       tile("Lost to evictions", hoursText(ledger.lostWork.hours), unitHours) +
                       slowestStartTile(result),
                   R"(class="tiles")");
}

std::string hoursBar(const CoreHours& hours, const std::string& unitHours) {
    std::string bar;
    std::string key;
    for (const CoreHoursPart& part : hours.parts) {
        const double share = part.hours / hours.total;
        const std::string fill = "background:" + part.colour.hex();
        bar += element("span", "",
                       "style=\"flex:" + numberText(std::round(share * 1e4)) + ";" + fill + "\" title=\"" +
                           escaped(part.label + ": " + hoursText(part.hours) + " " + unitHours) + "\"");
        key += element("span",
                       element("i", "", "style=\"" + fill + "\"") +
                           escaped(part.label + " " +
                                   (share < 0.001 ? "under 0.1 %" : prose::percent(std::round(share * 1000) / 1000))));
    }
    return bar.empty() ? ""
                       : element("div",
                                 text("p", "Where the " + unitHours + " went", R"(class="note")") +
                                     element("div", bar, R"(class="bar")") + element("div", key, R"(class="key")"),
                                 R"(class="hours")");
}

std::string worstFindings(const Study& study, const std::string& unitHours) {
    constexpr std::size_t mostListed = 5;
    std::string items;
    for (std::size_t index = 0; index < std::min(study.findings.size(), mostListed); ++index) {
        const Finding& finding = study.findings[index];
        const std::vector<Fix>& fixes = study.fixes[index].fixes;
        items +=
            element("li", text("strong", headingOf(finding)) +
                              escaped((finding.hours > 0 ? ", " + hoursText(finding.hours) + " " + unitHours : "") +
                                      (fixes.empty() ? "." : ". " + fixes.front().title + ".")));
    }
    return items.empty() ? "" : element("ul", items);
}

} // namespace

std::string runSummary(const Result& result, const Study& study, const std::string& unitHours) {
    return worstFindings(study, unitHours) +
           (result.ledger ? tilesOf(result, unitHours) + hoursBar(coreHoursOf(result), unitHours) : "");
}

} // namespace quotalab::html
