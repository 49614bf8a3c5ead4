#include "core/simulation/ledger/bookkeeper.h"

#include "core/simulation/ledger/unused_capacity.h"

namespace quotalab {

Problems Bookkeeper::afterNegotiating(const State& state, const CycleOutcome& outcome, Meter& meter) {
    const Policy& policy = *state.policy;
    if (m_policy != state.policy) {
        m_policy = state.policy;
        m_kinds = std::make_shared<const JobKinds>(*m_scenario, policy, meter);
        m_rows.follow(m_policy);
        m_turns.resize(state.negotiators.size());
        m_poolSizes.resize(state.negotiators.size());
        m_gains.resize(m_rows.all().size());
    }
    if (outcome.trace) {
        const Negotiator& negotiator = state.negotiators[outcome.negotiator];
        m_turns[outcome.negotiator] = turnFactsOf(negotiator.plan(), outcome, negotiator.accountant());
        m_poolSizes[outcome.negotiator] = outcome.poolSize;
    }
    const Catalogue& catalogue = policy.catalogue();
    for (const Match& match : outcome.matches) {
        const Request& request = catalogue.requests[match.request];
        Gains& gains = m_gains[m_rows.of(match.serving.submitter)];
        const bool withLeftovers =
            match.isPartitionable && state.pool.schedds.settingsOf(request.queue).claimPartitionableLeftovers;
        // With leftovers, one match may bring a whole machine, whatever it was charged.
        const double gain = withLeftovers
                                ? static_cast<double>(std::max(match.freeCpus, request.size.cpus)) * request.weight /
                                      static_cast<double>(std::max<std::int64_t>(request.size.cpus, 1))
                            : match.isPartitionable ? std::min(match.cost, request.weight)
                                                    : match.cost;
        (match.kind == OfferKind::PreemptByRank       ? gains.byRank
         : match.kind == OfferKind::PreemptByPriority ? gains.byPriority
                                                      : gains.unclaimed) += gain;
        gains.onPartitionable |= match.isPartitionable;
        gains.withLeftovers |= withLeftovers;
        gains.fewestCpus = std::min(gains.fewestCpus, request.size.cpus);
        ++gains.matches;
    }
    m_jobsCouldStart |= !outcome.matches.empty();
    return {};
}

void Bookkeeper::afterCycle(const State& state, std::span<Matcher> matchers) {
    CycleFacts facts{state, matchers, *m_kinds, m_poolSizes, poolFiguresOf(state, m_poolSizes)};
    facts.hasExperiments = m_scenario->experiments.rules() != AllocationRules();
    facts.groups.resize(m_gains.size());
    const double ownPart = ownPartOf(m_poolSizes, facts.pool.size);
    for (std::size_t negotiator = 0; negotiator < m_turns.size(); ++negotiator) {
        for (const GroupId group : m_turns[negotiator].ids()) {
            TurnFacts turns = m_turns[negotiator][group];
            turns.written *= ownPart;
            facts.groups[m_rows.of(negotiator, group)].turns += turns;
        }
    }
    for (std::size_t row = 0; row < m_gains.size(); ++row) {
        facts.groups[row].gains = std::exchange(m_gains[row], {});
    }
    surveyPool(facts, *m_scenario, m_rows);
    std::vector<double> demand;
    std::ranges::transform(facts.groups, std::back_inserter(demand), &GroupFacts::demand);
    const std::vector<double> fair = fairSharesOf(*m_policy, m_rows, m_poolSizes, facts.pool.size, demand);

    m_entry.capacity = facts.pool.size;
    m_entry.jobsWait = !facts.idle.empty();
    m_entry.unused.clear();
    m_entry.groups.resize(facts.groups.size());
    double usage = 0;
    for (std::size_t row = 0; row < facts.groups.size(); ++row) {
        GroupEntry& group = m_entry.groups[row];
        facts.groups[row].fairShare = fair[row];
        usage += group.usage = facts.groups[row].usage;
        group.due = 0;
        for (Split* split : {&group.shortfall, &group.excess, &group.unused}) {
            split->clear();
        }
        m_jobsCouldStart |= facts.groups[row].startable > 0;
    }
    splitFreeCapacity(facts, m_entry);
    const double draining = state.pool.emptyOnDraining.level();
    m_entry.unused.limitTo(facts.pool.unclaimed - draining);
    m_entry.unused.add(CauseKind::Draining, draining);
    if (m_scenario->stale.slotAds > 0) {
        m_entry.unused.add(m_entry.jobsWait ? CauseKind::StaleAds : CauseKind::NoJobs,
                           facts.pool.size - facts.pool.unclaimed - usage);
    }
    followBackstories(facts, m_stories);
    splitShortfalls(facts, m_stories, m_entry);
    for (std::size_t row = 0; row < m_stories.size(); ++row) {
        for (const auto [cause, amount] : m_stories[row].excess) {
            m_entry.groups[row].excess.add(kindOf(cause) == CauseKind::HeldQuota ? causeOf(CauseKind::Overlap) : cause,
                                           amount);
        }
    }
    noteStarving(facts);
    if (m_keepsIdleBatches) {
        m_idleBatches = withHoldups(facts, m_stories, m_entry);
    }
}

void Bookkeeper::noteStarving(const CycleFacts& facts) {
    const Catalogue& catalogue = m_policy->catalogue();
    m_starving.clear();
    for (const IdleBatch& batch : facts.idle) {
        const JobKind& kind = m_kinds->all[batch.kind];
        const GroupFacts& group = facts.groups[batch.row];
        const QueueId queue = catalogue.requests[batch.request].queue;
        const SubmitterId submitter = catalogue.queues[queue].submitter;
        if (kind.cpus > 1 && kind.fitsPartitionable && !batch.obstacle.valid() &&
            facts.state.pool.schedds.running(queue).count == 0 && group.usage >= 2 * static_cast<double>(kind.cpus) &&
            (m_starving.empty() || m_starving.back().submitter != submitter)) {
            m_starving.push_back({submitter, kind.cpus, group.gains.fewestCpus < kind.cpus ? group.gains.matches : 0});
        }
    }
}

/// The entry so far is of one instant. Jobs have since ended and begun, which this spreads over the interval.
void Bookkeeper::afterInterval(const State& state, Seconds length) {
    const Catalogue& catalogue = m_policy->catalogue();
    const bool isWeighted = m_policy->settings.negotiator.useSlotWeights;
    std::vector<double> means(m_entry.groups.size());
    for (const QueueId queue : catalogue.queues.ids()) {
        const QueueTally& tally = state.pool.schedds.tally(queue);
        means[m_rows.of(catalogue.queues[queue].submitter)] +=
            (isWeighted ? tally.weight : tally.jobs).sumUpTo(state.now) / length;
    }
    double used = 0;
    for (std::size_t row = 0; row < means.size(); ++row) {
        GroupEntry& group = m_entry.groups[row];
        used += group.usage = means[row];
        const double lacking = group.due - group.usage > negligible ? group.due - group.usage : 0;
        group.shortfall.limitTo(lacking);
        if (const double rest = lacking - group.shortfall.total(); rest > negligible) {
            group.shortfall.add(CauseKind::Delay, rest);
        }
    }
    m_entry.used = std::min(used, m_entry.capacity);
    const double unused = m_entry.capacity - m_entry.used > negligible ? m_entry.capacity - m_entry.used : 0;
    Split& split = m_entry.unused;
    split.add(CauseKind::Draining,
              state.pool.emptyOnDraining.sumUpTo(state.now) / length - split.of(CauseKind::Draining) - negligible);
    split.limitTo(unused);
    if (const double rest = unused - split.total(); rest > negligible) {
        const bool waitsForACycle =
            m_entry.jobsWait || (m_jobsCouldStart && m_scenario->timing && split.of(CauseKind::NoJobs) == 0);
        split.add(waitsForACycle ? CauseKind::Delay : CauseKind::NoJobs, rest);
    }
    m_jobsCouldStart = false;
}

} // namespace quotalab
