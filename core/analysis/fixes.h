#pragma once

#include "core/analysis/comparison.h"
#include "core/analysis/findings.h"
#include "core/config/edit.h"
#include "core/config/knobs.h"

namespace quotalab {

/// A change in HTCondor's own knobs that was simulated and helps.
struct Fix {
    std::string title;
    std::string message;            ///< The title, the figures, who pays and which machines need it, in sentences.
    std::vector<KnobValue> knobs;   ///< For withFix(). An empty value unsets the knob.
    std::vector<std::string> lines; ///< The same change, to append to the config.

    std::string measure; ///< What `figure` is, such as "mean usage of b in cycles 0 to 2".
    BeforeAndAfter figure;
    std::vector<GroupChange> payers; ///< The greatest loss first.
    BeforeAndAfter idle;
    std::vector<config::Machine> machines;
};

struct Remedies {
    std::vector<Fix> fixes; ///< The best first.
    bool tried = true;      ///< False if a bounded search had no time for this finding.
    std::string note{};     ///< What to say where there is no fix.
};

enum class FixEffort {
    Bounded,  ///< A few seconds' work on any pool: the worst finding of each kind first.
    Complete, ///< Every finding, however long it takes.
};

/// Simulates candidate changes on all cores. The findings are some or all that diagnose() gave for this run. The answer
/// has an entry for each finding, or no value if it is cancelled.
std::optional<std::vector<Remedies>> findFixes(const Scenario& scenario, const Result& result,
                                               const std::vector<Finding>& findings, FixEffort effort,
                                               const Progress& progress = {});

/// Makes the change in place, in the lines that set those knobs.
Config withFix(Config config, const std::vector<KnobValue>& knobs);

/// "the central manager", "the execute machines" or "the submit machines".
std::string_view nameOf(config::Machine machine);

} // namespace quotalab
