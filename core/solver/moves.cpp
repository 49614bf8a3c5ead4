#include "core/solver/moves.h"

#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "core/config/knobs.h"
#include "core/fixes/recipes.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

const KnobValue noOversubscription{"NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", "false"};

/// Returns the part of each promise's amount that the goal asks for, or 0 if it does not count.
std::vector<double> amountsAskedBy(const Goal& goal, std::span<const Promise> promises) {
    std::vector<double> factors;
    for (std::size_t index = 0; index < promises.size(); ++index) {
        const std::optional<double>& least = goal.leastMargins[index];
        factors.push_back(!least ? 0 : promises[index].isFloor() ? std::min(1.0, 1 + *least - aimedMargin) : 1);
    }
    return factors;
}

class MoveList {
public:
    MoveList(const Sketch& sketch, std::span<const TrialReadings> readings, const Goal& goal, const Drafter& drafter,
             std::span<const Promise> promises)
        : m_sketch(sketch), m_readings(readings), m_goal(goal), m_drafter(drafter), m_promises(promises),
          m_missed(goal.missedIn(readings)), m_favoured(sketch.favoured) {
        for (const std::size_t index : m_missed) {
            const Promise& promise = promises[index];
            const bool isShort = promise.isFloor() || promise.kind == PromiseKind::StartWithin;
            // A condition may be about anything.
            const bool isAny = promise.kind == PromiseKind::Holds;
            m_isShort |= isShort || isAny;
            m_isOver |= promise.isCap() || promise.kind == PromiseKind::LeftoversOnly || isAny;
            m_isIdle |= promise.kind == PromiseKind::Utilization || isAny;
            m_isLosing |= promise.kind == PromiseKind::LostWork || isAny;
            if (const GroupId group = isShort ? drafter.tree().find(promise.group) : GroupId(); group.valid()) {
                m_favoured.insert(promise.group);
                m_widestShort = std::max(m_widestShort, drafter.widestJobOf(group));
            }
        }
    }

    std::vector<Move> take() {
        addQuotas();
        addBorrowing();
        addTurns();
        addClaims();
        addSlotWeight();
        addPreemption();
        addDraining();
        return std::move(m_moves);
    }

private:
    void addIf(bool mayHelp, Lever lever, std::function<void(Sketch&)> make) {
        if (mayHelp) {
            m_moves.push_back({lever, std::move(make)});
        }
    }
    void addIf(bool mayHelp, Lever lever, KnobSet knobs) {
        addIf(mayHelp, lever, [lever, knobs = std::move(knobs), favoured = m_favoured](Sketch& sketch) {
            sketch.knobs[lever] = knobs;
            sketch.favoured = lever == Lever::Order || lever == Lever::Preemption ? favoured : sketch.favoured;
        });
    }
    const Settings& settings() const { return m_drafter.settings(); }
    bool hasPartitionableSlots() const { return partitionableMachinesOf(m_drafter.scenario()) > 0; }

    /// Returns the plan's amounts, with more for those that fall short and less for those that overshoot a cap.
    std::vector<double> corrected(std::vector<double> factors, double extra) const {
        constexpr double mostGrowth = 1.25;
        for (const std::size_t index : m_missed) {
            const double lack = m_goal.lackOf(index, m_readings[worstTrialOf(index, m_readings).value()]);
            const double growth = std::min(1 + lack, mostGrowth) + extra;
            const Promise& promise = m_promises[index];
            // A group that lacks cores beside a quota far above its promise lacks them for some other cause.
            const double most = promise.kind == PromiseKind::StartWithin ? 16 : promise.resource.empty() ? 1.3 : 4;
            factors[index] = promise.isCap() ? factors[index] / growth
                                             : std::min(factors[index] * (most > 2 ? 2 * growth : growth), most);
        }
        return factors;
    }

    void addQuotas() {
        const std::vector<double> asked = amountsAskedBy(m_goal, m_promises);
        std::vector<double> planned = m_sketch.quotasFor.value_or(asked);
        for (std::size_t index = 0; index < asked.size(); ++index) {
            planned[index] = planned[index] > 0 && asked[index] > 0 ? planned[index] : asked[index];
        }
        for (const std::vector<double>& factors : {asked, corrected(planned, 0.02), corrected(planned, 0.15)}) {
            addIf(m_isShort || m_isOver, Lever::Quotas, [factors](Sketch& sketch) { sketch.quotasFor = factors; });
        }
        addIf(settings().negotiator.allowOversubscription, Lever::Oversubscription, KnobSet{noOversubscription});
    }

