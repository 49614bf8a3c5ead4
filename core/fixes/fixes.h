#pragma once

#include "core/analysis/comparison.h"
#include "core/findings/findings.h"
#include "core/fixes/config_fix.h"

namespace quotalab {

/// A fix is a change in HTCondor's own knobs that was simulated and helps.
struct Fix {
    std::string title;
    std::string effect; ///< The figures, who pays and which machines need it, in sentences.
    ConfigFix change;
    std::vector<std::string> lines; ///< The same change, to append to the config or to its changes.
    /// It lifts a cap or kills jobs, as its title says. Such fixes come after the others.
    bool isDrastic = false;

    std::string measure; ///< What `figure` is, such as "mean usage of b in cycles 0 to 2".
    BeforeAndAfter figure;
    std::vector<GroupChange> payers; ///< The greatest loss first.
    BeforeAndAfter idle;
    std::vector<config::Machine> machines;

    std::string message() const { return title + ". " + effect; }
};

/// This is what came of trying fixes for one finding.
struct TriedFixes {
    std::vector<Fix> fixes; ///< The best first.
    bool tried = true;      ///< False if the search was cut short before it found a fix.
    std::string note{};     ///< What to say where there is no fix.
};

enum class FixEffort {
    Bounded,  ///< A few times the run's own work, and a second more. The greatest harm goes first.
    Complete, ///< Every finding, however long it takes.
};

/// Simulates candidate changes on all cores. The findings are some or all that diagnose() gave for this run. The answer
/// has an entry for each finding, or no value if it is cancelled. A bounded search needs Result::profile to know the
/// work of evaluating expressions.
std::optional<std::vector<TriedFixes>> findFixes(const Scenario& scenario, const Result& result,
                                                 const std::vector<Finding>& findings, FixEffort effort,
                                                 const Progress& progress = {});

/// The entry of a finding that the search did not get through.
TriedFixes untriedFixes();

/// "the central manager", "the execute machines" or "the submit machines".
std::string_view nameOf(config::Machine machine);

} // namespace quotalab
