#include "core/simulation/ledger/job_kinds.h"

#include "core/survey/machine_fits.h"

namespace quotalab {
namespace {

/// Visits each resource besides cores, by its index in Ledger::resources.
void forEachBesidesCores(const Resources& one, const Resources& other, const auto& visit) {
    visit(0, one.memory, other.memory);
    visit(1, one.disk, other.disk);
    for (std::size_t index = 0; index < one.others.size(); ++index) {
        visit(2 + index, one.others[index], other.others[index]);
    }
}

JobKind::Fit fitOn(const MachineTemplate& machine, double size, const Request& request, bool isWeighted) {
    if (machine.kind == SlotKind::Static || request.size.cpus == 0) {
        return {.usage = size, .size = size};
    }
    JobKind::Fit fit{.size = size};
    std::int64_t jobs = machine.size.cpus / request.size.cpus;
    forEachBesidesCores(machine.size, roundedUp(request.size),
                        [&](std::size_t resource, std::int64_t there, std::int64_t asked) {
                            if (asked > 0 && std::max<std::int64_t>(there / asked, 1) < jobs) {
                                jobs = std::max<std::int64_t>(there / asked, 1);
                                fit.limitedBy = scarcityOf(resource);
                            }
                        });
    const double ofCores = static_cast<double>(jobs * request.size.cpus) / static_cast<double>(machine.size.cpus);
    fit.usage = isWeighted ? std::max(size * ofCores, static_cast<double>(jobs) * request.weight) : size * ofCores;
    return fit;
}

} // namespace

Cause lackingIn(const Resources& there, const Resources& request) {
    Cause lacking;
    // The rarest resource says most, and those come last.
    forEachBesidesCores(there, request, [&](std::size_t resource, std::int64_t has, std::int64_t asked) {
        lacking = has < asked && (!lacking.valid() || resource > 1) ? scarcityOf(resource) : lacking;
    });
    return lacking;
}

JobKinds::JobKinds(const Scenario& scenario, const Policy& policy, Meter& meter) {
    const Catalogue& catalogue = policy.catalogue();
    std::vector<MachineFits> views;
    views.reserve(policy.settings.negotiatorCount());
    for (std::size_t negotiator = 0; negotiator < policy.settings.negotiatorCount(); ++negotiator) {
        views.emplace_back(scenario, policy.planAt(negotiator), meter);
    }
    for (const BatchId batch : catalogue.jobs.ids()) {
        ofBatch.add(JobKindId(views.front().kindOf(batch.index())));
        if (ofBatch[batch].index() < all.size()) {
            continue;
        }
        meter.tick(1 + std::ssize(catalogue.machines) / 8);
        const Request& request = catalogue.requests[catalogue.requestOf(batch, 0)];
        JobKind kind{.fits = Table<MachineClassId, JobKind::Fit>(catalogue.machines.size()),
                     .cpus = std::max<std::int64_t>(request.size.cpus, 1)};
        for (const MachineFits& view : views) {
            for (const MachineFit::Part& part : view.of(batch.index()).parts) {
                const MachineTemplate& machine = catalogue.machines[part.machineClass];
                JobKind::Fit& fit = kind.fits[part.machineClass];
                const double fraction = std::max(fit.fraction, part.fraction);
                fit = fitOn(machine, view.sizeOfMachine(part.machineClass), request,
                            policy.settings.negotiator.useSlotWeights);
                fit.fraction = fraction;
                kind.fitsAnything = true;
                kind.fitsPartitionable |= machine.kind != SlotKind::Static;
            }
            // A request that depends on the slot has no size of its own.
            kind.cpus = std::max(kind.cpus, view.of(batch.index()).cpus);
        }
        all.add(std::move(kind));
    }
}

JobKindReach JobKinds::reachOf(JobKindId kind, const Startds& startds) const {
    JobKindReach reach;
    Split lost;
    for (const MachineClassId machineClass : all[kind].fits.ids()) {
        const JobKind::Fit& fit = all[kind].fits[machineClass];
        const double machines = fit.fraction * static_cast<double>(startds.machineCount(machineClass));
        reach.usage += machines * fit.usage;
        reach.size += machines * fit.size;
        if (fit.limitedBy.valid()) {
            lost.add(fit.limitedBy, machines * (fit.size - fit.usage));
        }
    }
    if (lost.total() > 0) {
        reach.limitedBy = std::ranges::max_element(lost, {}, &Split::Part::amount)->cause;
    }
    return reach;
}

bool JobKinds::shareMachines(JobKindId one, JobKindId other) const {
    return !std::ranges::equal(all[one].fits, all[other].fits, [](const JobKind::Fit& left, const JobKind::Fit& right) {
        return left.fraction == 0 || right.fraction == 0;
    });
}

} // namespace quotalab
