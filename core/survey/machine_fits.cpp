#include "core/survey/machine_fits.h"

#include "core/match/matcher.h"
#include "core/model/model.h"
#include "core/scenario/pool_edits.h"

#include <algorithm>
#include <limits>

namespace quotalab {
namespace {

/// An empty machine that stands for a fraction of its class.
struct Sample {
    Slot slot;
    double fraction = 0;
};

Slot emptyMachine(const Catalogue& catalogue, MachineClassId machineClass, std::int64_t number) {
    return {.position = {machineClass, static_cast<std::uint32_t>(number)},
            .resources = catalogue.machines[machineClass].size};
}

/// Returns what the slot adds to the pool's size, if it counts.
double sizeOf(const Slot& slot, Matcher& matcher) {
    const bool byCores = !matcher.plan().settings.useSlotWeights && matcher.catalogue().isPartitionable(slot);
    return byCores ? static_cast<double>(slot.resources.cpus) : matcher.factsOf(slot).weight;
}

std::vector<Sample> samplesOf(const Scenario& scenario, Matcher& matcher) {
    std::map<std::string_view, std::int64_t> largest;
    for (const PoolEvent& event : scenario.events) {
        largest[event.machines] = std::max(largest[event.machines], event.count);
    }
    std::vector<Sample> samples;
    for (const MachineClassId id : matcher.catalogue().machines.ids()) {
        const MachineClass& machines = scenario.machines[id.index()];
        const std::int64_t count = std::max(machines.count, largest[machines.name]);
        std::map<std::pair<std::uint64_t, bool>, std::size_t> places;
        for (std::int64_t number = 0; number < count; ++number) {
            matcher.meter().tick(number % 8 == 0 ? 1 : 0);
            Slot slot = emptyMachine(matcher.catalogue(), id, number);
            const auto [place, isNew] =
                places.try_emplace({matcher.classKeyOf(slot), matcher.factsOf(slot).visible}, samples.size());
            if (isNew) {
                samples.push_back({std::move(slot)});
            }
            samples[place->second].fraction += 1 / static_cast<double>(count);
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

MachineFit fitOf(RequestId request, const std::vector<Sample>& samples, Matcher& matcher) {
    matcher.meter().tick(1 + std::ssize(samples) / 8);
    MachineFit fit;
    for (const auto& [slot, fraction] : samples) {
        if (!matcher.factsOf(slot).visible || !matcher.matches(request, slot)) {
            continue;
        }
        if (fit.parts.empty() || fit.parts.back().machineClass != slot.position.machineClass) {
            fit.parts.push_back({slot.position.machineClass});
        }
        fit.parts.back().fraction += fraction;
        if (matcher.catalogue().isPartitionable(slot)) {
            const Resources portion = matcher.portion(request, slot).value_or(slot.resources);
            fit.cpus = fit.cpus == 0 ? portion.cpus : fit.cpus;
            fit.parts.back().fill = fillOf(slot.resources, portion);
        }
    }
    return fit;
}

} // namespace

MachineFits::MachineFits(const Scenario& scenario, const Settings& settings) {
    Meter meter;
    *this = MachineFits(scenario, Model(scenario, settings).firstPolicy()->plan, meter);
}

MachineFits::MachineFits(const Scenario& scenario, const MatchPlan& plan, Meter& meter)
    : m_machineSizes(scenario.machines.size()) {
    Matcher matcher(plan, meter);
    const Catalogue& catalogue = *plan.catalogue;
    const std::vector<Sample> samples = samplesOf(scenario, matcher);
    for (const Sample& sample : samples) {
        m_machineSizes[sample.slot.position.machineClass] = sizeOf(sample.slot, matcher);
    }

    // A batch is judged by its smallest job.
    std::map<std::pair<AutoclusterId, Resources>, std::size_t> places;
    std::vector<std::pair<std::size_t, RequestId>> unfitted;
    for (const BatchId batch : catalogue.jobs.ids()) {
        RequestId smallest = catalogue.requestOf(batch, 0);
        for (std::size_t job = 1; job < catalogue.jobs[batch].requestCount; ++job) {
            smallest = std::ranges::min(smallest, catalogue.requestOf(batch, job), {},
                                        [&](RequestId request) { return catalogue.requests[request].size.disk; });
        }
        const auto [place, isNew] =
            places.try_emplace({plan.autoclusterOf[batch], catalogue.requests[smallest].size}, places.size());
        m_places.push_back(place->second);
        if (isNew) {
            unfitted.emplace_back(place->second, smallest);
        }
    }
    m_fits.resize(places.size());
    constexpr std::int64_t hour = 3600;
    const std::int64_t end = std::min(hour * 24 * 7, scenario.cycles * plan.settings.interval);
    for (std::int64_t time = 0; time < end + hour && !unfitted.empty(); time += hour) {
        matcher.setTime(static_cast<Seconds>(std::min(time, end)));
        std::erase_if(unfitted, [&](const auto& entry) {
            m_fits[entry.first] = fitOf(entry.second, samples, matcher);
            return !m_fits[entry.first].parts.empty();
        });
    }
}

double startingPoolSize(const Scenario& scenario, const MatchPlan& plan) {
    Meter meter;
    Matcher matcher(plan, meter);
    double size = 0;
    for (const MachineClassId id : plan.catalogue->machines.ids()) {
        const std::int64_t count = machineCountAt(scenario, scenario.machines[id.index()], 0);
        for (std::int64_t number = 0; number < count; ++number) {
            const Slot slot = emptyMachine(*plan.catalogue, id, number);
            const SlotFacts facts = matcher.factsOf(slot);
            size += facts.visible && facts.inPoolSize ? sizeOf(slot, matcher) : 0;
        }
    }
    return size;
}

} // namespace quotalab
