#include "core/simulation/recorder.h"

#include "core/accountant/six_decimals.h"
#include "core/base/text.h"
#include "core/quota/allocation.h"
#include "core/simulation/cycle_spans.h"

#include <array>

namespace quotalab {
namespace {

std::array<Series*, seriesPerGroup> seriesOf(GroupResult& group) {
    return {&group.quota,     &group.requested, &group.allocated, &group.usage,      &group.demand,
            &group.fairShare, &group.matches,   &group.idleJobs,  &group.waitingTime};
}

/// Counted as the pool's size is.
double unclaimedIn(const Market& market) {
    double unclaimed = 0;
    for (const SlotClassId id : market.slotTable.classesOnOffer()) {
        const SlotClass& slotClass = market.slotTable[id];
        const Slot& slot = slotClass.likeness;
        if (slot.claim) {
            continue;
        }
        const SlotFacts& facts = slotClass.facts.value();
        const bool byCores = !market.settings.negotiator.useSlotWeights && market.catalogue.isPartitionable(slot);
        if (facts.visible && facts.inPoolSize) {
            unclaimed += static_cast<double>(slotClass.count) *
                         (byCores ? static_cast<double>(slot.resources.cpus) : facts.weight);
        }
    }
    // The last bit of a sum of fractions would depend on how the slots fall into classes.
    return sixDecimals(unclaimed);
}

} // namespace

Recorder::Recorder(const Simulation& simulation, std::size_t cycles, bool withSubmitters)
    : m_simulation(simulation), m_market(simulation.market()), m_cycles(cycles),
      m_ages(simulation.ads().owners.size()) {
    m_result.weighted = m_market.settings.negotiator.useSlotWeights;
    m_result.rules = simulation.negotiator().rules();
    m_result.batches.resize(m_ages.size());
    followTree();
    if (!withSubmitters) {
        return;
    }
    const auto& submitters = simulation.ads().submitters;
    for (const SubmitterId id : submitters.ids()) {
        m_result.submitters.push_back(
            {submitters[id], m_rows[m_market.accountant.groupOf(id)], zerosSoFar(), zerosSoFar(), zerosSoFar()});
    }
}

Series Recorder::zerosSoFar() const {
    Series series;
    series.reserve(m_cycles);
    series.resize(m_result.time.size());
    return series;
}

void Recorder::followTree() {
    m_rows = {};
    for (const GroupId id : m_market.tree.ids()) {
        const Group& group = m_market.tree[id];
        const auto [entry, isNew] =
            m_rowsByLowerName.try_emplace(lowerCase(group.settings.name), m_result.groups.size());
        m_rows.add(entry->second);
        if (isNew) {
            m_result.groups.push_back({group.settings.name, group.parent.valid() ? m_rows[group.parent] : 0});
            for (Series* series : seriesOf(m_result.groups.back())) {
                *series = zerosSoFar();
            }
        }
    }
}

void Recorder::record(const CycleOutcome& outcome) {
    m_result.time.push_back(m_market.moment.now());
    m_result.poolSize.push_back(outcome.poolSize);
    m_result.idle.push_back(unclaimedIn(m_market));
    for (GroupResult& group : m_result.groups) {
        for (Series* series : seriesOf(group)) {
            series->push_back(0);
        }
    }
    for (const GroupId id : outcome.firstRound.ids()) {
        const Share& share = outcome.firstRound[id];
        GroupResult& group = m_result.groups[m_rows[id]];
        group.quota.back() = share.quota.own;
        group.requested.back() = share.request;
        group.allocated.back() = share.allocated;
    }
    for (const SubmitterId id : m_simulation.ads().submitters.ids()) {
        recordUsage(id);
        recordQueue(id);
    }
    for (GroupResult& group : m_result.groups) {
        group.waitingTime.back() /= std::max(1.0, group.idleJobs.back());
    }
    for (const Match& match : outcome.matches) {
        ++groupOf(match.serving.submitter).matches.back();
        if (!m_result.submitters.empty()) {
            ++m_result.submitters[match.serving.submitter.index()].matches.back();
        }
    }
    recordFairShares(outcome.poolSize);
}

GroupResult& Recorder::groupOf(SubmitterId submitter) {
    return m_result.groups[m_rows[m_market.accountant.groupOf(submitter)]];
}

void Recorder::recordUsage(SubmitterId submitter) {
    const double usage = m_simulation.usageOf(submitter);
    GroupResult& group = groupOf(submitter);
    group.usage.back() += usage;
    group.demand.back() += usage;
    if (!m_result.submitters.empty()) {
        SubmitterResult& row = m_result.submitters[submitter.index()];
        const Account& account = m_market.accountant.account(submitter);
        row.matches.push_back(0);
        row.usage.push_back(usage);
        row.priority.push_back(account.priority);
        row.priorityFactor = account.priorityFactor;
    }
}

void Recorder::recordQueue(SubmitterId submitter) {
    const double now = m_market.moment.now();
    const std::size_t cycle = m_result.time.size() - 1;
    GroupResult& group = groupOf(submitter);
    for (const BatchId batch : m_market.queues.waiting(submitter)) {
        const std::int64_t idle = m_market.queues.idleJobs(batch);
        const double weight = m_market.settings.negotiator.useSlotWeights ? m_simulation.ads().idleWeights[batch] : 1;
        m_ages[batch].update(cycle, now, m_simulation.pool().submittedJobs(batch), idle);
        group.demand.back() += static_cast<double>(idle) * weight;
        group.idleJobs.back() += static_cast<double>(idle);
        group.waitingTime.back() += m_ages[batch].secondsWaited(now);
        if (!isHeldByOwnLimits(batch)) {
            extend(m_result.batches[batch.index()].waiting, cycle);
        }
    }
}

bool Recorder::isHeldByOwnLimits(BatchId batch) const {
    const Account& account = m_market.accountant.account(m_market.queues.ownerOf(batch));
    return (account.ceiling >= 0 && account.usage + 1 > account.ceiling) ||
           !m_simulation.negotiator().concurrency().admits(m_market.catalogue.jobs[batch].claimant);
}

void Recorder::recordFairShares(double poolSize) {
    Table<GroupId, double> demand;
    for (const std::size_t row : m_rows) {
        demand.add(m_result.groups[row].demand.back());
    }
    const Table<GroupId, double> fair = fairShares(m_market.tree, poolSize, demand);
    for (const GroupId id : fair.ids()) {
        m_result.groups[m_rows[id]].fairShare.back() = fair[id];
    }
}

Result Recorder::take() {
    for (const BatchId batch : m_ages.ids()) {
        m_result.batches[batch.index()].started = m_simulation.pool().execution().startedJobs(batch);
    }
    return std::move(m_result);
}

} // namespace quotalab
