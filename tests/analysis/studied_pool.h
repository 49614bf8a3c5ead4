#pragma once

#include "core/fixes/fixes.h"

#include <QString>

namespace quotalab::test {

/// The scenario of a recording of the real negotiator.
Scenario recording(const QString& name);

/// Throws if the scenario has errors.
Result run(const Scenario& scenario);

const GroupResult& groupOf(const Result& result, std::string_view name);
double meanUsage(const Result& result, std::string_view group);

/// A scenario with its run and its findings.
struct StudiedPool {
    explicit StudiedPool(Scenario studied);

    /// Null if there is none of this code for the group. An empty name stands for any group.
    const Finding* find(std::string_view code, std::string_view group = {}) const;
    TriedFixes fixesFor(const Finding& finding) const;
    /// "code:group" for each finding, sorted, with spaces between.
    QString summary() const;

    Scenario scenario;
    Result result;
    std::vector<Finding> findings;
};

} // namespace quotalab::test
