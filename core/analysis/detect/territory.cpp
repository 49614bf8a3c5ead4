#include "core/analysis/detect/territory.h"

#include "core/scenario/pool_edits.h"

#include <algorithm>

namespace quotalab::detect {

Territory::Territory(const Era& era, const std::vector<std::size_t>& batches, std::size_t cycle) : m_era(era) {
    std::map<MachineClassId, double> fills;
    for (const std::size_t batch : batches) {
        const MachineFit& fit = era.fits.of(batch);
        m_coresNeeded = std::min(m_coresNeeded, fit.fitsStaticSlots || fit.cpus < 2 ? 0 : fit.cpus);
        for (const MachineFit::Part& part : fit.parts) {
            m_fractions[part.machineClass] = std::max(m_fractions[part.machineClass], part.fraction);
            fills[part.machineClass] = std::max(fills[part.machineClass], part.fill);
        }
    }
    double machines = 0;
    for (const auto& [machineClass, fraction] : m_fractions) {
        const MachineClass& ofClass = era.scenario.machines[machineClass.index()];
        const double count =
            fraction * static_cast<double>(machineCountAt(era.scenario, ofClass, era.result.time[cycle]));
        machines += count;
        m_size += count * era.fits.sizeOfMachine(machineClass);
        m_usableSize += count * era.fits.sizeOfMachine(machineClass) * fills[machineClass];
    }
    if (era.result.idle[cycle] < (m_size - m_usableSize) / 2) {
        m_usableSize = m_size;
    }
    const double elsewhere = std::max(0.0, era.result.poolSize[cycle] - m_size);
    m_crowded = era.result.idle[cycle] - elsewhere < machines * static_cast<double>(m_coresNeeded);
}

bool Territory::isSharedWith(GroupId group, std::int64_t fewerCoresThan) const {
    return std::ranges::any_of(m_era.batchesOf(group), [&](std::size_t batch) {
        const MachineFit& fit = m_era.fits.of(batch);
        return m_era.result.batches[batch].started > 0 && (fewerCoresThan == 0 || fit.cpus < fewerCoresThan) &&
               std::ranges::any_of(
                   fit.parts, [&](const MachineFit::Part& part) { return m_fractions.contains(part.machineClass); });
    });
}

} // namespace quotalab::detect
