#pragma once

#include "core/findings/findings.h"
#include "core/prose/prose.h"
#include "core/quota/group_tree.h"
#include "core/scenario/config_changes.h"

namespace quotalab {

/// A run with its ledger, as findings are read from it.
struct RunView {
    const Scenario& scenario;
    const Result& result;
    const Ledger& ledger;
    const SettingsByCycle& settings;
    const Progress& progress;
    prose::Unit unit{settings.at(0)};

    const Settings& settingsIn(std::size_t cycle) const {
        return std::prev(settings.upper_bound(static_cast<std::int64_t>(cycle)))->second;
    }
    const std::string& nameOf(std::size_t row) const { return result.groups[row].name; }
    /// Returns an amount of the ledger with its unit, as in "1,200 core-hours".
    std::string hours(double amount) const {
        return prose::figure(amount) +
               (unit.kind() == prose::Unit::Kind::SlotWeight ? " weight" : " " + unit.singular()) + "-hours";
    }
};

/// These add the findings of the ledger's shortfalls and unused capacity, and of cliffs near the pool's size.
void readCauses(const RunView& run, std::vector<Finding>& findings);
void findCliffs(const RunView& run, std::vector<Finding>& findings);

/// Gives a finding of a cause its message, and adds what else can be said of that cause: who is behind it, and where
/// to look. `row` is that of the harmed group.
void describe(const RunView& run, std::size_t row, Finding& finding);

} // namespace quotalab
