#include "core/report/promise_section.h"

#include "core/html/html.h"
#include "core/promises/promise_words.h"
#include "core/scenario/situations.h"

#include <algorithm>

namespace quotalab::html {
namespace {

std::string statusClass(PromiseStatus status) {
    return status == PromiseStatus::Kept     ? R"(class="kept")"
           : status == PromiseStatus::Broken ? R"(class="broken")"
                                             : R"(class="untested")";
}

/// The mark tells the cells apart without their colours.
std::string cellMarkup(const Promise& promise, const PromiseCell& cell) {
    const PromiseStatus status = cell.worst.status;
    const std::string mark = status == PromiseStatus::Kept ? "✓ " : status == PromiseStatus::Broken ? "✗ " : "–";
    return text("td", mark + marginText(promise, cell.worst),
                statusClass(status) + " title=\"" + escaped(describe(promise, cell)) + '"');
}

std::string verdictTable(const Matrix& matrix, const PoolSizes& sizes) {
    std::string rows =
        element("tr", text("th", "promise") + text("th", "verdict") + text("th", "kept in a busy pool of"));
    for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
        const PromiseStatus status = matrix.statusOf(promise);
        rows +=
            element("tr", text("td", std::to_string(promise + 1) + ". " + sentenceOf(matrix.promises[promise])) +
                              text("td", nameOf(status), statusClass(status)) + text("td", sizesText(sizes, promise))) +
            "\n";
    }
    return element("table", rows) + text("p", sizesNote(sizes), R"(class="note")");
}

std::string marginTable(const Matrix& matrix) {
    std::string headings = text("th", "situation");
    for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
        const Promise& each = matrix.promises[promise];
        headings += text("th", std::to_string(promise + 1) + ". " + (each.isOfGroup() ? each.group : "pool"));
    }
    std::string rows = element("tr", headings);
    for (std::size_t situation = 0; situation < matrix.situations.size(); ++situation) {
        const Situation& each = matrix.situations[situation];
        std::string cells = text("td", each.name, "title=\"" + escaped(describe(each)) + '"');
        for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
            cells += cellMarkup(matrix.promises[promise], matrix.cells[promise][situation]);
        }
        rows += element("tr", cells) + "\n";
    }
    return element("div", element("table", rows, R"(class="figures matrix")"), R"(class="wide")") +
           text("p", matrixNote(matrix) + " A dash is a promise that the situation does not test.", R"(class="note")");
}

std::string brokenList(const Matrix& matrix) {
    std::string items;
    for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
        if (matrix.statusOf(promise) != PromiseStatus::Broken) {
            continue;
        }
        const std::size_t situation = matrix.worstSituationOf(promise).value();
        const Situation& worst = matrix.situations[situation];
        items += element("li", text("b", sentenceOf(matrix.promises[promise])) +
                                   escaped(": broken, worst in " + worst.name + ". " + describe(worst) + " " +
                                           describe(matrix.promises[promise], matrix.cells[promise][situation])));
    }
    return items.empty() ? "" : element("ul", items);
}

} // namespace

std::optional<std::string> promiseSection(const Scenario& scenario, const Progress& progress, const Matrix* knownMatrix,
                                          const PoolSizes* knownSizes) {
    if (scenario.promises.empty()) {
        return "";
    }
    const auto [matrix, problems] = knownMatrix ? Outcome<Matrix>{*knownMatrix, {}} : verify(scenario, progress);
    if (const auto error = std::ranges::find(problems, Severity::Error, &Problem::severity); error != problems.end()) {
        return text("h2", "Promises") + text("p",
                                             "They could not be verified. " + error->where.key + ": " + error->message,
                                             R"(class="notice")");
    }
    const std::optional<PoolSizes> sizes = knownMatrix && knownSizes ? *knownSizes
                                           : matrix                  ? poolSizesOf(scenario, *matrix, progress)
                                                                     : std::nullopt;
    if (!sizes) {
        return {};
    }
    return text("h2", summaryOf(*matrix)) + verdictTable(*matrix, *sizes) + marginTable(*matrix) + brokenList(*matrix);
}

} // namespace quotalab::html
