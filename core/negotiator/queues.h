#pragma once

#include "core/match/slot.h"

#include <set>

namespace quotalab {

/// The idle jobs of every submitter.
class Queues {
public:
    /// `owners` gives each batch's submitter. Queue order is the order of the batches.
    Queues(Table<BatchId, SubmitterId> owners, std::size_t submitterCount)
        : m_owners(std::move(owners)), m_idle(m_owners.size()), m_waiting(submitterCount) {}

    SubmitterId ownerOf(BatchId batch) const { return m_owners[batch]; }
    std::int64_t idleJobs(BatchId batch) const { return m_idle[batch]; }
    /// Its batches that have idle jobs, in queue order.
    const std::set<BatchId>& waiting(SubmitterId submitter) const { return m_waiting[submitter]; }

    void add(BatchId batch, std::int64_t jobs) {
        if (jobs > 0 && m_idle[batch] == 0) {
            m_waiting[ownerOf(batch)].insert(batch);
        }
        m_idle[batch] += jobs;
    }

    void take(BatchId batch, std::int64_t jobs) {
        m_idle[batch] -= jobs;
        if (m_idle[batch] == 0) {
            m_waiting[ownerOf(batch)].erase(batch);
        }
    }

private:
    Table<BatchId, SubmitterId> m_owners;
    Table<BatchId, std::int64_t> m_idle;
    Table<SubmitterId, std::set<BatchId>> m_waiting;
};

} // namespace quotalab
