#pragma once

#include "core/match/slot.h"
#include "core/scenario/scenario.h"

namespace quotalab {

class Meter;
struct MatchPlan;

/// The machines that would take a job if they were empty.
struct MachineFit {
    struct Part {
        MachineClassId machineClass;
        double fraction = 0; ///< Of the class's machines.
        double fill = 1;     ///< The part of a machine's cores that such jobs hold when any resource of it runs out.
    };

    std::vector<Part> parts{}; ///< In the order of the classes. Empty if the job matches nothing.
    std::int64_t cpus = 0;     ///< What it takes of a partitionable machine. 0 if it fits none of those.
};

/// Sets every batch against an empty pool in which each class is at its largest. A batch that fits nothing at the start
/// is tried again at every hour of the first week that the run lasts, for policies that read the clock.
class MachineFits {
public:
    /// The scenario must have passed checkScenario().
    MachineFits(const Scenario& scenario, const Settings& settings);
    MachineFits(const Scenario& scenario, const MatchPlan& plan, Meter& meter);

    const MachineFit& of(std::size_t batch) const { return m_fits[m_places[batch]]; }
    /// Batches that no slot can tell apart, and that ask for the same, have the same number.
    std::size_t kindOf(std::size_t batch) const { return m_places[batch]; }
    /// Returns what one of its machines adds to the pool's size.
    double sizeOfMachine(MachineClassId machineClass) const { return m_machineSizes[machineClass]; }

private:
    std::vector<std::size_t> m_places; ///< Batches that are alike share a place in `m_fits`.
    std::vector<MachineFit> m_fits;
    Table<MachineClassId, double> m_machineSizes;
};

/// Returns the size that the root group would receive in the first cycle if no slot were claimed.
double startingPoolSize(const Scenario& scenario, const MatchPlan& plan);

} // namespace quotalab
