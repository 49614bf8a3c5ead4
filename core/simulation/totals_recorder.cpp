#include "core/simulation/totals_recorder.h"

namespace quotalab {

TotalsRecorder::TotalsRecorder(const Model& model) : m_warmUp(model.scenario().warmUp) {
    for (const OtherResource& resource : model.catalogue().otherResources) {
        m_totals.resources.push_back(resource.amount.spelling());
    }
}

void TotalsRecorder::makeRoomFor(const GroupRows& rows) {
    if (m_totals.groups.size() < rows.all().size()) {
        m_totals.groups.resize(rows.all().size(), {.resourceSeconds = std::vector<double>(m_totals.resources.size())});
    }
}

void TotalsRecorder::addInterval(const State& state, const GroupRows& rows, Seconds length, double poolSize) {
    // The warm-up is only dropped once it is over, so that a run that ends within it still has figures.
    if (const Seconds start = state.now - length; !m_isWarm && start >= m_warmUp) {
        m_isWarm = true;
        m_totals = {.from = start, .resources = std::move(m_totals.resources)};
    }
    makeRoomFor(rows);
    m_totals.seconds += length;
    m_totals.poolWeightSeconds += poolSize * length;
    const Catalogue& catalogue = state.policy->catalogue();
    const bool isWeighted = state.policy->settings.negotiator.useSlotWeights;
    for (const QueueId queue : catalogue.queues.ids()) {
        const QueueTally& tally = state.pool.schedds.tally(queue);
        GroupTotals& group = m_totals.groups[rows.of(catalogue.queues[queue].submitter)];
        group.weightSeconds += (isWeighted ? tally.weight : tally.jobs).sumUpTo(state.now);
        group.evicted += tally.evicted;
        group.lostWork += isWeighted ? tally.lostWeightSeconds : tally.lostJobSeconds;
        for (std::size_t resource = 0; resource < tally.resources.size(); ++resource) {
            group.resourceSeconds[resource] += tally.resources[resource].sumUpTo(state.now);
        }
        group.waitsToStart.add(tally.waitsToStart);
        group.waitsInVain.add(tally.waitsInVain);
    }
}

RunTotals TotalsRecorder::take(const std::optional<State>& state, const GroupRows& rows) {
    makeRoomFor(rows);
    if (state) {
        const Catalogue& catalogue = state->policy->catalogue();
        for (const BatchId batch : catalogue.jobs.ids()) {
            GroupTotals& group = m_totals.groups[rows.of(catalogue.submitterOf(catalogue.requestOf(batch, 0)))];
            state->pool.schedds.line(batch).addWaitsTo(group.waitsInVain, state->now);
        }
    }
    return std::move(m_totals);
}

} // namespace quotalab
