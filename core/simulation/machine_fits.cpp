#include "core/simulation/machine_fits.h"

#include "core/simulation/simulation.h"

#include <algorithm>
#include <limits>

namespace quotalab {
namespace {

void emptyAndEnlarge(Scenario& scenario) {
    scenario.claims.clear();
    for (const PoolEvent& event : std::exchange(scenario.events, {})) {
        MachineClass& machines = *std::ranges::find(scenario.machines, event.machines, &MachineClass::name);
        machines.count = std::max(machines.count, event.count);
    }
}

/// One machine for each class of slots, and the fraction of its machine class that it stands for.
using Samples = std::map<std::pair<MachineClassId, SlotClassId>, std::pair<SlotId, double>>;

Samples samplesOf(const Market& market) {
    Samples samples;
    for (const MachineClassId machineClass : market.catalogue.machines.ids()) {
        const std::vector<SlotId>& machines = market.slotTable.machinesOf(machineClass);
        for (const SlotId machine : machines) {
            auto& [slot, fraction] = samples[{machineClass, market.slotTable.classOf(machine)}];
            slot = machine;
            fraction += 1 / static_cast<double>(machines.size());
        }
    }
    return samples;
}

double fillOf(const Resources& machine, const Resources& portion) {
    std::int64_t jobs = std::numeric_limits<std::int64_t>::max();
    const auto limitBy = [&jobs](std::int64_t amount, std::int64_t taken) {
        jobs = taken > 0 ? std::min(jobs, amount / taken) : jobs;
    };
    limitBy(machine.memory, portion.memory);
    for (std::size_t other = 0; other < portion.others.size(); ++other) {
        limitBy(machine.others[other], portion.others[other]);
    }
    return std::min(1.0,
                    static_cast<double>(jobs) * static_cast<double>(portion.cpus) / static_cast<double>(machine.cpus));
}

MachineFit fitOf(const Market& market, const Samples& samples, BatchId batch) {
    MachineFit fit;
    for (const auto& [classes, sample] : samples) {
        const auto& [machineClass, slotClass] = classes;
        const auto& [slot, fraction] = sample;
        if (!market.slotTable.factsOf(slot).visible || !market.matcher.verdict(batch, slotClass).matches) {
            continue;
        }
        if (fit.parts.empty() || fit.parts.back().machineClass != machineClass) {
            fit.parts.push_back({machineClass});
        }
        fit.parts.back().fraction += fraction;
        if (market.catalogue.machines[machineClass].kind == SlotKind::Static) {
            fit.fitsStaticSlots = true;
        } else {
            const Resources portion = market.matcher.portion(batch, slot);
            fit.cpus = fit.cpus == 0 ? portion.cpus : fit.cpus;
            fit.parts.back().fill = fillOf(market.slotTable[slot].resources, portion);
        }
    }
    return fit;
}

} // namespace

MachineFits::MachineFits(Scenario scenario, const Settings& settings) : m_machineSizes(scenario.machines.size()) {
    emptyAndEnlarge(scenario);
    const Simulation simulation(scenario, settings);
    const Market& market = simulation.market();
    market.slotTable.refresh();
    const Samples samples = samplesOf(market);
    for (const auto& [classes, sample] : samples) {
        const Slot& slot = market.slotTable[sample.first];
        const bool byCores = !settings.negotiator.useSlotWeights && market.catalogue.isPartitionable(slot);
        m_machineSizes[classes.first] =
            byCores ? static_cast<double>(slot.resources.cpus) : market.slotTable.factsOf(sample.first).weight;
    }

    std::map<JobClassId, BatchId> unfitted;
    for (const BatchId batch : market.catalogue.jobs.ids()) {
        m_classes.push_back(market.classifier.classOf(batch));
        unfitted.try_emplace(m_classes.back(), batch);
    }
    m_fits = Table<JobClassId, MachineFit>(market.classifier.jobClassCount());
    constexpr std::int64_t hour = 3600;
    const std::int64_t end = std::min(hour * 24 * 7, scenario.cycles * settings.negotiator.interval);
    for (std::int64_t time = 0; time < end + hour && !unfitted.empty(); time += hour) {
        market.moment.advanceTo(static_cast<Seconds>(std::min(time, end)));
        market.slotTable.refresh();
        std::erase_if(unfitted, [&](const auto& entry) {
            m_fits[entry.first] = fitOf(market, samples, entry.second);
            return !m_fits[entry.first].parts.empty();
        });
    }
}

} // namespace quotalab
