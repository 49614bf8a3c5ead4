#pragma once

#include "core/base/time_integral.h"
#include "core/model/model.h"
#include "core/negotiator/cycle.h"
#include "core/pool/events.h"
#include "core/pool/waiting_line.h"
#include "core/scenario/workload.h"

namespace quotalab {

/// What a slot counts for while a job has it.
struct SlotShare {
    double weight = 0; ///< This is its SlotWeight.
    std::int64_t cpus = 0;
    std::span<const std::int64_t> others{}; ///< These are its amounts of Catalogue::otherResources.
};

/// The jobs of a queue that have slots, whether they run already or are about to.
struct RunningJobs {
    std::int64_t count = 0;
    double weight = 0;
    std::int64_t cpus = 0;
};

/// What a queue's jobs have done since the last Schedds::beginInterval().
struct QueueTally {
    // These count only the jobs that are past their start.
    TimeIntegral jobs;
    TimeIntegral weight;
    TimeIntegral cpus;
    std::vector<TimeIntegral> resources; ///< There is one for each of Catalogue::otherResources.
    std::int64_t finished = 0;
    std::int64_t evicted = 0;
    double lostJobSeconds = 0;
    double lostWeightSeconds = 0;
    WaitHistogram waitsToStart;
    WaitHistogram waitsInVain; ///< These jobs were removed before they started.

    /// Counts a job in this slot as running from now on, with 1, or as no longer running, with -1.
    void count(SlotShare slot, double jobsMore, Seconds now);
    void restart(Seconds now);
};

/// How far a batch has come.
struct BatchProgress {
    std::int64_t submitted = 0;
    std::int64_t unmaterialized = 0;     ///< These are submitted, and Batch::maxIdle keeps them from the queue so far.
    std::int64_t started = 0;            ///< A job that is evicted and starts again counts twice.
    std::int64_t running = 0;            ///< Those that are about to run count too.
    std::int64_t awaitingRetirement = 0; ///< These are matched to slots whose jobs have yet to retire.
    std::int64_t ended = 0;              ///< Jobs that were removed while they ran count too.
    bool isRemoved = false;
};

enum class JobEnd { Finished, Evicted };

/// The schedds' side of the pool: jobs are submitted, wait, run and leave, and each queue is advertised. It is a value.
class Schedds {
public:
    /// Puts the batches' submissions, removals and first arrivals on the calendar.
    Schedds(const Model& model, EventQueue& events);
    /// The policy must outlive it and its copies, or last until the next call.
    void reconfigure(const Policy& policy);

    Queues& queues() { return m_queues; }
    const Queues& queues() const { return m_queues; }
    const BatchProgress& progress(BatchId batch) const { return m_batches[batch]; }
    const WaitingLine& line(BatchId batch) const { return m_lines[batch]; }
    const RunningJobs& running(QueueId queue) const { return m_running[queue]; }
    const QueueTally& tally(QueueId queue) const { return m_tallies[queue]; }
    const ScheddSettings& settingsOf(QueueId queue) const {
        return *m_schedds[m_catalogue->queues[queue].schedd].settings;
    }
    /// Returns the cores of busy slots that their jobs did not ask for, since the last beginInterval().
    const TimeIntegral& unrequestedCores() const { return m_unrequestedCores; }
    void beginInterval(Seconds now);

    /// Returns the request of the batch's next job, which is in a slot at the start and so never waits.
    RequestId submitRunning(BatchId batch);
    /// Lets an event of a batch or a schedd happen. Returns whether new jobs have come, which ask for a cycle.
    bool handle(const Event& event, EventQueue& events);

    // These follow a job that Queues::takeForSlot() has taken.
    /// It goes back to the queue, because it cannot have its slot after all.
    void putBack(RequestId request);
    /// It begins to wait for its slot's job to retire, with 1, or no longer does, with -1.
    void awaitRetirement(RequestId request, std::int64_t jobs);
    /// It has a slot, and will soon start.
    void assign(RequestId request, SlotShare slot, Seconds now, EventQueue& events);
    /// It starts. Returns how long it will run.
    Seconds start(RequestId request, SlotShare slot, Seconds now);
    /// It leaves its slot. One that is evicted waits again. It has no `runTime` if it never started.
    void stop(RequestId request, SlotShare slot, JobEnd end, std::optional<Seconds> runTime, Seconds now);

    /// Forgets the running jobs' weights, so that addWeight() can sum them afresh.
    void clearWeights();
    void addWeight(RequestId request, double weight) { m_running[queueOf(request)].weight += weight; }
    /// The slot of a job that has started now weighs so much more.
    void reweigh(RequestId request, double change, Seconds now) { m_tallies[queueOf(request)].weight.add(change, now); }

    /// Tops up the backlogs, and returns the ads that a cycle at this time sees, in scenario order.
    std::vector<SubmitterAd> advertise(Seconds now);
    /// Returns the schedds that had no more jobs to offer for one of these ads, which has them send their ads again.
    std::vector<ScheddId> satisfiedAfter(std::span<const SubmitterAd> ads) const;
    void sendAds(ScheddId schedd, Seconds now);
    SubmitterAd freshAd(QueueId queue) const;

private:
    struct Schedd {
        const ScheddSettings* settings = nullptr;
        std::int64_t mostRunning = 0;
        std::vector<QueueId> queues{};
        std::int64_t runningAtStart = 0;
        bool hasNewJobs = true; ///< They came after it last sent its ads.
        Seconds sentAt = 0;
    };
    struct IdleJobs {
        std::int64_t count = 0;
        double weight = 0;
    };
    struct LastAd {
        SubmitterAd ad;
        Seconds sentAt = 0;
        bool isCurrent = true; ///< Otherwise the queue has had no jobs since, and the ad only lingers.
    };

    QueueId queueOf(RequestId request) const { return m_catalogue->requests[request].queue; }
    void countUnrequested(RequestId request, SlotShare slot, double sign, Seconds now);
    bool submit(BatchId batch, std::int64_t jobs, Seconds since);
    bool materialize(BatchId batch);
    void remove(BatchId batch, Seconds now);
    void expectArrival(BatchId batch, EventQueue& events);
    void wake(ScheddId schedd, Seconds now, EventQueue& events);

    const Scenario* m_scenario;
    const Catalogue* m_catalogue;
    Queues m_queues;
    Table<ScheddId, Schedd> m_schedds;
    Table<BatchId, BatchProgress> m_batches;
    Table<BatchId, WaitingLine> m_lines;
    std::vector<Random> m_randomSources; ///< Each batch has one.
    Table<QueueId, RunningJobs> m_running;
    Table<QueueId, QueueTally> m_tallies;
    TimeIntegral m_unrequestedCores;
    Table<QueueId, std::optional<LastAd>> m_lastAds;
    Table<QueueId, IdleJobs> m_awaitingRetirement; ///< The schedd still counts these jobs as idle.
    std::map<BatchId, ArrivalTimes> m_streams;
    std::vector<BatchId> m_backlogs;
};

} // namespace quotalab
