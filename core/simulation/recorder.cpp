#include "core/simulation/recorder.h"

#include "core/base/text.h"
#include "core/quota/allocation.h"
#include "core/simulation/cycle_spans.h"

#include <array>

namespace quotalab {
namespace {

constexpr std::array groupSeries{&GroupResult::quota,   &GroupResult::requested, &GroupResult::allocated,
                                 &GroupResult::usage,   &GroupResult::demand,    &GroupResult::fairShare,
                                 &GroupResult::matches, &GroupResult::idleJobs,  &GroupResult::waitingTime};
constexpr std::array submitterSeries{&SubmitterResult::matches, &SubmitterResult::usage, &SubmitterResult::priority};
static_assert(groupSeries.size() == seriesPerGroup && submitterSeries.size() == seriesPerSubmitter);

bool isHeldByOwnLimits(const State& state, RequestId request) {
    const Catalogue& catalogue = state.policy->catalogue();
    const Account& account = state.negotiator.accountant().account(catalogue.submitterOf(request));
    return (account.ceiling >= 0 && account.usage + 1 > account.ceiling) ||
           (catalogue.usesConcurrencyLimits &&
            !state.negotiator.concurrency().admits(catalogue.jobOf(request).claimant));
}

} // namespace

Recorder::Recorder(const Model& model, std::int64_t cycles, std::int64_t cyclesPerEntry, bool withSubmitters)
    : m_entries(static_cast<std::size_t>((cycles + cyclesPerEntry - 1) / cyclesPerEntry)),
      m_submitters(model.catalogue().submitters.size()), m_policy(model.firstPolicy()),
      m_ages(model.catalogue().jobs.size()) {
    m_result.cyclesPerEntry = cyclesPerEntry;
    m_result.weighted = m_policy->settings.negotiator.useSlotWeights;
    m_result.rules = model.scenario().experiments.rules();
    m_result.batches.resize(m_ages.size());
    followTree(m_policy->plan.tree);
    if (!withSubmitters) {
        return;
    }
    for (const std::string& name : model.catalogue().submitters) {
        m_result.submitters.push_back({name, m_rows[m_policy->plan.tree.groupOfSubmitter(name)]});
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
void Recorder::followTree(const GroupTree& tree) {
    m_rows = {};
    for (const GroupId id : tree.ids()) {
        const Group& group = tree[id];
        const auto [entry, isNew] =
            m_rowsByLowerName.try_emplace(lowerCase(group.settings.name), m_result.groups.size());
        m_rows.add(entry->second);
        if (isNew) {
            m_result.groups.push_back({group.settings.name, group.parent.valid() ? m_rows[group.parent] : 0});
            m_groups.emplace_back();
            for (const auto series : groupSeries) {
                m_result.groups.back().*series = zerosSoFar();
            }
        }
    }
}

void Recorder::closeEntry() {
    const auto cycles = static_cast<double>(std::exchange(m_cyclesInEntry, 0));
    const auto add = [cycles](Series& series, auto sum) { series.push_back(static_cast<double>(sum) / cycles); };
    const PoolSums pool = std::exchange(m_pool, {});
    add(m_result.poolSize, pool.poolSize);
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
        group.waitingTime.push_back(sums.secondsWaited / std::max(1.0, sums.idleJobs));
    }
    for (std::size_t row = 0; row < m_result.submitters.size(); ++row) {
        const SubmitterSums sums = std::exchange(m_submitters[SubmitterId(row)], {});
        SubmitterResult& submitter = m_result.submitters[row];
        add(submitter.matches, sums.matches);
        add(submitter.usage, sums.usage);
        add(submitter.priority, sums.priority);
    }
}

void Recorder::add(const StoreTally& tally) {
    m_pool.store.syncs += tally.syncs;
    m_pool.store.matchRecordsWritten += tally.matchRecordsWritten;
    m_pool.store.matchRecordsLost += tally.matchRecordsLost;
}

Problems Recorder::afterCycle(const State& state, const CycleOutcome& outcome, Matcher& /*matcher*/) {
    if (m_policy != state.policy) {
        m_policy = state.policy;
        followTree(m_policy->plan.tree);
    }
    if (m_cyclesInEntry++ == 0) {
        m_result.time.push_back(state.now);
    }
    m_pool.poolSize += outcome.poolSize;
    m_pool.idle += state.negotiator.pool().unclaimed;
    for (const GroupId id : outcome.firstRound.ids()) {
        const Share& share = outcome.firstRound[id];
        GroupSums& group = m_groups[m_rows[id]];
        group.quota += share.quota.own;
        group.requested += share.request;
        group.allocated += share.allocated;
    }

    const Catalogue& catalogue = m_policy->catalogue();
    const Accountant& accountant = state.negotiator.accountant();
    Table<GroupId, double> demand(m_rows.size());
    for (const QueueId queue : catalogue.queues.ids()) {
        const SubmitterId submitter = catalogue.queues[queue].submitter;
        const GroupId group = accountant.groupOf(submitter);
        const double usage = state.usageOf(queue);
        m_groups[m_rows[group]].usage += usage;
        demand[group] += usage;
        recordQueue(state, queue, m_groups[m_rows[group]], demand[group]);
        m_submitters[submitter].usage += usage;
    }
    for (std::size_t index = 0; index < m_result.submitters.size(); ++index) {
        const Account& account = accountant.account(SubmitterId(index));
        m_submitters[SubmitterId(index)].priority += account.priority;
        m_result.submitters[index].priorityFactor = account.priorityFactor;
    }
    for (const Match& match : outcome.matches) {
        ++m_groups[m_rows[accountant.groupOf(match.serving.submitter)]].matches;
        ++m_submitters[match.serving.submitter].matches;
    }
    const Table<GroupId, double> fair = fairShares(m_policy->plan.tree, outcome.poolSize, demand);
    for (const GroupId id : fair.ids()) {
        m_groups[m_rows[id]].demand += demand[id];
        m_groups[m_rows[id]].fairShare += fair[id];
    }
    if (m_cyclesInEntry == m_result.cyclesPerEntry) {
        closeEntry();
    }
    return {};
}

void Recorder::recordQueue(const State& state, QueueId queue, GroupSums& group, double& demand) {
    const Catalogue& catalogue = m_policy->catalogue();
    const Schedds& schedds = state.pool.schedds;
    BatchId recorded;
    for (const RequestId id : schedds.queues().waiting(queue)) {
        const Request& request = catalogue.requests[id];
        demand += static_cast<double>(schedds.queues().idleJobs(id)) *
                  (m_policy->settings.negotiator.useSlotWeights ? request.idleWeight : 1);
        if (std::exchange(recorded, request.batch) == request.batch) {
            continue;
        }
        const std::int64_t idle = schedds.queues().idleJobs(request.batch);
        QueueAges& ages = m_ages[request.batch];
        ages.update(static_cast<std::size_t>(state.cyclesDone - 1), state.now,
                    schedds.progress(request.batch).submitted, idle);
        group.idleJobs += static_cast<double>(idle);
        group.secondsWaited += ages.secondsWaited(state.now);
        if (!isHeldByOwnLimits(state, id)) {
            extend(m_result.batches[request.batch.index()].waiting, m_result.time.size() - 1);
        }
    }
}

Result Recorder::take(const std::optional<State>& state) {
    if (m_cyclesInEntry > 0) {
        closeEntry();
    }
    for (const BatchId batch : m_ages.ids()) {
        m_result.batches[batch.index()].started = state ? state->pool.schedds.progress(batch).started : 0;
    }
    return std::move(m_result);
}

} // namespace quotalab
