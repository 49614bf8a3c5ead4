#include "core/simulation/recorder.h"

namespace quotalab {

Recorder::Recorder(const Simulation& simulation, std::size_t cycles) : m_simulation(simulation) {
    const Market& market = simulation.market();
    const auto series = [cycles] {
        Series empty;
        empty.reserve(cycles);
        return empty;
    };
    m_result.weighted = market.settings.useSlotWeights;
    for (const GroupId id : market.tree.ids()) {
        const Group& group = market.tree[id];
        const std::size_t parent = group.parent.valid() ? group.parent.index() : 0;
        m_result.groups.push_back({group.settings.name, parent, series(), series(), series(), series()});
    }
    const auto& submitters = simulation.ads().submitters;
    for (const SubmitterId id : submitters.ids()) {
        m_result.submitters.push_back(
            {submitters[id], market.accountant.groupOf(id).index(), series(), series(), series()});
    }
}

std::size_t Recorder::figuresPerCycle(const Simulation& simulation) {
    return 2 + 4 * simulation.market().tree.size() + 3 * simulation.ads().submitters.size();
}

void Recorder::record(const CycleOutcome& outcome) {
    const Market& market = m_simulation.market();
    m_result.time.push_back(market.moment.now());
    m_result.poolSize.push_back(outcome.poolSize);
    for (const GroupId id : market.tree.ids()) {
        const Share share = market.tree.hasGroups() ? outcome.firstRound[id] : Share{};
        GroupResult& group = m_result.groups[id.index()];
        group.quota.push_back(share.quota.own);
        group.requested.push_back(share.request);
        group.allocated.push_back(share.allocated);
        group.usage.push_back(0);
    }
    for (const SubmitterId id : m_simulation.ads().submitters.ids()) {
        const Running& running = m_simulation.execution().running(id);
        const double usage = m_result.weighted ? running.weight : static_cast<double>(running.jobs);
        SubmitterResult& submitter = m_result.submitters[id.index()];
        submitter.matches.push_back(0);
        submitter.usage.push_back(usage);
        submitter.priority.push_back(market.accountant.account(id).priority);
        m_result.groups[submitter.group].usage.back() += usage;
    }
    for (const Match& match : outcome.matches) {
        ++m_result.submitters[match.serving.submitter.index()].matches.back();
    }
}

} // namespace quotalab