    void addBorrowing() {
        const auto borrow = [](Borrowing who) { return [who](Sketch& sketch) { sketch.borrowing = who; }; };
        addIf(m_isOver, Lever::Caps, [](Sketch& sketch) { sketch.holdsToCaps = true; });
        addIf(m_isIdle || m_isShort, Lever::Borrowing, borrow(Borrowing::All));
        addIf(m_widestShort > 1, Lever::Borrowing, borrow(Borrowing::WideJobs));
        addIf(m_isShort || m_isOver, Lever::Guests, [](Sketch& sketch) { sketch.shutsOutGuests = true; });
        addIf(m_isIdle, Lever::Guests, [](Sketch& sketch) { sketch.shutsOutGuests = false; });
        addIf(m_isShort || m_isLosing, Lever::Borrowing, borrow(Borrowing::WithinParents));
        addIf(m_isShort || m_isOver, Lever::Regrouping, [](Sketch& sketch) { sketch.regroups = false; });
        addIf(m_isIdle, Lever::Regrouping, [](Sketch& sketch) { sketch.regroups = true; });
    }

    /// Returns a clause that is true if the attribute names a favoured group, or one below it.
    std::string isFavoured(const std::string& attribute) const {
        std::string names;
        for (const GroupSettings& group : settings().negotiator.groups) {
            const auto isAbove = [&](const std::string& favoured) { return isInSubtree(group.name, favoured); };
            if (isKnobName(group.name) && std::ranges::any_of(m_favoured, isAbove)) {
                names += (names.empty() ? "" : ",") + group.name;
            }
        }
        return "stringListIMember(" + attribute + ", \"" + names + "\")";
    }

    void addTurns() {
        const std::string usualOrder(config::findKnob("GROUP_SORT_EXPR")->defaultValue);
        addIf(m_isShort, Lever::Order, KnobSet{{"GROUP_SORT_EXPR", ""}});
        addIf(m_isShort && !m_favoured.empty(), Lever::Order,
              KnobSet{{"GROUP_SORT_EXPR", "ifThenElse(" + isFavoured("AccountingGroup") +
                                              " && GroupResourcesInUse < GroupQuota, -1, " + usualOrder + ")"}});
        const double rate = roundRobinRateFor(m_drafter.poolSize());
        const bool hasUnlikeMachines = m_drafter.scenario().machines.size() > 1 || hasPartitionableSlots();
        addIf(m_isShort && hasUnlikeMachines && rate < settings().negotiator.roundRobinRate, Lever::Turns,
              KnobSet{{"GROUP_QUOTA_ROUND_ROBIN_RATE", numberText(rate)}});
        constexpr std::int64_t manyRounds = 6;
        addIf(m_isIdle && settings().negotiator.maxAllocationRounds < manyRounds, Lever::Rounds,
              KnobSet{{"GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", std::to_string(manyRounds)}});
    }

    void addClaims() {
        const double worklife = settings().startd.claimWorklife.constant.value_or(-1);
        addIf((m_isShort || m_isOver) && worklife != 0, Lever::ClaimLife, KnobSet{{"CLAIM_WORKLIFE", "0"}});
        addIf(m_isIdle && worklife >= 0, Lever::ClaimLife,
              KnobSet{{"CLAIM_WORKLIFE", numberText(std::max(3600.0, 3 * worklife))}});
        const bool hasLeftovers = settings().schedd.claimPartitionableLeftovers;
        addIf(hasPartitionableSlots() && (hasLeftovers ? m_isShort || m_isOver : m_isShort || m_isIdle),
              Lever::Leftovers, KnobSet{{"CLAIM_PARTITIONABLE_LEFTOVERS", hasLeftovers ? "false" : "true"}});
        const double largestPool = std::max(1.0, m_drafter.scenario().situations.poolUp);
        const double jobs = std::ceil(mostJobsOn(m_drafter.scenario()) * largestPool / 1000) * 1000;
        addIf((m_isShort || m_isIdle) && static_cast<double>(settings().schedd.maxJobsRunning) < jobs,
              Lever::ScheddLimit, scheddLimitKnobs(settings(), jobs));
    }

    /// Quotas divide slot weight, so they divide a resource such as GPUs only if the weight counts that.
    void addSlotWeight() {
        std::set<std::string> resources;
        for (const std::size_t index : m_missed) {
            if (const std::string& resource = m_promises[index].resource; !resource.empty()) {
                resources.insert(resource);
            }
        }
        for (const std::string& resource : resources) {
            addIf(true, Lever::SlotWeight,
                  KnobSet{{"SLOT_WEIGHT", "(" + resource + " ?: 0)"},
                          {"SCHEDD_SLOT_WEIGHT", "(Request" + resource + " ?: 0)"}});
        }
    }

