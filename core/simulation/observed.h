#pragma once

#include "core/config/settings.h"
#include "core/scenario/scenario.h"

#include <array>

namespace quotalab {

/// A figure as the real negotiator reported it, and as the first cycle has it.
struct FigurePair {
    std::optional<double> real;
    std::optional<double> simulated; ///< None if the config has no such group.

    /// By more than the digits that HTCondor prints.
    bool differs() const;
    /// "real / simulated", marked if they differ.
    std::string text() const;
};

/// HTCondor's names for them, in the order of ObservedRow::figures.
inline constexpr std::array observedFigureNames{"EffectiveQuota", "SubtreeQuota", "Requested", "Usage"};

struct ObservedRow {
    std::string group;
    std::array<FigurePair, observedFigureNames.size()> figures;
};

/// Runs the first cycle, and gives a row for each of the scenario's observed groups. Usage is that which the cycle
/// starts from. The scenario must have passed checkScenario(), and the settings must be without errors.
std::vector<ObservedRow> compareWithObserved(const Scenario& scenario, const Settings& settings);

/// One sentence on how many figures agree.
std::string verdictOn(const std::vector<ObservedRow>& rows);

} // namespace quotalab
