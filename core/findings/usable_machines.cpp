#include "core/findings/usable_machines.h"

#include "core/scenario/pool_edits.h"

#include <algorithm>

namespace quotalab::detect {

UsableMachines::UsableMachines(const ConfigPeriod& period, const std::vector<std::size_t>& batches, std::size_t cycle)
    : m_period(period) {
    std::map<MachineClassId, double> fills;
    for (const std::size_t batch : batches) {
        const MachineFit& fit = period.fits.of(batch);
        m_coresNeeded = std::min(m_coresNeeded, fit.fitsStaticSlots || fit.cpus < 2 ? 0 : fit.cpus);
        for (const MachineFit::Part& part : fit.parts) {
            m_fractions[part.machineClass] = std::max(m_fractions[part.machineClass], part.fraction);
            fills[part.machineClass] = std::max(fills[part.machineClass], part.fill);
        }
    }
    double machines = 0;
    for (const auto& [machineClass, fraction] : m_fractions) {
        const MachineClass& ofClass = period.scenario.machines[machineClass.index()];
        const double count =
            fraction * static_cast<double>(machineCountAt(period.scenario, ofClass, period.result.time[cycle]));
        machines += count;
        m_size += count * period.fits.sizeOfMachine(machineClass);
        m_usableSize += count * period.fits.sizeOfMachine(machineClass) * fills[machineClass];
    }
    if (period.result.idle[cycle] < (m_size - m_usableSize) / 2) {
        m_usableSize = m_size;
    }
    const double elsewhere = std::max(0.0, period.result.poolSize[cycle] - m_size);
    m_crowded = period.result.idle[cycle] - elsewhere < machines * static_cast<double>(m_coresNeeded);
}

std::vector<MachineClassId> UsableMachines::classes() const {
    const auto keys = std::views::keys(m_fractions);
    return {keys.begin(), keys.end()};
}

bool UsableMachines::isSharedWith(GroupId group, std::int64_t fewerCoresThan) const {
    return std::ranges::any_of(m_period.batchesOf(group), [&](std::size_t batch) {
        const MachineFit& fit = m_period.fits.of(batch);
        return m_period.result.batches[batch].started > 0 && (fewerCoresThan == 0 || fit.cpus < fewerCoresThan) &&
               std::ranges::any_of(
                   fit.parts, [&](const MachineFit::Part& part) { return m_fractions.contains(part.machineClass); });
    });
}

} // namespace quotalab::detect
