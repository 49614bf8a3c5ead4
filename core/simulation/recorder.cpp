#include "core/simulation/recorder.h"

namespace quotalab {

Recorder::Recorder(const Simulation& simulation, std::size_t cycles) : m_simulation(simulation), m_cycles(cycles) {
    const Market& market = simulation.market();
    m_result.weighted = market.settings.useSlotWeights;
    followTree();
    const auto& submitters = simulation.ads().submitters;
    for (const SubmitterId id : submitters.ids()) {
        m_result.submitters.push_back(
            {submitters[id], m_rows[market.accountant.groupOf(id)], zerosSoFar(), zerosSoFar(), zerosSoFar()});
    }
}

Series Recorder::zerosSoFar() const {
    Series series;
    series.reserve(m_cycles);
    series.resize(m_result.time.size());
    return series;
}

void Recorder::followTree() {
    const GroupTree& tree = m_simulation.market().tree;
    m_rows = {};
    for (const GroupId id : tree.ids()) {
        const Group& group = tree[id];
        const auto [entry, isNew] =
            m_rowsByLowerName.try_emplace(lowerCase(group.settings.name), m_result.groups.size());
        m_rows.add(entry->second);
        if (isNew) {
            const std::size_t parent = group.parent.valid() ? m_rows[group.parent] : 0;
            m_result.groups.push_back(
                {group.settings.name, parent, zerosSoFar(), zerosSoFar(), zerosSoFar(), zerosSoFar()});
        }
    }
}

void Recorder::record(const CycleOutcome& outcome) {
    const Market& market = m_simulation.market();
    m_result.time.push_back(market.moment.now());
    m_result.poolSize.push_back(outcome.poolSize);
    for (GroupResult& group : m_result.groups) {
        for (Series* series : {&group.quota, &group.requested, &group.allocated, &group.usage}) {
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
        const Running& running = m_simulation.pool().execution().running(id);
        const double usage = market.settings.useSlotWeights ? running.weight : static_cast<double>(running.jobs);
        SubmitterResult& submitter = m_result.submitters[id.index()];
        submitter.matches.push_back(0);
        submitter.usage.push_back(usage);
        submitter.priority.push_back(market.accountant.account(id).priority);
        m_result.groups[m_rows[market.accountant.groupOf(id)]].usage.back() += usage;
    }
    for (const Match& match : outcome.matches) {
        ++m_result.submitters[match.serving.submitter.index()].matches.back();
    }
}

} // namespace quotalab
