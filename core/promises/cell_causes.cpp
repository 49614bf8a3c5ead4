#include "core/promises/cell_causes.h"

#include "core/analysis/cause_words.h"
#include "core/base/parallel.h"
#include "core/config/group_edit.h"
#include "core/promises/trials.h"
#include "core/prose/prose.h"
#include "core/simulation/ledger/ledger_totals.h"
#include "core/simulation/simulate.h"

namespace quotalab {
namespace {

/// What the ledger says of a broken cell's group, summed over the cell's worst cycles.
struct CellLedger {
    const Promise* promise = nullptr;
    PromiseCell* cell = nullptr;
    Split causes{};
    double capacity = 0;
    double usage = 0;
    double due = 0; ///< A group that does not wait is due what it has.
};

class CellBookkeeper final : public Observer {
public:
    CellBookkeeper(const Bookkeeper& bookkeeper, std::vector<CellLedger>& ledgers)
        : m_bookkeeper(bookkeeper), m_ledgers(ledgers) {}

    Problems afterNegotiating(const State& /*state*/, const CycleOutcome& outcome, Meter& /*meter*/) override {
        for (const Match& match : outcome.matches) {
            m_preemptedByRank += match.kind == OfferKind::PreemptByRank ? 1 : 0;
            m_preemptedByPriority += match.kind == OfferKind::PreemptByPriority ? 1 : 0;
        }
        return {};
    }

    void afterInterval(const State& state, Seconds /*length*/) override {
        if (m_resources.empty()) {
            m_resources = resourceNamesOf(state.policy->catalogue());
        }
        m_hasDrained |= !state.pool.drainingMachines.empty() || state.policy->settings.defrag.isOn();
        for (CellLedger& ledger : m_ledgers) {
            if (ledger.cell->worst.cycles.contains(static_cast<std::size_t>(state.cyclesDone - 1))) {
                add(ledger);
            }
        }
    }

    void conclude(const CellLedger& ledger) const {
        const Promise& promise = *ledger.promise;
        PromiseCell& cell = *ledger.cell;
        std::tie(cell.causeCode, cell.cause) = promise.kind == PromiseKind::Holds
                                                   ? Words{"false-condition", "The condition is not true."}
                                               : promise.kind == PromiseKind::LostWork ? ofLostWork()
                                               : isOfQuota(ledger)                     ? ofQuota(ledger)
                                                                                       : ofLargest(ledger);
        // Otherwise it would seem that mending the largest cause keeps the promise.
        if (promise.isFloor() && isInCores(promise) && !isOfQuota(ledger) &&
            neededOf(ledger) - ledger.due >= static_cast<double>(cell.worst.cycles.size())) {
            cell.cause += " Mending that would not be enough. " + ofQuota(ledger).second;
        }
    }

private:
    using Words = std::pair<std::string, std::string>;

    static bool isAboutTooMuch(const Promise& promise) {
        return promise.isCap() || promise.kind == PromiseKind::LeftoversOnly;
    }

    void add(CellLedger& ledger) const {
        const LedgerEntry& entry = m_bookkeeper.entry();
        const Promise& promise = *ledger.promise;
        ledger.capacity += entry.capacity;
        if (!promise.isOfGroup()) {
            for (const auto [cause, amount] : entry.unused) {
                ledger.causes.add(cause, kindOf(cause) == CauseKind::NoJobs ? 0 : amount);
            }
            return;
        }
        for (std::size_t row = 0; row < entry.groups.size(); ++row) {
            if (!isInSubtree(m_bookkeeper.rows().all()[row].name, promise.group)) {
                continue;
            }
            const GroupEntry& group = entry.groups[row];
            ledger.usage += group.usage;
            ledger.due += group.due > 0 ? group.due : group.usage;
            for (const auto [cause, amount] : isAboutTooMuch(promise) ? group.excess : group.shortfall) {
                ledger.causes.add(cause, amount);
            }
        }
    }

    static bool isInCores(const Promise& promise) {
        return promise.kind != PromiseKind::StartWithin && promise.resource.empty();
    }

    /// The ledger counts in slot weight, and the promise in cores.
    static double neededOf(const CellLedger& ledger) {
        const Reading& reading = ledger.cell->worst;
        return reading.value > 0              ? ledger.usage * reading.needed / reading.value
               : ledger.promise->isFraction() ? reading.needed * ledger.capacity
                                              : reading.needed * static_cast<double>(reading.cycles.size());
    }

    /// Whether most of the gap would remain if the group had just what the config means it to have.
    static bool isOfQuota(const CellLedger& ledger) {
        const Promise& promise = *ledger.promise;
        if (!promise.isOfGroup() || ledger.causes.total() <= 0) {
            return promise.isOfGroup();
        }
        const double explained = isAboutTooMuch(promise) ? ledger.causes.total() : ledger.due - ledger.usage;
        return isInCores(promise) && explained < std::abs(neededOf(ledger) - ledger.usage) / 2;
    }

