#include "tests/analysis/studied_pool.h"

#include "core/analysis/series.h"
#include "core/scenario/scenario_file.h"
#include "core/simulation/simulate.h"
#include "tests/support/first_problem.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <stdexcept>

namespace quotalab::test {

Scenario recording(const QString& name) {
    return loadScenario(dataPath("negotiator/" + name.toStdString() + ".scenario.json")).value.value();
}

Result run(const Scenario& scenario) {
    Outcome<Result> result = simulate(scenario, {.withLedger = true});
    if (!result.value) {
        throw std::runtime_error(firstOf(result.problems));
    }
    return std::move(*result.value);
}

const GroupResult& groupOf(const Result& result, std::string_view name) {
    return result.groups[findGroup(result, name).value()];
}

double meanUsage(const Result& result, std::string_view group) {
    return meanOver(groupOf(result, group).usage, {0, result.time.size() - 1});
}

StudiedPool::StudiedPool(Scenario studied)
    : scenario(std::move(studied)), result(run(scenario)), findings(diagnose(scenario, result).value()) {}

const Finding* StudiedPool::find(std::string_view code, std::string_view group) const {
    const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
        return codeOf(finding.kind) == code && (group.empty() || finding.group == group);
    });
    return found == findings.end() ? nullptr : &*found;
}

TriedFixes StudiedPool::fixesFor(const Finding& finding) const {
    return findFixes(scenario, result, {finding}, FixEffort::Complete).value().front();
}

QString StudiedPool::summary() const {
    QStringList words;
    for (const Finding& finding : findings) {
        words += QString::fromStdString(std::string(codeOf(finding.kind)) + ":" + finding.group);
    }
    words.sort();
    return words.join(u' ');
}

} // namespace quotalab::test
