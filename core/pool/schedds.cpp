#include "core/pool/schedds.h"

#include <algorithm>

namespace quotalab {
namespace {

Event eventOf(BatchId batch, EventKind kind, Seconds time) {
    return {.time = time, .kind = kind, .subject = static_cast<std::uint32_t>(batch.index())};
}

} // namespace

Schedds::Schedds(const Model& model, EventQueue& events)
    : m_scenario(&model.scenario()), m_catalogue(&model.catalogue()), m_queues(model.firstPolicy()->plan),
      m_batches(m_catalogue->jobs.size()), m_running(m_catalogue->queues.size()),
      m_lastAds(m_catalogue->queues.size()) {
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
            m_streams.try_emplace(id, *m_scenario, id.index());
            expectArrival(id, events);
        }
    }
}

void Schedds::reconfigure(const Policy& policy) {
    m_catalogue = &policy.catalogue();
    m_queues.reconfigure(policy.plan);
}

RequestId Schedds::submitRunning(BatchId batch) {
    return m_catalogue->requestOf(batch, static_cast<std::size_t>(m_batches[batch].submitted++));
}

void Schedds::submit(BatchId batch) {
    add(batch, m_scenario->jobs[batch.index()].count - m_batches[batch].submitted);
}

void Schedds::arrive(BatchId batch, EventQueue& events) {
    add(batch, 1);
    expectArrival(batch, events);
}

void Schedds::add(BatchId batch, std::int64_t jobs) {
    const auto requests = static_cast<std::int64_t>(m_catalogue->jobs[batch].requestCount);
    std::int64_t& submitted = m_batches[batch].submitted;
    // The jobs take the batch's requests in turn.
    for (std::int64_t job = 0; job < std::min(jobs, requests); ++job) {
        m_queues.add(m_catalogue->requestOf(batch, static_cast<std::size_t>(submitted + job)),
                     (jobs - job + requests - 1) / requests);
    }
    submitted += jobs;
}

void Schedds::expectArrival(BatchId batch, EventQueue& events) {
    if (const std::optional<Seconds> time = m_streams.at(batch).next()) {
        events.push(eventOf(batch, EventKind::Arrival, *time));
    }
}

void Schedds::removeIdleJobs(BatchId batch) {
    for (std::size_t entry = 0; entry < m_catalogue->jobs[batch].requestCount; ++entry) {
        const RequestId request = m_catalogue->requestOf(batch, entry);
        m_queues.take(request, m_queues.idleJobs(request));
    }
}

Seconds Schedds::start(RequestId request, double weight) {
    const BatchId batch = m_catalogue->requests[request].batch;
    ++m_batches[batch].running;
    ++m_running[queueOf(request)].count;
    addWeight(request, weight);
    return runtimeOf(*m_scenario, batch.index(), static_cast<std::size_t>(m_batches[batch].started++));
}

void Schedds::stop(RequestId request, double weight, bool isEvicted) {
    BatchProgress& progress = m_batches[m_catalogue->requests[request].batch];
    --progress.running;
    --m_running[queueOf(request)].count;
    addWeight(request, -weight);
    if (isEvicted) {
        m_queues.add(request, 1);
    } else {
        ++progress.ended;
    }
}

void Schedds::clearWeights() {
    for (RunningJobs& running : m_running) {
        running.weight = 0;
    }
}

std::vector<SubmitterAd> Schedds::advertise(Seconds now) {
    for (const BatchId id : m_backlogs) {
        if (const Batch& batch = m_scenario->jobs[id.index()]; batch.submitAt <= now && now < endOfArrivals(batch)) {
            add(id, std::max<std::int64_t>(0, batch.count - m_queues.idleJobs(id)));
        }
    }
    std::vector<SubmitterAd> ads;
    ads.reserve(m_lastAds.size());
    for (const QueueId queue : m_lastAds.ids()) {
        std::optional<LastAd>& last = m_lastAds[queue];
        if (const SubmitterAd fresh = freshAd(queue); fresh.idleJobs + fresh.runningJobs > 0) {
            last = {fresh, now};
        }
        if (last && now - last->seenAt <= m_scenario->stale.submitterAds) {
            ads.push_back(last->ad);
        }
    }
    return ads;
}

SubmitterAd Schedds::freshAd(QueueId queue) const {
    SubmitterAd ad{.queue = queue,
                   .submitter = m_catalogue->queues[queue].submitter,
                   .runningJobs = m_running[queue].count,
                   .weightedRunningJobs = m_running[queue].weight};
    for (const RequestId request : m_queues.waiting(queue)) {
        const std::int64_t idle = m_queues.idleJobs(request);
        ad.idleJobs += idle;
        ad.weightedIdleJobs += static_cast<double>(idle) * m_catalogue->requests[request].idleWeight;
    }
    return ad;
}

} // namespace quotalab
