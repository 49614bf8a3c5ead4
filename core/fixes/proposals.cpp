#include "core/base/text.h"
#include "core/fixes/proposer.h"
#include "core/fixes/recipes.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace quotalab {
namespace {

/// For more groups than this, the knob for the whole pool is the plainer change.
constexpr std::size_t fewGroups = 3;

} // namespace

Proposer::Proposer(const Finding& finding, const Scenario& scenario, const Settings& settings, const GroupTree& tree,
                   double poolSize)
    : m_finding(finding), m_scenario(scenario), m_settings(settings), m_tree(tree), m_poolSize(poolSize),
      m_planner(tree, poolSize, settings.negotiator.allowOversubscription), m_harmed(tree.find(finding.harmed)) {}

void Proposer::propose(Change change) {
    const NegotiatorSettings& negotiator = m_settings.negotiator;
    const bool hasLeftovers = m_settings.schedd.claimPartitionableLeftovers;
    const std::string rounds = std::to_string(std::min<std::int64_t>(negotiator.maxAllocationRounds, 100) + 2);
    switch (change) {
    case Change::RegroupHarmed:
        return regroupHarmed();
    case Change::RegroupAll:
        return addIf(!negotiator.autoregroup && m_tree.hasGroups(),
                     "Let every group take the slots that are left over after all turns",
                     {{"GROUP_AUTOREGROUP", "true"}});
    case Change::RoundQuotaUp:
        return roundQuotaUp();
    case Change::CountSlots:
        return countSlots();
    case Change::AcceptSurplus:
        return acceptSurplus();
    case Change::DenyRivalsSurplus:
        return denyRivalsSurplus();
    case Change::RemoveJoblessQuotas:
        return removeJoblessQuotas();
    case Change::ShrinkStaticQuotas:
        shrinkStaticQuotas(0.8);
        return shrinkStaticQuotas(0.5);
    case Change::WidenParent:
        return widenParent();
    case Change::EvenFractions:
        return evenFractions();
    case Change::GiveQuota:
        return giveQuota();
    case Change::SwitchOversubscription:
        return switchOversubscription();
    case Change::TakeTurnsInSteps:
        return takeTurnsInSteps();
    case Change::AddRounds:
        return add("Allow " + rounds + " allocation rounds", {{"GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", rounds}});
    case Change::LengthenClaims:
        return lengthenClaims();
    case Change::ShortenClaims:
        return shortenClaims();
    case Change::StopLeftovers:
        return addIf(hasLeftovers && partitionableMachinesOf(m_scenario) > 0,
                     "Stop schedds from filling the rest of a matched machine",
                     {{"CLAIM_PARTITIONABLE_LEFTOVERS", "false"}});
    case Change::AllowLeftovers:
        return addIf(!hasLeftovers && partitionableMachinesOf(m_scenario) > 0,
                     "Let schedds fill the rest of a matched machine", {{"CLAIM_PARTITIONABLE_LEFTOVERS", "true"}});
    case Change::PreemptOverQuota:
        return preemptOverQuota();
    case Change::StopPreemption:
        return addIf(negotiator.considerPreemption, "Turn off preemption, by Rank too",
                     {{"NEGOTIATOR_CONSIDER_PREEMPTION", "false"}});
    case Change::LetJobsRetire:
        return add("Let jobs finish before they make way", {{"MAXJOBRETIREMENTTIME", timeToFinish(m_scenario)}});
    case Change::Drain:
        return drain();
    case Change::DrainLess:
        return drainLess();
    case Change::RaiseScheddLimit:
        return raiseScheddLimit();
    case Change::CountCoresAsDemand:
        addIf(!negotiator.useWeightedDemand, "Count demand by weight", {{"NEGOTIATOR_USE_WEIGHTED_DEMAND", "true"}});
        return add("Have schedds count each idle job as its cores", {{"SCHEDD_SLOT_WEIGHT", "RequestCpus"}});
    }
}

