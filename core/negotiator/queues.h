#pragma once

#include "core/base/first_fit.h"
#include "core/match/matcher.h"

#include <set>

namespace quotalab {

/// The idle jobs of every queue, counted by request. The schedds add to them, and the negotiator takes from them.
class Queues {
public:
    /// All queues are empty at first, and no schedd has room. The plan must outlive it and its copies, or last until
    /// reconfigure().
    explicit Queues(const MatchPlan& plan);
    void reconfigure(const MatchPlan& plan);

    std::int64_t idleJobs(RequestId request) const { return m_idle[request]; }
    std::int64_t idleJobs(BatchId batch) const { return m_idleOfBatch[batch]; }
    /// Returns the queue's requests that have idle jobs, in queue order.
    const std::set<RequestId>& waiting(QueueId queue) const { return m_waiting[queue]; }

    void add(RequestId request, std::int64_t jobs);
    /// The request must have so many idle jobs.
    void take(RequestId request, std::int64_t jobs);

    /// Whether MAX_JOBS_RUNNING lets the queue's schedd run one more job.
    bool hasRoom(QueueId queue) const { return m_room[m_plan->catalogue->queues[queue].schedd] > 0; }
    void addRoom(ScheddId schedd, std::int64_t jobs) { m_room[schedd] += jobs; }
    /// Takes an idle job for a slot, which uses up room at its schedd.
    void takeForSlot(RequestId request) {
        take(request, 1);
        addRoom(m_plan->catalogue->scheddOf(request), -1);
    }

    /// What a claim asks of a further job, besides that it matches.
    struct Terms {
        std::optional<std::string_view> limitsText; ///< Its ConcurrencyLimits must be these.
        std::optional<double> leastRank{};          ///< The slot's Rank for it must be at least this.
    };
    /// Returns the first request in queue order that has such idle jobs, if there is one and its schedd has room. It
    /// passes over those that are too large, and whole lanes that the slot refuses, unseen.
    RequestId nextJob(QueueId queue, const Slot& slot, const Terms& terms, Matcher& matcher) const;

private:
    /// A stretch of `m_byLane`.
    struct Lane {
        std::size_t begin = 0;
        std::size_t end = 0;
    };
    /// The sizes are negated, because a request fits if it is small enough.
    using Sizes = FirstFit<standardResources.size()>;

    void index(RequestId request);

    const MatchPlan* m_plan;
    Table<RequestId, std::int64_t> m_idle;
    Table<BatchId, std::int64_t> m_idleOfBatch;
    Table<QueueId, std::set<RequestId>> m_waiting;
    Table<ScheddId, std::int64_t> m_room;

    std::vector<RequestId> m_byLane; ///< It has every request, by lane and then in queue order.
    Table<RequestId, std::size_t> m_placeByLane;
    Table<QueueId, std::vector<Lane>> m_lanes; ///< They are in the order of their first requests.
    Sizes m_sizes;                             ///< It has those of `m_byLane` that wait.
};

} // namespace quotalab
