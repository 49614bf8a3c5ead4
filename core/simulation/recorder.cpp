#include "core/simulation/recorder.h"

#include "core/accountant/six_decimals.h"
#include "core/simulation/pool_figures.h"

#include <array>

namespace quotalab {
namespace {

constexpr std::array groupSeries{&GroupResult::quota,     &GroupResult::requested, &GroupResult::allocated,
                                 &GroupResult::usage,     &GroupResult::demand,    &GroupResult::fairShare,
                                 &GroupResult::matches,   &GroupResult::idleJobs,  &GroupResult::waitingTime,
                                 &GroupResult::meanUsage, &GroupResult::lostWork};
constexpr std::array submitterSeries{&SubmitterResult::matches,  &SubmitterResult::usage,
                                     &SubmitterResult::priority, &SubmitterResult::meanUsage,
                                     &SubmitterResult::finished, &SubmitterResult::evicted};
static_assert(groupSeries.size() == seriesPerGroup && submitterSeries.size() == seriesPerSubmitter);

} // namespace

Recorder::Recorder(const Model& model, std::int64_t cycles, std::int64_t cyclesPerEntry, bool withSubmitters)
    : m_entries(static_cast<std::size_t>((cycles + cyclesPerEntry - 1) / cyclesPerEntry)),
      m_firstRounds(model.firstPolicy()->settings.negotiatorCount()), m_submitters(model.catalogue().submitters.size()),
      m_totals(model) {
    m_result.cyclesPerEntry = cyclesPerEntry;
    m_result.weighted = model.firstPolicy()->settings.negotiator.useSlotWeights;
    m_result.rules = model.scenario().experiments.rules();
    m_result.batches.resize(model.catalogue().jobs.size());
    m_result.warmUp = model.scenario().warmUp;
    followPolicy(model.firstPolicy());
    if (!withSubmitters) {
        return;
    }
    for (const SubmitterId submitter : m_submitters.ids()) {
        m_result.submitters.push_back({model.catalogue().submitters[submitter], m_rows.of(submitter)});
        for (const auto series : submitterSeries) {
            m_result.submitters.back().*series = zerosSoFar();
        }
    }
}

Series Recorder::zerosSoFar() const {
    Series series;
    series.reserve(m_entries);
    series.resize(m_result.poolSize.size());
    return series;
}

/// A group has zeros in the cycles in which it does not exist.
void Recorder::followPolicy(const std::shared_ptr<const Policy>& policy) {
    m_rows.follow(policy);
    while (m_groups.size() < m_rows.all().size()) {
        const GroupRows::Row& row = m_rows.all()[m_groups.size()];
        m_result.groups.push_back({row.name, row.parent});
        m_groups.emplace_back();
        for (const auto series : groupSeries) {
            m_result.groups.back().*series = zerosSoFar();
        }
    }
}

void Recorder::closeEntry() {
    const auto cycles = static_cast<double>(std::exchange(m_cyclesInEntry, 0));
    const auto add = [cycles](Series& series, auto sum) { series.push_back(static_cast<double>(sum) / cycles); };
    const PoolSums pool = std::exchange(m_pool, {});
    m_result.time.push_back(m_entryStart);
    add(m_result.poolSize, pool.poolSize);
    add(m_result.draining, sixDecimals(pool.draining));
    add(m_result.idle, pool.idle);
    add(m_result.accountant.syncs, pool.store.syncs);
    add(m_result.accountant.matchRecordsWritten, pool.store.matchRecordsWritten);
    add(m_result.accountant.matchRecordsLost, pool.store.matchRecordsLost);
    for (std::size_t row = 0; row < m_groups.size(); ++row) {
        const GroupSums sums = std::exchange(m_groups[row], {});
        GroupResult& group = m_result.groups[row];
        add(group.quota, sums.quota);
        add(group.requested, sums.requested);
        add(group.allocated, sums.allocated);
        add(group.usage, sums.usage);
        add(group.demand, sums.demand);
        add(group.fairShare, sums.fairShare);
        add(group.matches, sums.matches);
        add(group.idleJobs, sums.idleJobs);
        add(group.meanUsage, sixDecimals(sums.meanUsage));
        add(group.lostWork, sums.lostWork);
        group.waitingTime.push_back(sums.secondsWaited / std::max(1.0, sums.idleJobs));
    }
    for (std::size_t row = 0; row < m_result.submitters.size(); ++row) {
        const SubmitterSums sums = std::exchange(m_submitters[SubmitterId(row)], {});
        SubmitterResult& submitter = m_result.submitters[row];
        add(submitter.matches, sums.matches);
        add(submitter.usage, sums.usage);
        add(submitter.priority, sums.priority);
        add(submitter.meanUsage, sixDecimals(sums.meanUsage));
        add(submitter.finished, sums.finished);
        add(submitter.evicted, sums.evicted);
    }
}

void Recorder::add(const StoreTally& tally) {
    m_pool.store.syncs += tally.syncs;
    m_pool.store.matchRecordsWritten += tally.matchRecordsWritten;
    m_pool.store.matchRecordsLost += tally.matchRecordsLost;
}

Problems Recorder::afterNegotiating(const State& state, const CycleOutcome& outcome, Meter& /*meter*/) {
    m_isInInterval = true;
    followPolicy(state.policy);
    m_firstRounds[outcome.negotiator] = outcome.firstRound;
    m_poolSizes.resize(m_firstRounds.size());
    m_poolSizes[outcome.negotiator] = outcome.poolSize;
    for (const Match& match : outcome.matches) {
        ++m_groups[m_rows.of(match.serving.submitter)].matches;
        ++m_submitters[match.serving.submitter].matches;
    }
    return {};
}

void Recorder::afterCycle(const State& state, std::span<Matcher> /*matchers*/) {
    const Catalogue& catalogue = state.policy->catalogue();
    std::vector<double> demand(m_groups.size());
    for (const QueueId queue : catalogue.queues.ids()) {
        const SubmitterId submitter = catalogue.queues[queue].submitter;
        const std::size_t row = m_rows.of(submitter);
        const double usage = state.usageOf(queue);
        m_groups[row].usage += usage;
        m_submitters[submitter].usage += usage;
        demand[row] += usage + recordIdleJobs(state, queue, m_groups[row]);
    }
    for (std::size_t index = 0; index < m_result.submitters.size(); ++index) {
        const Account& account = state.negotiator().accountant().account(SubmitterId(index));
        m_submitters[SubmitterId(index)].priority += account.priority;
        m_result.submitters[index].priorityFactor = account.priorityFactor;
    }
    const PoolFigures pool = poolFiguresOf(state, m_poolSizes);
    m_poolSize = pool.size;
    m_pool.poolSize += pool.size;
    m_pool.idle += pool.unclaimed;
    recordShares(state, pool.size, demand);
}

void Recorder::recordShares(const State& state, double poolSize, const std::vector<double>& demand) {
    const std::vector<double> fair = fairSharesOf(*state.policy, m_rows, m_poolSizes, poolSize, demand);
    std::vector<double> requested(m_groups.size());
    for (std::size_t negotiator = 0; negotiator < m_firstRounds.size(); ++negotiator) {
        for (const GroupId id : m_firstRounds[negotiator].ids()) {
            const Share& share = m_firstRounds[negotiator][id];
            const std::size_t row = m_rows.of(negotiator, id);
            m_groups[row].quota += share.quota.own;
            m_groups[row].allocated += share.allocated;
            requested[row] = std::max(requested[row], share.request);
        }
    }
    for (std::size_t row = 0; row < m_groups.size(); ++row) {
        m_groups[row].requested += requested[row];
        m_groups[row].demand += demand[row];
        m_groups[row].fairShare += fair[row];
    }
}

double Recorder::recordIdleJobs(const State& state, QueueId queue, GroupSums& group) {
    const Catalogue& catalogue = state.policy->catalogue();
    const Schedds& schedds = state.pool.schedds;
    const bool isWeighted = state.policy->settings.negotiator.useSlotWeights;
    double demand = 0;
    BatchId recorded;
    for (const RequestId id : schedds.queues().waiting(queue)) {
        const Request& request = catalogue.requests[id];
        demand += static_cast<double>(schedds.queues().idleJobs(id)) * (isWeighted ? request.weight : 1);
        if (std::exchange(recorded, request.batch) == request.batch) {
            continue;
        }
        const BatchProgress& progress = schedds.progress(request.batch);
        const std::int64_t idle = schedds.queues().idleJobs(request.batch) + progress.unmaterialized;
        demand += static_cast<double>(progress.unmaterialized) * (isWeighted ? request.weight : 1);
        group.idleJobs += static_cast<double>(idle);
        group.secondsWaited += schedds.line(request.batch).secondsWaited(idle, state.now);
    }
    return demand;
}

void Recorder::afterInterval(const State& state, Seconds length) {
    const Catalogue& catalogue = state.policy->catalogue();
    const bool isWeighted = state.policy->settings.negotiator.useSlotWeights;
    for (const QueueId queue : catalogue.queues.ids()) {
        const QueueTally& tally = state.pool.schedds.tally(queue);
        const double meanUsage = (isWeighted ? tally.weight : tally.jobs).sumUpTo(state.now) / length;
        SubmitterSums& submitter = m_submitters[catalogue.queues[queue].submitter];
        submitter.meanUsage += meanUsage;
        submitter.finished += static_cast<double>(tally.finished);
        submitter.evicted += static_cast<double>(tally.evicted);
        GroupSums& group = m_groups[m_rows.of(catalogue.queues[queue].submitter)];
        group.meanUsage += meanUsage;
        group.lostWork += isWeighted ? tally.lostWeightSeconds : tally.lostJobSeconds;
    }
    m_pool.draining += state.pool.emptyOnDraining.sumUpTo(state.now) / length;
    m_totals.addInterval(state, m_rows, length, m_poolSize);
    m_isInInterval = false;
    m_entryStart = m_cyclesInEntry == 0 ? state.now - length : m_entryStart;
    if (++m_cyclesInEntry == m_result.cyclesPerEntry) {
        closeEntry();
    }
}

Result Recorder::take(const std::optional<State>& state) {
    if (m_cyclesInEntry > 0 && !m_isInInterval) {
        closeEntry();
    }
    m_result.totals = m_totals.take(state, m_rows);
    for (const BatchId batch : IdRange<BatchId>{m_result.batches.size()}) {
        m_result.batches[batch.index()].started = state ? state->pool.schedds.progress(batch).started : 0;
    }
    return std::move(m_result);
}

} // namespace quotalab