void Proposer::regroupHarmed() {
    std::vector<KnobValue> knobs;
    std::vector<std::string> names;
    for (const GroupId group : groupsNamed(m_finding.groups)) {
        if (!own(group).autoregroup) {
            knobs.push_back({"GROUP_AUTOREGROUP_" + own(group).name, "true"});
            names.push_back(own(group).name);
        }
    }
    addIf(knobs.size() <= fewGroups,
          "Let " + prose::groups(names) + " take the slots that are left over after all turns", knobs);
}

/// Only where every slot weighs 1 do the quotas then keep their meaning.
void Proposer::countSlots() {
    const bool isPlain = std::ranges::all_of(m_scenario.machines, [](const MachineClass& machines) {
        return machines.cpus == 1 && !machines.attributes.contains("SlotWeight");
    });
    addIf(isPlain && prose::Unit(m_settings).kind() == prose::Unit::Kind::Core,
          "Count slots instead of weights, so that fractions are dealt out",
          {{"NEGOTIATOR_USE_SLOT_WEIGHTS", "false"}});
}

void Proposer::acceptSurplus() {
    addIf(!m_settings.negotiator.acceptSurplus, "Let groups borrow the quota that others leave unused",
          {{"GROUP_ACCEPT_SURPLUS", "true"}});
    std::set<GroupId> refusing;
    for (const GroupId harmed : groupsNamed(m_finding.groups)) {
        for (GroupId group = harmed; group != GroupTree::root; group = m_tree[group].parent) {
            if (!own(group).acceptSurplus) {
                refusing.insert(group);
            }
        }
    }
    std::vector<KnobValue> knobs;
    std::vector<std::string> names;
    for (const GroupId group : refusing) {
        knobs.push_back({"GROUP_ACCEPT_SURPLUS_" + own(group).name, "true"});
        names.push_back(own(group).name);
    }
    addIf(knobs.size() <= (m_settings.negotiator.acceptSurplus ? mostKnobs : fewGroups),
          "Let " + prose::groups(names) + " borrow the quota that others leave unused", knobs);
}

/// Autoregroup would give them the same slots by another way, so it goes too.
void Proposer::denyRivalsSurplus() {
    std::vector<KnobValue> knobs;
    std::vector<std::string> names;
    bool regroups = false;
    for (const GroupId rival : groupsNamed(m_finding.rivals)) {
        const GroupSettings& group = own(rival);
        if (group.acceptSurplus) {
            knobs.push_back({"GROUP_ACCEPT_SURPLUS_" + group.name, "false"});
        }
        if (group.autoregroup) {
            knobs.push_back({"GROUP_AUTOREGROUP_" + group.name, "false"});
        }
        if (group.acceptSurplus || group.autoregroup) {
            names.push_back(group.name);
            regroups |= group.autoregroup;
        }
    }
    const std::string what = regroups ? "Turn off surplus and autoregroup for " : "Turn off surplus for ";
    if (names.size() <= mostKnobs) {
        add(what + prose::groups(names), knobs);
        return;
    }
    knobs = {{"GROUP_ACCEPT_SURPLUS", "false"}, {"GROUP_AUTOREGROUP", "false"}};
    knobs.resize(regroups ? 2 : 1);
    add(what + "the whole pool", knobs);
}

void Proposer::switchOversubscription() {
    const bool on = m_settings.negotiator.allowOversubscription;
    add(on ? "Turn off oversubscription, so that quotas fit their parent"
           : "Turn on oversubscription, so that a parent's quota counts on top of its subgroups'",
        {{"NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", on ? "false" : "true"}});
}

void Proposer::takeTurnsInSteps() {
    const double rate = roundRobinRateFor(m_poolSize);
    const KnobValue knob{"GROUP_QUOTA_ROUND_ROBIN_RATE", numberText(rate)};
    const bool isSmaller = rate < m_settings.negotiator.roundRobinRate;
    addIf(isSmaller, "Let groups take turns in small steps, instead of each taking all that it may", {knob});
    // With leftovers, the first match takes a whole partitionable machine, however small the step.
    addIf(isSmaller && m_settings.schedd.claimPartitionableLeftovers && partitionableMachinesOf(m_scenario) > 0 &&
              m_finding.kind == FindingKind::OverlapStarvation,
          "Let groups take turns in small steps, and stop schedds from filling the rest of a matched machine",
          {knob, {"CLAIM_PARTITIONABLE_LEFTOVERS", "false"}});
}

