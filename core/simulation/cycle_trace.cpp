#include "core/simulation/cycle_trace.h"

#include "core/simulation/checkpoints.h"
#include "core/simulation/ledger/ledger_totals.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Notes the pool and the negotiator's decisions in one cycle of a run.
class CycleTracer final : public Observer {
public:
    CycleTracer(const Scenario& scenario, std::int64_t cycle, Bookkeeper& bookkeeper)
        : m_scenario(scenario), m_cycle(cycle), m_bookkeeper(bookkeeper) {}

    bool wantsTraces(const State& state) const override { return state.cyclesDone == m_cycle; }

    void beforeCycle(const State& state, Matcher& matcher) override {
        if (state.cyclesDone != m_cycle) {
            return;
        }
        m_bookkeeper.keepIdleBatches();
        m_trace.cycle = static_cast<std::size_t>(m_cycle);
        m_trace.settings = state.policy->settings;
        m_trace.tree = state.policy->plan.tree;
        m_trace.rules = m_scenario.experiments.rules();
        m_trace.groups = Table<GroupId, TracedGroup>(m_trace.tree.size());
        m_trace.slotsBefore = slotsOf(state, matcher);
        sumUsage(state, &TracedGroup::runningBefore);
    }

    Problems afterNegotiating(const State& state, const CycleOutcome& outcome, Meter& /*meter*/) override {
        if (state.cyclesDone != m_cycle || m_hadCycle || outcome.negotiator != 0) {
            return {};
        }
        m_trace.poolSize = outcome.poolSize;
        m_trace.negotiation = *outcome.trace;
        sumUsage(state, &TracedGroup::usage);
        const Startds& startds = state.pool.startds;
        for (const Match& match : outcome.matches) {
            TracedMatch& traced = m_trace.matches.emplace_back(
                TracedMatch{m_indexes[match.slot], state.policy->catalogue().requests[match.request].batch.index(),
                            state.negotiator().accountant().groupOf(match.serving.submitter), match.cost,
                            startds.exists(match.slot) && startds[match.slot].claim.preemptor.valid()});
            for (const SlotId victim : match.victims) {
                traced.victims.push_back(m_indexes[victim]);
            }
        }
        return {};
    }

    void afterCycle(const State& state, std::span<Matcher> matchers) override {
        if (state.cyclesDone == m_cycle) {
            m_trace.slotsAfter = slotsOf(state, matchers.front());
            // So far the usage is as the shown negotiator left it.
            for (TracedGroup& group : m_trace.groups) {
                group.fromOtherNegotiators = -std::exchange(group.usage, 0);
            }
            sumUsage(state, &TracedGroup::usage);
            for (TracedGroup& group : m_trace.groups) {
                group.fromOtherNegotiators += group.usage;
            }
            for (const TracedSlot& slot : m_trace.slotsBefore) {
                if (slot.running && !slot.visible && state.negotiators.size() > 1) {
                    m_trace.groups[slot.holder].fromOtherNegotiators += slot.weight;
                }
            }
            listWaiting(state);
            m_hadCycle = true;
        }
    }

    void afterInterval(const State& state, Seconds /*length*/) override {
        if (!m_hadCycle) {
            return;
        }
        const LedgerEntry& entry = m_bookkeeper.entry();
        m_trace.resources = resourceNamesOf(state.policy->catalogue());
        m_trace.unused = entry.unused;
        for (const GroupId group : m_trace.tree.ids()) {
            m_trace.groups[group].entry = entry.groups[m_bookkeeper.rows().of(0, group)];
        }
        m_isComplete = true;
    }

    std::optional<CycleTrace> take() { return m_isComplete ? std::optional(std::move(m_trace)) : std::nullopt; }

private:
    std::vector<TracedSlot> slotsOf(const State& state, Matcher& matcher) {
        const Catalogue& catalogue = matcher.catalogue();
        std::vector<TracedSlot> traced;
        traced.reserve(state.pool.startds.capacity());
        for (const SlotId id : state.pool.startds.inPoolOrder()) {
            const Slot& slot = state.pool.startds[id];
            const SlotFacts facts = matcher.factsOf(slot);
            m_indexes.grownTo(id) = traced.size();
            traced.push_back({.position = slot.position,
                              .partitionable = catalogue.isPartitionable(slot),
                              .visible = facts.visible,
                              .cpus = slot.resources.cpus,
                              .weight = facts.weight,
                              .holder = slot.isClaimed()
                                            ? state.negotiator().accountant().groupOf(catalogue.holderOf(slot))
                                            : GroupId(),
                              .running = slot.hasJob(),
                              .draining = slot.isDraining});
        }
        return traced;
    }

    TracedGroup& groupOf(const State& state, QueueId queue) {
        return m_trace
            .groups[state.negotiator().accountant().groupOf(state.policy->catalogue().queues[queue].submitter)];
    }

    void sumUsage(const State& state, double TracedGroup::* figure) {
        for (const QueueId queue : state.policy->catalogue().queues.ids()) {
            groupOf(state, queue).*figure += state.usageOf(queue);
        }
    }

    void listWaiting(const State& state) {
        const Catalogue& catalogue = state.policy->catalogue();
        const Schedds& schedds = state.pool.schedds;
        for (const IdleBatch& idle : m_bookkeeper.idleBatches()) {
            const Request& request = catalogue.requests[idle.request];
            groupOf(state, request.queue)
                .waiting.push_back(
                    {.batch = request.batch.index(),
                     .jobs = schedds.queues().idleJobs(request.batch) + schedds.progress(request.batch).unmaterialized,
                     .holdup = idle.holdup});
        }
    }

    const Scenario& m_scenario;
    std::int64_t m_cycle;
    Bookkeeper& m_bookkeeper;
    CycleTrace m_trace;
    Table<SlotId, std::size_t> m_indexes; ///< They point into the slots that were last listed.
    bool m_hadCycle = false;
    bool m_isComplete = false;
};

} // namespace

Outcome<CycleTrace> traceCycle(const Checkpoints& checkpoints, std::size_t cycle, const Progress& progress) {
    const auto wanted = static_cast<std::int64_t>(cycle);
    Runner runner(checkpoints.model(), progress);
    Bookkeeper bookkeeper(checkpoints.model().scenario());
    if (const Checkpoints::Checkpoint* checkpoint = checkpoints.before(wanted)) {
        runner.resumeFrom(checkpoint->state);
        bookkeeper = checkpoint->bookkeeper;
    }
    CycleTracer tracer(checkpoints.model().scenario(), wanted, bookkeeper);
    Problems problems = runner.run(wanted + 1, {&bookkeeper, &tracer});
    std::optional<CycleTrace> trace = problems.empty() ? tracer.take() : std::nullopt;
    for (const auto& [from, earlier] : checkpoints.model().settings()) {
        if (trace && from <= wanted) {
            trace->groupsHaveChanged |=
                !std::ranges::equal(earlier.negotiator.groups, trace->settings.negotiator.groups, {},
                                    &GroupSettings::name, &GroupSettings::name);
        }
    }
    return {std::move(trace), std::move(problems)};
}

Outcome<CycleTrace> traceCycle(const Scenario& scenario, std::size_t cycle, const Progress& progress) {
    auto [model, problems] = Model::compile(scenario, progress);
    Outcome<CycleTrace> traced = model ? traceCycle(Checkpoints(*model), cycle, progress) : Outcome<CycleTrace>{};
    append(problems, traced.problems);
    return {std::move(traced.value), std::move(problems)};
}

} // namespace quotalab
