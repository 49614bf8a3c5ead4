#pragma once

#include "core/scenario/scenario.h"

namespace quotalab {

struct ChangedLine {
    std::string text;
    bool isAdded = true; ///< Otherwise it is taken out.

    bool operator==(const ChangedLine&) const = default;
};

/// All that someone must do by hand to turn one scenario into another.
struct ScenarioChanges {
    std::vector<ChangedLine> lines{};  ///< These are the config's, without comments and blank lines.
    std::vector<std::string> others{}; ///< These say in a sentence each what changes besides.

    bool empty() const { return lines.empty() && others.empty(); }
    bool operator==(const ScenarioChanges&) const = default;
};

ScenarioChanges changesBetween(const Scenario& before, const Scenario& after);

} // namespace quotalab