void Proposer::lengthenClaims() {
    const double worklife = m_settings.startd.claimWorklife.constant.value_or(-1);
    const double longer = std::max(1200.0, 3 * worklife);
    addIf(worklife >= 0, "Let users start further jobs on a matched slot for " + prose::duration(longer),
          {{"CLAIM_WORKLIFE", numberText(longer)}});
}

void Proposer::shortenClaims() {
    const double worklife = m_settings.startd.claimWorklife.constant.value_or(-1);
    addIf(worklife < 0 || worklife > 600, "Let users start further jobs on a matched slot for only 5 minutes",
          {{"CLAIM_WORKLIFE", "300"}});
    addIf(worklife != 0, "Give a slot back to the negotiator after every job", {{"CLAIM_WORKLIFE", "0"}});
}

void Proposer::preemptOverQuota() {
    addIf(m_tree.hasGroups(), "Preempt the jobs of groups that are over quota", reclaimingKnobs(m_settings));
}

void Proposer::drain() {
    const double machines = partitionableMachinesOf(m_scenario);
    std::int64_t cpus = 1;
    for (const Batch& batch : m_scenario.jobs) {
        cpus = m_tree.deepestOn(batch.group) == m_harmed ? std::max(cpus, batch.cpus) : cpus;
    }
    if (cpus == 1 || machines == 0) {
        return;
    }
    // Draining costs in proportion to its rate, so a small harm gets a gentle one too.
    const double forTheHarm = std::ceil(m_finding.harm / static_cast<double>(4 * cpus));
    for (const double atOnce : std::set{std::min(forTheHarm, std::ceil(machines / 20)), std::ceil(machines / 5)}) {
        add((atOnce > 1 ? "Drain up to " + prose::figure(atOnce) + " machines" : "Drain one machine") +
                " at a time until " + std::to_string(cpus) + " cores are free together",
            drainingKnobs(m_scenario, m_settings, cpus, atOnce));
    }
}

void Proposer::drainLess() {
    const DefragSettings& defrag = m_settings.defrag;
    addIf(defrag.isOn(), "Drain a third as many machines",
          {{"DEFRAG_DRAINING_MACHINES_PER_HOUR", roundedText(defrag.machinesPerHour / 3)}});
    const std::int64_t cpus = m_scenario.jobs.empty() ? 1 : std::ranges::max(m_scenario.jobs, {}, &Batch::cpus).cpus;
    addIf(defrag.isOn(), "Call a drain off once the largest job fits",
          {{"DEFRAG_WHOLE_MACHINE_EXPR", "Cpus >= " + std::to_string(cpus)}});
}

void Proposer::raiseScheddLimit() {
    const double cores = mostJobsOn(m_scenario);
    add("Let a schedd run " + prose::figure(cores) + " jobs, if its machine has the memory",
        scheddLimitKnobs(m_settings, cores));
}

/// The root, and names that this tree lacks, are left out.
std::vector<GroupId> Proposer::groupsNamed(const std::vector<std::string>& names) const {
    std::vector<GroupId> groups;
    for (const std::string& name : names) {
        if (const GroupId group = m_tree.find(name); group.valid() && group != GroupTree::root) {
            groups.push_back(group);
        }
    }
    return groups;
}

void Proposer::add(std::string title, std::vector<KnobValue> knobs) {
    addIf(true, std::move(title), std::move(knobs));
}

void Proposer::addIf(bool applies, std::string title, std::vector<KnobValue> knobs) {
    if (applies && !knobs.empty()) {
        m_proposals.push_back({std::move(title), std::move(knobs)});
    }
}

std::vector<Proposal> proposalsFor(const Finding& finding, const Scenario& scenario, const Settings& settings,
                                   const GroupTree& tree, double poolSize) {
    Proposer proposer(finding, scenario, settings, tree, poolSize);
    for (const Change change : finding.cause.valid() ? ruleOf(finding.cause).changes : changesFor(finding.kind)) {
        proposer.propose(change);
    }
    return proposer.take();
}

} // namespace quotalab
