#pragma once

#include "core/scenario/workload.h"
#include "core/simulation/ads.h"
#include "core/simulation/execution.h"

#include <queue>

namespace quotalab {

/// The pool around the negotiator: machines come and go, jobs are submitted and removed, and schedds advertise.
class Pool {
public:
    /// All must outlive it.
    Pool(const Scenario& scenario, const ScenarioAds& ads, const Market& market);

    /// Lets all happen that is due up to and including `time`.
    void advanceTo(Seconds time);

    /// What a cycle at the present moment sees: refreshed slots, and these ads, in scenario order.
    const std::vector<SubmitterAd>& advertise();

    void start(std::span<const Match> matches);

    /// After the slots' weights may have changed.
    void reconfigure() { m_execution.reweigh(); }

    /// How many of the batch's jobs have come so far.
    std::int64_t submittedJobs(BatchId batch) const { return m_submitted[batch]; }
    const Execution& execution() const { return m_execution; }

private:
    /// In the order in which they happen at one instant.
    enum class ChangeKind { Resize, Removal, Submission, Arrival };

    struct Change {
        Seconds time = 0;
        ChangeKind kind = ChangeKind::Resize;
        std::size_t index = 0; ///< In Scenario::events or Scenario::jobs.

        auto operator<=>(const Change&) const = default;
    };
    struct LastAd {
        SubmitterAd ad;
        Seconds seenAt = 0;
    };

    void apply(const Change& change);
    void resize(const PoolEvent& event);
    void submit(BatchId batch, std::int64_t jobs);
    void expectArrival(BatchId batch);
    void topUpBacklogs();
    void reweighIfInexact();
    SubmitterAd freshAd(SubmitterId submitter) const;

    const Scenario& m_scenario;
    const ScenarioAds& m_ads;
    Market m_market;
    Execution m_execution;
    std::priority_queue<Change, std::vector<Change>, std::greater<>> m_changes;
    std::map<BatchId, ArrivalTimes> m_streams;
    std::vector<BatchId> m_backlogs;
    Table<BatchId, std::int64_t> m_submitted;
    Table<SubmitterId, std::optional<LastAd>> m_lastAds;
    std::vector<SubmitterAd> m_advertised;
};

} // namespace quotalab
