#include "core/fixes/proposals.h"

#include "core/base/text.h"
#include "core/prose/prose.h"
#include "core/quota/targets.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace quotalab {
namespace {

using prose::figure;

class Proposer {
public:
    Proposer(const Finding& finding, const Scenario& scenario, const Settings& settings, const GroupTree& tree,
             double poolSize)
        : m_finding(finding), m_scenario(scenario), m_settings(settings), m_tree(tree), m_poolSize(poolSize),
          m_planner(m_tree, poolSize, settings.negotiator.allowOversubscription), m_harmed(m_tree.at(finding.harmed)) {
        for (const std::string& rival : finding.rivals) {
            m_rivals.push_back(m_tree.at(rival));
        }
        if (finding.kind == FindingKind::StaticQuotaStarvation || finding.kind == FindingKind::StaticQuotaCliff) {
            // The finding may name only some of the static quotas, and a change must cover them all.
            m_rivals = m_tree[parentOfRivals()].children;
            std::erase_if(m_rivals, [this](GroupId child) {
                return own(child).quotaKind != QuotaKind::Static || own(child).quota <= 0;
            });
        }
    }

    std::vector<Proposal> take() { return std::move(m_proposals); }

    void regroupHarmed() {
        if (m_harmed != GroupTree::root && !own(m_harmed).autoregroup) {
            add("Let " + prose::group(m_finding.harmed) + " take the slots that are left over after all turns",
                {{"GROUP_AUTOREGROUP_" + m_finding.harmed, "true"}});
        }
    }

    void regroupAll() {
        if (!m_settings.negotiator.autoregroup) {
            add("Let every group take the slots that are left over after all turns", {{"GROUP_AUTOREGROUP", "true"}});
        }
    }

    /// Proposes to count slots, but only where every slot weighs 1, so that quotas keep their meaning.
    void dealRemainders() {
        const bool plain = std::ranges::all_of(m_scenario.machines, [](const MachineClass& machines) {
            return machines.cpus == 1 && !machines.attributes.contains("SlotWeight");
        });
        if (plain && prose::Unit(m_settings).kind() == prose::Unit::Kind::Core) {
            add("Count slots instead of weights, so that fractions are dealt out",
                {{"NEGOTIATOR_USE_SLOT_WEIGHTS", "false"}});
        }
    }

    void roundQuotaUp() {
        const auto grainOf = [&](const MachineClass& machines) {
            return machines.slot == SlotKind::Static && m_settings.negotiator.useSlotWeights ? machines.cpus : 1;
        };
        const auto grain = static_cast<double>(grainOf(std::ranges::min(m_scenario.machines, {}, grainOf)));
        const double whole = (std::floor(m_planner.amountOf(m_harmed) / grain) + 1) * grain;
        if (m_harmed != GroupTree::root) {
            addQuotas("Give " + prose::group(m_finding.harmed) + " a quota of " + figure(whole),
                      m_planner.target(m_harmed, whole, false));
        }
    }

    void denyRivalsSurplus() {
        std::vector<KnobValue> knobs;
        std::vector<std::string> names;
        for (const GroupId rival : m_rivals) {
            if (rival != GroupTree::root && own(rival).acceptSurplus) {
                knobs.push_back({"GROUP_ACCEPT_SURPLUS_" + own(rival).name, "false"});
                names.push_back(own(rival).name);
            }
        }
        if (knobs.size() > mostKnobs && m_settings.negotiator.acceptSurplus) {
            add("Turn off surplus for the whole pool", {{"GROUP_ACCEPT_SURPLUS", "false"}});
        } else if (!knobs.empty()) {
            knobs.resize(std::min(knobs.size(), mostKnobs));
            names.resize(knobs.size());
            add("Turn off surplus for " + prose::groups(names), knobs);
        }
    }

    void shrinkStaticQuotas(double partOfParent) {
        const double scale = partOfParent * m_planner.amountOf(parentOfRivals()) / staticTotal();
        std::vector<QuotaSetting> quotas;
        std::vector<std::string> names;
        for (const GroupId rival : m_rivals) {
            names.push_back(own(rival).name);
            quotas.push_back({own(rival).name, QuotaKind::Static, std::floor(own(rival).quota * std::min(1.0, scale))});
        }
        addQuotas("Lower the static quota of " + prose::groups(names) + ", to leave " +
                      prose::percent(1 - partOfParent) + " to the dynamic siblings",
                  quotas);
    }

    void widenParent() {
        if (const GroupId parent = parentOfRivals(); parent != GroupTree::root) {
            const double amount = std::ceil(1.5 * staticTotal());
            addQuotas("Raise the quota of " + prose::group(own(parent).name) + " to " + figure(amount),
                      m_planner.target(parent, amount, false));
        }
    }

    void evenFractions() {
        std::vector<QuotaSetting> quotas;
        double sum = 0;
        for (const GroupId sibling : m_tree[parentOfRivals()].children) {
            if (own(sibling).quotaKind == QuotaKind::Dynamic && own(sibling).quota > 0) {
                quotas.push_back({own(sibling).name});
                sum += own(sibling).quota;
            }
        }
        for (QuotaSetting& quota : quotas) {
            quota.quota = shortFraction(std::min(1.0, sum) / static_cast<double>(quotas.size()));
        }
        addQuotas("Give the dynamic siblings equal fractions", quotas);
    }

