#pragma once

#include "core/model/model.h"
#include "core/negotiator/cycle.h"
#include "core/pool/events.h"
#include "core/scenario/workload.h"

namespace quotalab {

/// What a queue has running.
struct RunningJobs {
    std::int64_t count = 0;
    double weight = 0; ///< This is the sum of their slots' SlotWeight.
};

/// How far a batch has come.
struct BatchProgress {
    std::int64_t submitted = 0;
    std::int64_t started = 0; ///< A job that is evicted and starts again counts twice.
    std::int64_t running = 0;
    std::int64_t ended = 0; ///< Jobs that were removed while they ran count too.
};

/// The schedds' side of the pool: jobs are submitted, wait, run and leave, and each queue is advertised. It is a value.
class Schedds {
public:
    /// Puts the batches' submissions, removals and first arrivals on the calendar.
    Schedds(const Model& model, EventQueue& events);
    void reconfigure(const Policy& policy);

    Queues& queues() { return m_queues; }
    const Queues& queues() const { return m_queues; }
    const BatchProgress& progress(BatchId batch) const { return m_batches[batch]; }
    const RunningJobs& running(QueueId queue) const { return m_running[queue]; }

    /// Returns the request of the batch's next job, which is in a slot at the start and so never waits.
    RequestId submitRunning(BatchId batch);
    /// Submits the batch's first jobs.
    void submit(BatchId batch);
    /// Submits the job that has arrived, and puts the next on the calendar.
    void arrive(BatchId batch, EventQueue& events);
    void removeIdleJobs(BatchId batch);

    /// Counts a job as running on a slot of this weight, and returns how long it will run.
    Seconds start(RequestId request, double weight);
    /// Counts a job as gone from its slot. One that was evicted waits again.
    void stop(RequestId request, double weight, bool isEvicted);
    /// Forgets the running jobs' weights, so that addWeight() can sum them afresh.
    void clearWeights();
    void addWeight(RequestId request, double weight) { m_running[queueOf(request)].weight += weight; }

    /// Tops up the backlogs, and returns the ads that a cycle at this time sees, in scenario order.
    std::vector<SubmitterAd> advertise(Seconds now);

private:
    struct LastAd {
        SubmitterAd ad;
        Seconds seenAt = 0;
    };

    QueueId queueOf(RequestId request) const { return m_catalogue->requests[request].queue; }
    void add(BatchId batch, std::int64_t jobs);
    void expectArrival(BatchId batch, EventQueue& events);
    SubmitterAd freshAd(QueueId queue) const;

    const Scenario* m_scenario;
    const Catalogue* m_catalogue;
    Queues m_queues;
    Table<BatchId, BatchProgress> m_batches;
    Table<QueueId, RunningJobs> m_running;
    Table<QueueId, std::optional<LastAd>> m_lastAds;
    std::map<BatchId, ArrivalTimes> m_streams;
    std::vector<BatchId> m_backlogs;
};

} // namespace quotalab
