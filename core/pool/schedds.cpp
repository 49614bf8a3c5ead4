#include "core/pool/schedds.h"

#include "core/scenario/limits.h"

#include <algorithm>

namespace quotalab {
namespace {

Event eventOf(auto subject, EventKind kind, Seconds time) {
    return {.time = time, .kind = kind, .subject = static_cast<std::uint32_t>(subject.index())};
}

} // namespace

void QueueTally::count(SlotShare slot, double jobsMore, Seconds now) {
    jobs.add(jobsMore, now);
    cpus.add(jobsMore * static_cast<double>(slot.cpus), now);
    // Fractions that are added and taken away again leave crumbs.
    weight.set(jobs.level() > 0 ? weight.level() + jobsMore * slot.weight : 0, now);
    for (std::size_t index = 0; index < slot.others.size(); ++index) {
        if (slot.others[index] != 0) {
            resources[index].add(jobsMore * static_cast<double>(slot.others[index]), now);
        }
    }
}

void QueueTally::restart(Seconds now) {
    jobs.restart(now);
    weight.restart(now);
    cpus.restart(now);
    for (TimeIntegral& resource : resources) {
        resource.restart(now);
    }
    finished = evicted = 0;
    lostJobSeconds = lostWeightSeconds = 0;
    waitsToStart.clear();
    waitsInVain.clear();
}

Schedds::Schedds(const Model& model, EventQueue& events)
    : m_scenario(&model.scenario()), m_catalogue(&model.catalogue()), m_queues(model.firstPolicy()->plan),
      m_schedds(m_catalogue->schedds.size()), m_batches(m_catalogue->jobs.size()), m_lines(m_batches.size()),
      m_randomSources(randomSourcesOf(*m_scenario)), m_running(m_catalogue->queues.size()), m_tallies(m_running.size()),
      m_lastAds(m_running.size()), m_awaitingRetirement(m_running.size()) {
    for (const BatchId id : m_batches.ids()) {
        const Batch& batch = m_scenario->jobs[id.index()];
        if (batch.removeAt) {
            events.push(eventOf(id, EventKind::Removal, *batch.removeAt));
        }
        if (!batch.removeAt || *batch.removeAt > batch.submitAt) {
            events.push(eventOf(id, EventKind::Submission, batch.submitAt));
        }
        if (batch.arrivals && batch.arrivals->kind == ArrivalKind::Backlog) {
            m_backlogs.push_back(id);
        } else if (batch.arrivals) {
            m_streams.try_emplace(id, batch, m_scenario->startTime, m_randomSources[id.index()]);
            expectArrival(id, events);
        }
    }
    for (const QueueId queue : m_running.ids()) {
        m_schedds[m_catalogue->queues[queue].schedd].queues.push_back(queue);
        m_tallies[queue].resources.resize(m_catalogue->otherResources.size());
    }
    for (const Claims& claims : m_scenario->claims) {
        m_schedds[m_catalogue->scheddOf(m_catalogue->requestOf(BatchId(claims.batch), 0))].runningAtStart +=
            claims.running ? std::ssize(claims.places) : 0;
    }
    for (const ScheddId schedd : m_scenario->timing ? m_schedds.ids() : IdRange<ScheddId>{0}) {
        events.push(eventOf(schedd, EventKind::ScheddTimer, 0));
    }
    reconfigure(*model.firstPolicy());
}

void Schedds::reconfigure(const Policy& policy) {
    m_catalogue = &policy.catalogue();
    m_queues.reconfigure(policy.plan);
    Table<ScheddId, int> madeUpBatches(m_schedds.size());
    for (const BatchId id : m_batches.ids()) {
        madeUpBatches[m_catalogue->scheddOf(m_catalogue->requestOf(id, 0))] +=
            m_scenario->jobs[id.index()].madeUp ? 1 : 0;
    }
    for (const ScheddId id : m_schedds.ids()) {
        Schedd& schedd = m_schedds[id];
        schedd.settings = &policy.settings.scheddNamed(m_catalogue->schedds[id]);
        // The one schedd of an ideal pool or a made-up load stands for as many as it takes. One that starts above
        // HTCondor's default must have a limit of its own, which the config does not show.
        const bool isIdeal = !m_scenario->timing && m_schedds.size() == 1 && m_catalogue->schedds[id] == Batch().schedd;
        const bool isLimited =
            policy.settings.setsMaxJobsRunning ||
            (!isIdeal && madeUpBatches[id] == 0 && schedd.runningAtStart <= schedd.settings->maxJobsRunning);
        const std::int64_t mostRunning = isLimited ? schedd.settings->maxJobsRunning : limits::slotCount + 1;
        m_queues.addRoom(id, mostRunning - std::exchange(schedd.mostRunning, mostRunning));
    }
}

void Schedds::countUnrequested(RequestId request, SlotShare slot, double sign, Seconds now) {
    // A request that depends on the slot has no size of its own.
    if (const std::int64_t asked = m_catalogue->requests[request].size.cpus; asked > 0 && asked < slot.cpus) {
        m_unrequestedCores.add(sign * static_cast<double>(slot.cpus - asked), now);
    }
}

void Schedds::beginInterval(Seconds now) {
    m_unrequestedCores.restart(now);
    for (QueueTally& tally : m_tallies) {
        tally.restart(now);
    }
}

RequestId Schedds::submitRunning(BatchId batch) {
    const RequestId request = m_catalogue->requestOf(batch, static_cast<std::size_t>(m_batches[batch].submitted++));
    m_queues.addRoom(m_catalogue->scheddOf(request), -1);
    return request;
}

bool Schedds::handle(const Event& event, EventQueue& events) {
    const BatchId batch(event.subject);
    switch (event.kind) {
    case EventKind::Submission:
        return submit(batch, m_scenario->jobs[batch.index()].count - m_batches[batch].submitted,
                      event.time - m_scenario->jobs[batch.index()].waited);
    case EventKind::Arrival:
        expectArrival(batch, events);
        return submit(batch, 1, event.time);
    case EventKind::Materialization:
        return materialize(batch);
    case EventKind::Removal:
        remove(batch, event.time);
        return false;
    default:
        wake(ScheddId(event.subject), event.time, events);
        return false;
    }
}

bool Schedds::submit(BatchId batch, std::int64_t jobs, Seconds since) {
    m_lines[batch].join(jobs, since);
    m_batches[batch].submitted += jobs;
    m_batches[batch].unmaterialized += jobs;
    return materialize(batch);
}

bool Schedds::materialize(BatchId batch) {
    BatchProgress& progress = m_batches[batch];
    const std::optional<std::int64_t>& maxIdle = m_scenario->jobs[batch.index()].maxIdle;
    const std::int64_t jobs =
        maxIdle ? std::min(progress.unmaterialized, *maxIdle - m_queues.idleJobs(batch) - progress.awaitingRetirement)
                : progress.unmaterialized;
    if (jobs <= 0) {
        return false;
    }
    const auto requests = static_cast<std::int64_t>(m_catalogue->jobs[batch].requestCount);
    const std::int64_t first = progress.submitted - progress.unmaterialized;
    // The jobs take the batch's requests in turn.
    for (std::int64_t job = 0; job < std::min(jobs, requests); ++job) {
        m_queues.add(m_catalogue->requestOf(batch, static_cast<std::size_t>(first + job)),
                     (jobs - job + requests - 1) / requests);
    }
    progress.unmaterialized -= jobs;
    m_schedds[m_catalogue->scheddOf(m_catalogue->requestOf(batch, 0))].hasNewJobs = true;
    return true;
}

void Schedds::expectArrival(BatchId batch, EventQueue& events) {
    if (const std::optional<Seconds> time = m_streams.at(batch).next()) {
        events.push(eventOf(batch, EventKind::Arrival, *time));
    }
}

void Schedds::remove(BatchId batch, Seconds now) {
    std::exchange(m_lines[batch], {}).addWaitsTo(m_tallies[queueOf(m_catalogue->requestOf(batch, 0))].waitsInVain, now);
    m_batches[batch].isRemoved = true;
    m_batches[batch].unmaterialized = 0;
    for (std::size_t entry = 0; entry < m_catalogue->jobs[batch].requestCount; ++entry) {
        const RequestId request = m_catalogue->requestOf(batch, entry);
        m_queues.take(request, m_queues.idleJobs(request));
    }
}

void Schedds::putBack(RequestId request) {
    m_queues.addRoom(m_catalogue->scheddOf(request), 1);
    m_queues.add(request, m_batches[m_catalogue->requests[request].batch].isRemoved ? 0 : 1);
}

void Schedds::awaitRetirement(RequestId request, std::int64_t jobs) {
    m_batches[m_catalogue->requests[request].batch].awaitingRetirement += jobs;
    IdleJobs& idle = m_awaitingRetirement[queueOf(request)];
    idle = {idle.count + jobs, idle.weight + static_cast<double>(jobs) * m_catalogue->requests[request].idleWeight};
}

void Schedds::assign(RequestId request, SlotShare slot, Seconds now, EventQueue& events) {
    const BatchId batch = m_catalogue->requests[request].batch;
    BatchProgress& progress = m_batches[batch];
    ++progress.running;
    RunningJobs& running = m_running[queueOf(request)];
    running = {running.count + 1, running.weight + slot.weight, running.cpus + slot.cpus};
    if (progress.unmaterialized > 0) {
        events.push(eventOf(batch, EventKind::Materialization, now));
    }
}

Seconds Schedds::start(RequestId request, SlotShare slot, Seconds now) {
    const BatchId batch = m_catalogue->requests[request].batch;
    QueueTally& tally = m_tallies[queueOf(request)];
    countUnrequested(request, slot, 1, now);
    tally.count(slot, 1, now);
    // The jobs that run from the first start before any is submitted, and so find the line empty.
    if (const std::optional<Seconds> since = m_lines[batch].leave()) {
        tally.waitsToStart.add(now - *since, 1);
    }
    return runtimeOf(m_scenario->jobs[batch.index()], m_randomSources[batch.index()],
                     static_cast<std::size_t>(m_batches[batch].started++));
}

void Schedds::stop(RequestId request, SlotShare slot, JobEnd end, std::optional<Seconds> runTime, Seconds now) {
    const BatchId batch = m_catalogue->requests[request].batch;
    BatchProgress& progress = m_batches[batch];
    --progress.running;
    RunningJobs& running = m_running[queueOf(request)];
    running = {running.count - 1, running.weight - slot.weight, running.cpus - slot.cpus};
    if (end == JobEnd::Evicted) {
        putBack(request);
    } else {
        m_queues.addRoom(m_catalogue->scheddOf(request), 1);
        ++progress.ended;
    }
    if (!runTime) {
        return;
    }
    QueueTally& tally = m_tallies[queueOf(request)];
    countUnrequested(request, slot, -1, now);
    tally.count(slot, -1, now);
    if (end == JobEnd::Finished) {
        ++tally.finished;
    } else {
        m_lines[batch].join(progress.isRemoved ? 0 : 1, now);
        ++tally.evicted;
        tally.lostJobSeconds += *runTime;
        tally.lostWeightSeconds += *runTime * slot.weight;
    }
}

void Schedds::clearWeights() {
    for (RunningJobs& running : m_running) {
        running.weight = 0;
    }
}

} // namespace quotalab