    void switchOversubscription() {
        const bool on = m_settings.negotiator.allowOversubscription;
        add(on ? "Turn off oversubscription, so that quotas fit their parent"
               : "Turn on oversubscription, so that a parent's quota counts on top of its subgroups'",
            {{"NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", on ? "false" : "true"}});
    }

    /// A pass costs the negotiator time, so a large pool gets a rate that keeps their number down.
    void takeTurnsInSteps() {
        const double rate = std::max(1.0, std::floor(m_poolSize / 1000));
        if (rate < m_settings.negotiator.roundRobinRate) {
            add("Let groups take turns in small steps, instead of each taking all that it may",
                {{"GROUP_QUOTA_ROUND_ROBIN_RATE", numberText(rate)}});
        }
    }

    /// Also turns leftovers off. With them, the first match takes a whole partitionable machine, however small the
    /// step.
    void takeTurnsJobByJob() {
        const std::size_t before = m_proposals.size();
        if (m_settings.schedd.claimPartitionableLeftovers &&
            std::ranges::count(m_scenario.machines, SlotKind::Partitionable, &MachineClass::slot) > 0) {
            takeTurnsInSteps();
        }
        if (m_proposals.size() > before) {
            m_proposals.back().title = "Let groups take turns in small steps, and stop schedds from filling the rest "
                                       "of a matched machine";
            m_proposals.back().knobs.push_back({"CLAIM_PARTITIONABLE_LEFTOVERS", "false"});
        }
    }

    void addRounds() {
        const std::string rounds =
            std::to_string(std::min<std::int64_t>(m_settings.negotiator.maxAllocationRounds, 100) + 2);
        add("Allow " + rounds + " allocation rounds", {{"GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", rounds}});
    }

    void lengthenClaims() {
        if (const auto worklife = static_cast<std::int64_t>(m_settings.startd.claimWorklife.constant.value_or(-1));
            worklife >= 0) {
            const std::int64_t longer = std::max<std::int64_t>(1200, 3 * worklife);
            add("Let users start further jobs on a matched slot for " + prose::duration(static_cast<double>(longer)),
                {{"CLAIM_WORKLIFE", std::to_string(longer)}});
        }
    }

    void shortenClaims() {
        if (m_settings.startd.claimWorklife.constant < 0 || m_settings.startd.claimWorklife.constant > 600) {
            add("Let users start further jobs on a matched slot for only 5 minutes", {{"CLAIM_WORKLIFE", "300"}});
        }
        if (m_settings.startd.claimWorklife.constant != 0) {
            add("Give a slot back to the negotiator after every job", {{"CLAIM_WORKLIFE", "0"}});
        }
    }

    void preemptOverQuota() {
        std::vector<KnobValue> knobs{{"PREEMPTION_REQUIREMENTS",
                                      "(RemoteGroupResourcesInUse > RemoteGroupQuota) && "
                                      "(SubmitterGroupResourcesInUse < SubmitterGroupQuota)"}};
        if (!m_settings.negotiator.considerPreemption) {
            knobs.push_back({"NEGOTIATOR_CONSIDER_PREEMPTION", "true"});
        }
        add("Preempt the jobs of groups that are over quota, which then start from the beginning", knobs);
        constexpr double lostWork = 0.3;
        m_proposals.back().drawback = lostWork;
    }

    void stopLeftovers() {
        if (m_settings.schedd.claimPartitionableLeftovers) {
            add("Stop schedds from filling the rest of a matched machine, which then takes only one job a cycle",
                {{"CLAIM_PARTITIONABLE_LEFTOVERS", "false"}});
        }
    }

    /// While other groups are allocated more than the pool has, ungrouped users, who go last, find nothing left.
    void leaveToUngroupedAndRescale(double part) {
        const std::size_t before = m_proposals.size();
        if (m_settings.negotiator.allowOversubscription &&
            m_tree.size() > m_tree[GroupTree::root].children.size() + 1) {
            leaveToUngrouped(part);
        }
        if (m_proposals.size() > before) {
            m_proposals.back().title += ", and turn off oversubscription";
            m_proposals.back().knobs.push_back({"NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", "false"});
        }
    }

    void leaveToUngrouped(double part) {
        const double claimed = m_poolSize * (1 - part);
        const auto quotas = assignQuotas(m_tree, m_poolSize, false);
        const double forDynamic = quotas[GroupTree::root].forDynamic;
        const bool fromDynamic = forDynamic >= 2 * part * m_poolSize;
        std::vector<QuotaSetting> smaller;
        for (const GroupId top : m_tree[GroupTree::root].children) {
            const GroupSettings& settings = own(top);
            if (fromDynamic && settings.quotaKind == QuotaKind::Dynamic && settings.quota > 0) {
                const double fraction = quotas[top].subtree / forDynamic * (1 - part * m_poolSize / forDynamic);
                smaller.push_back({settings.name, QuotaKind::Dynamic, shortFraction(fraction)});
            } else if (!fromDynamic && settings.quota > 0) {
                smaller.push_back(
                    {settings.name, QuotaKind::Static, std::floor(quotas[top].subtree / m_poolSize * claimed)});
            }
        }
        addQuotas("Scale the top-level quotas down, to leave " + prose::percent(part) + " of the pool", smaller);
    }

private:
    /// A change of more knobs than this is too long to review.
    static constexpr std::size_t mostKnobs = 10;

