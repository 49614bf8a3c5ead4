#pragma once

#include "core/findings/config_period.h"

#include <limits>
#include <map>

namespace quotalab::detect {

/// These are the machines that some batches can run on, as the pool is in one cycle.
class UsableMachines {
public:
    /// The period must outlive it.
    UsableMachines(const ConfigPeriod& period, const std::vector<std::size_t>& batches, std::size_t cycle);

    /// In the unit of the pool's size, less the cores that stay idle because memory, GPUs or the like have run out.
    double usableSize() const { return m_usableSize; }
    /// The cores of the smallest of the jobs, if all need several of a partitionable machine. Else 0.
    std::int64_t coresNeeded() const { return m_coresNeeded; }
    /// Whether so little is idle that no machine need have room for that job.
    bool isCrowded() const { return m_crowded; }

    std::vector<MachineClassId> classes() const;

    /// Whether the group has run jobs that fit here, of fewer cores than this if it is not 0.
    bool isSharedWith(GroupId group, std::int64_t fewerCoresThan = 0) const;

private:
    const ConfigPeriod& m_period;
    std::map<MachineClassId, double> m_fractions;
    double m_size = 0;
    double m_usableSize = 0;
    std::int64_t m_coresNeeded = std::numeric_limits<std::int64_t>::max();
    bool m_crowded = false;
};

} // namespace quotalab::detect
