#include "core/simulation/pool.h"

#include <algorithm>

namespace quotalab {
namespace {

const Market& withMachines(const Market& market, const Scenario& scenario) {
    for (const MachineClassId machineClass : market.catalogue.machines.ids()) {
        for (std::int64_t added = 0; added < scenario.machines[machineClass.index()].count; ++added) {
            market.slotTable.addMachine(machineClass);
        }
    }
    return market; // NOLINT(bugprone-return-const-ref-from-parameter): it outlives the pool
}

} // namespace

Pool::Pool(const Scenario& scenario, const ScenarioAds& ads, const Market& market)
    : m_scenario(scenario), m_ads(ads), m_market(market), m_execution(scenario, withMachines(market, scenario)),
      m_submitted(scenario.jobs.size()), m_lastAds(ads.submitters.size()) {
    for (const Claims& claims : scenario.claims) {
        m_submitted[BatchId(claims.batch)] += claims.running ? std::ssize(claims.places) : 0;
    }
    for (std::size_t i = 0; i < scenario.events.size(); ++i) {
        m_changes.push({scenario.events[i].at, ChangeKind::Resize, i});
    }
    for (std::size_t i = 0; i < scenario.jobs.size(); ++i) {
        m_changes.push({scenario.jobs[i].submitAt, ChangeKind::Submission, i});
        if (const auto& removeAt = scenario.jobs[i].removeAt) {
            m_changes.push({*removeAt, ChangeKind::Removal, i});
        }
        if (const auto& arrivals = scenario.jobs[i].arrivals; arrivals && arrivals->kind == ArrivalKind::Backlog) {
            m_backlogs.emplace_back(i);
        } else if (arrivals) {
            m_streams.try_emplace(BatchId(i), scenario, i);
            expectArrival(BatchId(i));
        }
    }
}

void Pool::advanceTo(Seconds time) {
    constexpr Seconds never = std::numeric_limits<Seconds>::infinity();
    while (true) {
        m_market.moment.meter.tick();
        const Seconds nextChange = m_changes.empty() ? never : m_changes.top().time;
        const Seconds nextEnd = m_execution.nextDue().value_or(never);
        m_market.moment.advanceTo(std::min({nextChange, nextEnd, time}));
        if (nextChange <= std::min(nextEnd, time)) {
            const Change change = m_changes.top();
            m_changes.pop();
            apply(change);
        } else if (nextEnd <= time) {
            m_execution.finishNext();
        } else {
            return;
        }
    }
}

void Pool::apply(const Change& change) {
    const BatchId batch(change.index);
    switch (change.kind) {
    case ChangeKind::Resize:
        resize(m_scenario.events[change.index]);
        break;
    case ChangeKind::Removal:
        m_market.queues.take(batch, m_market.queues.idleJobs(batch));
        m_execution.endJobsOf(batch);
        break;
    case ChangeKind::Submission:
        // Those that run at the start are in already.
        submit(batch, m_scenario.jobs[change.index].count - m_submitted[batch]);
        break;
    case ChangeKind::Arrival:
        submit(batch, 1);
        expectArrival(batch);
        break;
    }
}

void Pool::submit(BatchId batch, std::int64_t jobs) {
    m_market.queues.add(batch, jobs);
    m_submitted[batch] += jobs;
}

void Pool::expectArrival(BatchId batch) {
    if (const std::optional<Seconds> time = m_streams.at(batch).next()) {
        m_changes.push({*time, ChangeKind::Arrival, batch.index()});
    }
}

void Pool::topUpBacklogs() {
    const Seconds now = m_market.moment.now();
    for (const BatchId id : m_backlogs) {
        const Batch& batch = m_scenario.jobs[id.index()];
        if (batch.submitAt <= now && now < endOfArrivals(batch)) {
            submit(id, std::max<std::int64_t>(0, batch.count - m_market.queues.idleJobs(id)));
        }
    }
}

/// Adding and taking away fractions leaves crumbs.
void Pool::reweighIfInexact() {
    if (!m_market.slotTable.weightsAreSimple()) {
        m_execution.reweigh();
    }
}

void Pool::resize(const PoolEvent& event) {
    const auto named = std::ranges::find(m_scenario.machines, event.machines, &MachineClass::name);
    const MachineClassId machineClass(static_cast<std::size_t>(named - m_scenario.machines.begin()));
    const std::vector<SlotId>& machines = m_market.slotTable.machinesOf(machineClass);
    while (std::ssize(machines) < event.count) {
        m_market.slotTable.addMachine(machineClass);
    }
    while (std::ssize(machines) > event.count) {
        m_execution.vacate(machines.back());
        m_market.slotTable.removeLastMachine(machineClass);
    }
}

const std::vector<SubmitterAd>& Pool::advertise() {
    m_market.slotTable.refresh();
    reweighIfInexact();
    topUpBacklogs();
    m_advertised.clear();
    const Seconds now = m_market.moment.now();
    for (const SubmitterId submitter : m_ads.submitters.ids()) {
        std::optional<LastAd>& last = m_lastAds[submitter];
        if (const SubmitterAd fresh = freshAd(submitter); fresh.idleJobs + fresh.runningJobs > 0) {
            last = {fresh, now};
        }
        if (last && now - last->seenAt <= m_scenario.stale.submitterAds) {
            m_advertised.push_back(last->ad);
        }
    }
    return m_advertised;
}

SubmitterAd Pool::freshAd(SubmitterId submitter) const {
    const Running& running = m_execution.running(submitter);
    SubmitterAd ad{.submitter = submitter, .runningJobs = running.jobs, .weightedRunningJobs = running.weight};
    for (const BatchId batch : m_market.queues.waiting(submitter)) {
        const std::int64_t idle = m_market.queues.idleJobs(batch);
        ad.idleJobs += idle;
        ad.weightedIdleJobs += static_cast<double>(idle) * m_ads.idleWeights[batch];
    }
    return ad;
}

void Pool::start(std::span<const Match> matches) {
    m_market.moment.meter.countMatches(std::ssize(matches));
    m_market.moment.meter.enter(Phase::Starting);
    m_execution.start(matches);
    reweighIfInexact();
}

} // namespace quotalab