    static double shortFraction(double fraction) { return std::floor(fraction * 1e5 + negligible) / 1e5; }
    const GroupSettings& own(GroupId group) const { return m_tree[group].settings; }
    GroupId parentOfRivals() const {
        assert(!m_rivals.empty());
        return m_tree[m_rivals.front()].parent;
    }

    double staticTotal() const {
        double total = 0;
        for (const GroupId rival : m_rivals) {
            total += own(rival).quota;
        }
        return total;
    }

    void add(std::string title, std::vector<KnobValue> knobs) {
        if (!knobs.empty()) {
            m_proposals.push_back({std::move(title), std::move(knobs)});
        }
    }

    void addQuotas(std::string title, const std::vector<QuotaSetting>& quotas) {
        std::vector<KnobValue> knobs;
        for (const QuotaSetting& quota : quotas) {
            if (const QuotaKind was = own(m_tree.at(quota.group)).quotaKind; was != quota.kind) {
                knobs.push_back({quotaKnobName(quota.group, was), ""});
            }
            knobs.push_back({quotaKnobName(quota.group, quota.kind), numberText(quota.quota)});
        }
        add(std::move(title), std::move(knobs));
    }

    const Finding& m_finding;
    const Scenario& m_scenario;
    const Settings& m_settings;
    const GroupTree& m_tree;
    double m_poolSize;
    QuotaPlanner m_planner;
    GroupId m_harmed;
    std::vector<GroupId> m_rivals;
    std::vector<Proposal> m_proposals;
};

} // namespace

std::vector<Proposal> proposalsFor(const Finding& finding, const Scenario& scenario, const Settings& settings,
                                   const GroupTree& tree, double poolSize) {
    Proposer propose(finding, scenario, settings, tree, poolSize);
    switch (finding.kind) {
    case FindingKind::RemainderStarvation:
        propose.regroupHarmed();
        propose.roundQuotaUp();
        [[fallthrough]];
    case FindingKind::StrandedSlots:
        propose.regroupAll();
        propose.dealRemainders();
        break;
    case FindingKind::StaticQuotaStarvation:
        propose.denyRivalsSurplus();
        propose.shrinkStaticQuotas(0.8);
        propose.shrinkStaticQuotas(0.5);
        propose.widenParent();
        propose.switchOversubscription();
        break;
    case FindingKind::StaticQuotaCliff:
        propose.shrinkStaticQuotas(0.7);
        propose.widenParent();
        propose.evenFractions();
        propose.switchOversubscription();
        break;
    case FindingKind::OverlapStarvation:
        propose.takeTurnsInSteps();
        propose.takeTurnsJobByJob();
        propose.denyRivalsSurplus();
        propose.shortenClaims();
        break;
    case FindingKind::MulticoreStarvation:
        propose.denyRivalsSurplus();
        propose.shortenClaims();
        propose.stopLeftovers();
        break;
    case FindingKind::StaleAds:
        propose.lengthenClaims();
        [[fallthrough]];
    case FindingKind::UnmatchableDemand:
        propose.addRounds();
        propose.regroupAll();
        break;
    case FindingKind::OverQuota:
        propose.stopLeftovers();
        propose.preemptOverQuota();
        break;
    case FindingKind::UngroupedStarvation:
        propose.leaveToUngrouped(0.05);
        propose.leaveToUngrouped(0.1);
        propose.leaveToUngroupedAndRescale(0.05);
        break;
    case FindingKind::OversubscribedStarvation:
        propose.switchOversubscription();
        propose.takeTurnsInSteps();
        break;
    case FindingKind::SlowReclaim:
        propose.shortenClaims();
        propose.denyRivalsSurplus();
        propose.preemptOverQuota();
        break;
    }
    return propose.take();
}

std::string_view adviceFor(FindingKind kind) {
    switch (kind) {
    case FindingKind::MulticoreStarvation:
        return "Sites drain machines with condor_defrag, which is not simulated, or keep some for multi-core jobs.";
    case FindingKind::UnmatchableDemand:
        return "Mend those jobs' requirements, or put the jobs on hold.";
    case FindingKind::StaleAds:
        return "Have the daemons update the collector sooner, and shorten the scenario's stale ads to match.";
    case FindingKind::OverQuota:
        return "A consumption policy on the machines makes the negotiator count every job.";
    case FindingKind::OverlapStarvation:
        return "Keep other jobs off those machines with START, or make them prefer others with "
               "NEGOTIATOR_PRE_JOB_RANK.";
    default:
        return "";
    }
}

} // namespace quotalab