    static Words ofQuota(const CellLedger& ledger) {
        const bool isTooMuch = isAboutTooMuch(*ledger.promise);
        const double amount = isTooMuch ? ledger.usage - ledger.causes.total() : ledger.due;
        const auto cycles = static_cast<double>(ledger.cell->worst.cycles.size());
        const std::string figures =
            prose::rounded(amount / cycles, 0) + " of the pool's " + prose::rounded(ledger.capacity / cycles, 0);
        if (isTooMuch) {
            return {"quota-too-large", "Its quota, and the surplus that it may borrow, come to " + figures +
                                           " (GROUP_QUOTA, GROUP_QUOTA_DYNAMIC, GROUP_ACCEPT_SURPLUS)."};
        }
        return {"quota-too-small", "Its quota, and any surplus that it may borrow, come to only " + figures +
                                       " (GROUP_QUOTA, GROUP_QUOTA_DYNAMIC)."};
    }

    Words ofLargest(const CellLedger& ledger) const {
        const Split& causes = ledger.causes;
        const auto largest = std::ranges::max_element(causes, {}, &Split::Part::amount);
        if (largest == causes.end()) {
            return {"outside-the-pool",
                    "The negotiator counts the pool as full. The rest is in slots that it does not "
                    "see, or that no cores are left for (NEGOTIATOR_SLOT_CONSTRAINT, SLOT_WEIGHT)."};
        }
        const Cause cause = largest->cause;
        return {codeOf(cause, m_resources),
                isAboutTooMuch(*ledger.promise) ? explanationOfExcess(cause) : explanationOf(cause, m_resources)};
    }

    /// The ledger's own words are those of the group that goes without.
    std::string explanationOfExcess(Cause cause) const {
        switch (kindOf(cause)) {
        case CauseKind::Rounding:
            return "Each user's first match in a turn may overshoot the group's limit, by a large slot or by many "
                   "users "
                   "(NEGOTIATOR_CONSIDER_PREEMPTION).";
        case CauseKind::RunningJobs:
            return "It got the slots while nobody else wanted them, and keeps them until its claims end "
                   "(CLAIM_WORKLIFE).";
        case CauseKind::Overlap:
            return "It takes the slots that other groups' jobs cannot use (GROUP_ACCEPT_SURPLUS, GROUP_AUTOREGROUP).";
        case CauseKind::RankPreemption:
            return "The machines' Rank prefers its jobs, which preempt whatever the quotas say (RANK).";
        case CauseKind::PriorityPreemption:
            return "Its jobs preempt others beyond its share (PREEMPTION_REQUIREMENTS).";
        case CauseKind::Oversubscription:
            return "A parent's quota counts on top of its subgroups' (NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION).";
        default:
            return explanationOf(cause, m_resources);
        }
    }

    Words ofLostWork() const {
        if (m_preemptedByRank + m_preemptedByPriority > 0) {
            const bool byRank = m_preemptedByRank > m_preemptedByPriority;
            return {codeOf(causeOf(byRank ? CauseKind::RankPreemption : CauseKind::PriorityPreemption), m_resources),
                    std::string("Preemption evicts running jobs (") + (byRank ? "RANK" : "PREEMPTION_REQUIREMENTS") +
                        ", MAXJOBRETIREMENTTIME)."};
        }
        if (m_hasDrained) {
            return {codeOf(causeOf(CauseKind::Draining), m_resources),
                    "Draining evicts the jobs that outlast their retirement time (MAXJOBRETIREMENTTIME)."};
        }
        return {"outage", "Machines leave the pool while jobs run on them."};
    }

    const Bookkeeper& m_bookkeeper;
    std::vector<CellLedger>& m_ledgers;
    std::vector<std::string> m_resources;
    std::int64_t m_preemptedByRank = 0;
    std::int64_t m_preemptedByPriority = 0;
    bool m_hasDrained = false;
};

} // namespace

bool addCauses(Matrix& matrix, const Scenario& scenario, const Settings& settings, const Progress& progress) {
    std::map<Trial, std::vector<CellLedger>> byTrial;
    for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
        for (std::size_t situation = 0; situation < matrix.situations.size(); ++situation) {
            if (PromiseCell& cell = matrix.cells[promise][situation]; cell.worst.status == PromiseStatus::Broken) {
                byTrial[{situation, cell.worstSeed}].push_back({&matrix.promises[promise], &cell});
            }
        }
    }
    std::vector<std::pair<Trial, std::vector<CellLedger>>> runs(byTrial.begin(), byTrial.end());
    const auto explainOne = [&](std::size_t index, const std::stop_token& stop) {
        auto& [trial, ledgers] = runs[index];
        const Scenario derived = scenarioOfTrial(scenario, settings, matrix.situations[trial.situation], trial.seed);
        std::size_t lastCycle = 0;
        for (const CellLedger& ledger : ledgers) {
            lastCycle = std::max(lastCycle, ledger.cell->worst.cycles.last);
        }
        Bookkeeper bookkeeper(derived);
        CellBookkeeper cells(bookkeeper, ledgers);
        simulate(derived, {.progress = [&](std::int64_t, std::int64_t) { return !stop.stop_requested(); },
                           .withSubmitters = false,
                           .cycles = static_cast<std::int64_t>(lastCycle) + 1,
                           .observers = {&bookkeeper, &cells}});
        for (const CellLedger& ledger : ledgers) {
            cells.conclude(ledger);
        }
    };
    return runOnAllCores(runs.size(), explainOne, progress);
}

} // namespace quotalab