    /// Returns the shortest time in which anything is promised.
    Seconds mostUrgent() const {
        Seconds shortest = usualWithin;
        for (const Promise& promise : m_promises) {
            shortest = std::min(shortest, promise.kind == PromiseKind::StartWithin ? promise.amount
                                                                                   : promise.within.value_or(shortest));
        }
        return shortest;
    }

    void addPreemption() {
        const bool mayPreempt = m_goal.mayPreempt && m_isShort;
        addIf(mayPreempt && !m_favoured.empty(), Lever::Preemption,
              reclaimingKnobs(settings(), isFavoured("SubmitterGroup")));
        addIf(mayPreempt, Lever::Preemption, reclaimingKnobs(settings()));
        KnobSet wholeMachines = reclaimingKnobs(settings(), isFavoured("SubmitterGroup"));
        wholeMachines.push_back({"ALLOW_PSLOT_PREEMPTION", "true"});
        addIf(mayPreempt && m_widestShort > 1 && hasPartitionableSlots(), Lever::Preemption, wholeMachines);

        const bool losesWork =
            std::ranges::any_of(m_readings, [](const TrialReadings& each) { return each.back().value > 0; });
        // While preemption is considered, each user's first match may overshoot its group's limit.
        addIf(losesWork || m_isOver, Lever::Preemption, KnobSet{{"NEGOTIATOR_CONSIDER_PREEMPTION", "false"}});
        addIf(losesWork, Lever::Victims, KnobSet{{"PREEMPTION_RANK", "0 - (TotalJobRunTime ?: 0)"}});
        const std::string halfTheTime = numberText(std::floor(mostUrgent() / 120) * 60);
        const bool retires = settings().startd.maxJobRetirementTime.constant != 0;
        addIf((m_isLosing && losesWork) || (mayPreempt && retires), Lever::Retirement,
              KnobSet{{"MAXJOBRETIREMENTTIME", halfTheTime}});
        addIf(m_isLosing && losesWork, Lever::Retirement,
              KnobSet{{"MAXJOBRETIREMENTTIME", timeToFinish(m_drafter.scenario())}});
    }

    void addDraining() {
        const double machines = partitionableMachinesOf(m_drafter.scenario());
        for (const double part : {0.05, 0.2, 0.5}) {
            addIf(m_goal.mayDrain && m_widestShort > 1 && machines > 0, Lever::Draining,
                  drainingKnobs(m_drafter.scenario(), settings(), m_widestShort, std::ceil(machines * part)));
        }
        const DefragSettings& defrag = settings().defrag;
        for (const double part : {1.0 / 3, 0.0}) {
            addIf(defrag.isOn() && (m_isIdle || m_isLosing || m_isShort), Lever::Draining,
                  KnobSet{{"DEFRAG_DRAINING_MACHINES_PER_HOUR", roundedText(defrag.machinesPerHour * part)}});
        }
    }

    const Sketch& m_sketch;
    std::span<const TrialReadings> m_readings;
    const Goal& m_goal;
    const Drafter& m_drafter;
    std::span<const Promise> m_promises;
    std::vector<std::size_t> m_missed;
    std::set<std::string> m_favoured;
    // These say which kinds of promise are missed: a group has too little or too much, cores idle, or work is lost.
    bool m_isShort = false;
    bool m_isOver = false;
    bool m_isIdle = false;
    bool m_isLosing = false;
    std::int64_t m_widestShort = 0; ///< The groups that have too little ask for up to so many cores a job.
    std::vector<Move> m_moves;
};

} // namespace

std::vector<Move> movesFrom(const Sketch& sketch, std::span<const TrialReadings> readings, const Goal& goal,
                            const Drafter& drafter, std::span<const Promise> promises) {
    return MoveList(sketch, readings, goal, drafter, promises).take();
}

Sketch directSketch(const Goal& goal, const Drafter& drafter, std::span<const Promise> promises) {
    Sketch sketch{.quotasFor = amountsAskedBy(goal, promises)};
    for (std::size_t index = 0; index < promises.size(); ++index) {
        if (goal.leastMargins[index]) {
            sketch.holdsToCaps |= promises[index].isCap();
            sketch.borrowing = promises[index].kind == PromiseKind::Utilization ? Borrowing::All : sketch.borrowing;
        }
    }
    // The plan takes it that a parent has no more than it hands down.
    if (std::ranges::any_of(drafter.settings().negotiator.groups,
                            [](const GroupSettings& group) { return group.name.find('.') != std::string::npos; })) {
        sketch.knobs[Lever::Oversubscription] = {noOversubscription};
    }
    return sketch;
}

} // namespace quotalab
