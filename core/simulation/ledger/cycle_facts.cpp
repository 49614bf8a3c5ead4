#include "core/simulation/ledger/cycle_facts.h"

#include "core/negotiator/submitter_constraint.h"

namespace quotalab {
namespace {

/// Static quotas are taken as meant until they leave less than this part of their parent's to the dynamic ones.
constexpr double leastLeftByStaticQuotas = 0.1;
/// A group that has jobs and no quota is taken to need this part of its parent's.
constexpr double neededWithoutQuota = 0.05;

/// Fills in what each group's written quota suggests.
void suggestQuotas(const MatchPlan& plan, double poolSize, Table<GroupId, TurnFacts>& facts) {
    const GroupTree& tree = plan.tree;
    for (const std::string& name : plan.settings.groupsWithoutQuota) {
        facts[tree.at(name)].lacksQuota = true;
    }
    const auto needed = [](double parent) { return std::min(parent, std::max(1.0, neededWithoutQuota * parent)); };
    Table<GroupId, double> subtree(tree.size());
    subtree[GroupTree::root] = poolSize;
    for (const GroupId id : tree.ids()) {
        double staticSum = 0;
        double dynamicSum = 0;
        for (const GroupId child : tree[id].children) {
            const GroupSettings& own = tree[child].settings;
            (own.quotaKind == QuotaKind::Static ? staticSum : dynamicSum) += own.quota;
        }
        const double whole = subtree[id];
        const double forDynamic = std::max(whole - staticSum, leastLeftByStaticQuotas * whole);
        for (const GroupId child : tree[id].children) {
            const GroupSettings& own = tree[child].settings;
            subtree[child] = facts[child].lacksQuota              ? needed(whole)
                             : own.quotaKind == QuotaKind::Static ? std::min(own.quota, whole)
                                                                  : own.quota * forDynamic / std::max(1.0, dynamicSum);
            facts[child].lacksQuota |= facts[id].lacksQuota;
        }
        // A parent's own jobs have what its subgroups leave.
        const bool isLeftNothing = std::max(0.0, whole - staticSum) * std::max(0.0, 1 - dynamicSum) < 1;
        if (tree[id].children.empty()) {
            facts[id].written = whole;
        } else if (isLeftNothing) {
            facts[id].written = needed(whole);
            facts[id].lacksQuota = true;
        }
    }
}

bool isServed(const CycleFacts& facts, RequestId request) {
    const Catalogue& catalogue = facts.state.policy->catalogue();
    return std::ranges::any_of(facts.matchers, [&](Matcher& matcher) {
        return matcher.passesJobConstraint(request) &&
               (!matcher.plan().settings.submitterConstraint ||
                passesSubmitterConstraint(facts.state.pool.schedds.freshAd(catalogue.requests[request].queue),
                                          matcher));
    });
}

Cause obstacleOf(const CycleFacts& facts, const IdleBatch& batch) {
    const State& state = facts.state;
    const Catalogue& catalogue = state.policy->catalogue();
    const Request& request = catalogue.requests[batch.request];
    const Account& account = state.negotiator().accountant().account(catalogue.submitterOf(batch.request));
    if (!facts.kinds.all[batch.kind].fitsAnything && state.pool.schedds.progress(request.batch).started == 0) {
        return causeOf(CauseKind::Unmatchable);
    }
    if (!isServed(facts, batch.request)) {
        return causeOf(CauseKind::NegotiatorConstraint);
    }
    if (!state.pool.schedds.queues().hasRoom(request.queue)) {
        return causeOf(CauseKind::ScheddLimit);
    }
    if (catalogue.usesConcurrencyLimits &&
        !state.negotiator().concurrency().admits(catalogue.jobOf(batch.request).claimant)) {
        return causeOf(CauseKind::ConcurrencyLimit);
    }
    return account.ceiling >= 0 && account.usage + 1 > account.ceiling ? causeOf(CauseKind::Ceiling) : Cause();
}

/// Says why a group's jobs, which have no obstacle, would be left waiting beside a slot that matches.
CauseKind reasonToPassOver(const GroupFacts& group, bool hasGroups) {
    const TurnFacts& turns = group.turns;
    const bool hasRoom = turns.regroups || group.usage < turns.limit - negligible;
    // A partitionable slot takes one match a cycle, and is charged whole until the next.
    if (hasRoom && group.gains.onPartitionable) {
        return CauseKind::Delay;
    }
    if (turns.advertised < std::min(group.freshRequest, group.usage + 1) - negligible) {
        return CauseKind::StaleAds;
    }
    if (hasGroups && turns.advertised < std::min(group.demand, group.usage + 1) - negligible) {
        return CauseKind::JobWeights;
    }
    if (!hasRoom) {
        return CauseKind::NoSurplus;
    }
    // What is left under a limit, or of each submitter's slice of it, can be too little for another slot.
    return turns.regroups || !hasGroups ? CauseKind::Delay : CauseKind::Rounding;
}

void surveyQueue(CycleFacts& facts, const Scenario& scenario, QueueId queue, std::size_t row) {
    const Catalogue& catalogue = facts.state.policy->catalogue();
    const Schedds& schedds = facts.state.pool.schedds;
    const NegotiatorSettings& settings = facts.state.policy->settings.negotiator;
    GroupFacts& group = facts.groups[row];
    group.usage += facts.state.usageOf(queue);
    const RunningJobs& running = schedds.running(queue);
    group.freshRequest += !settings.useWeightedDemand               ? static_cast<double>(running.count)
                          : schedds.settingsOf(queue).useSlotWeight ? running.weight
                                                                    : static_cast<double>(running.cpus);
    const std::set<RequestId>& waiting = schedds.queues().waiting(queue);
    for (auto next = waiting.begin(); next != waiting.end();) {
        const Request& request = catalogue.requests[*next];
        const JobTemplate& job = catalogue.jobs[request.batch];
        const std::optional<Arrivals>& arrivals = scenario.jobs[request.batch.index()].arrivals;
        const auto jobs = static_cast<double>(schedds.queues().idleJobs(request.batch));
        const double weight = settings.useSlotWeights ? request.weight : 1;
        IdleBatch& batch =
            facts.idle.emplace_back(IdleBatch{*next, facts.kinds.ofBatch[request.batch], row, jobs * weight,
                                              arrivals && arrivals->kind == ArrivalKind::Backlog});
        batch.obstacle = obstacleOf(facts, batch);
        const double unmaterialized = static_cast<double>(schedds.progress(request.batch).unmaterialized) * weight;
        group.freshRequest += jobs * (settings.useWeightedDemand ? request.idleWeight : 1);
        group.obstructed.add(batch.obstacle.valid() ? batch.obstacle : causeOf(CauseKind::LateMaterialization),
                             unmaterialized + (batch.obstacle.valid() ? batch.weight : 0));
        if (!batch.obstacle.valid()) {
            group.startable += batch.weight;
            const bool isHeaviest = !group.mainBatch || batch.weight > facts.idle[*group.mainBatch].weight;
            group.mainBatch = isHeaviest ? facts.idle.size() - 1 : group.mainBatch;
        }
        next = job.requestCount == 1 ? std::next(next)
                                     : waiting.lower_bound(RequestId(job.firstRequest.index() + job.requestCount));
    }
}

void listFreeSlots(CycleFacts& facts) {
    const Catalogue& catalogue = facts.state.policy->catalogue();
    const bool isWeighted = facts.state.policy->settings.negotiator.useSlotWeights;
    for (std::size_t negotiator = 0; negotiator < facts.matchers.size(); ++negotiator) {
        const SlotAds& ads = facts.state.negotiators[negotiator].slotAds();
        for (const bool constantRank : {true, false}) {
            for (const OfferClassId id : ads.classes(false, constantRank)) {
                const OfferClass& offers = ads[id];
                const auto cpus = static_cast<double>(offers.sample.resources.cpus);
                const double each = !isWeighted && catalogue.isPartitionable(offers.sample) ? cpus : offers.weight;
                if (offers.size > 0 && each > 0 && !offers.sample.isDraining) {
                    facts.free.push_back({offers.sample, negotiator, each * static_cast<double>(offers.size)});
                    offers.unclaimed.begin()->second.applyTo(facts.free.back().sample);
                }
            }
        }
    }
    std::ranges::sort(facts.free, {},
                      [](const FreeSlots& those) { return std::pair(those.sample.position, those.negotiator); });
}

} // namespace

TurnFacts& TurnFacts::operator+=(const TurnFacts& other) {
    firstAllocation += other.firstAllocation;
    allocation += other.allocation;
    capped += other.capped;
    limit += other.limit;
    isCappedAbove |= other.isCappedAbove;
    regroups |= other.regroups;
    mayBorrow |= other.mayBorrow;
    acceptsSurplus |= other.acceptsSurplus;
    advertised = std::max(advertised, other.advertised);
    written += other.written;
    lacksQuota |= other.lacksQuota;
    return *this;
}

Table<GroupId, TurnFacts> turnFactsOf(const MatchPlan& plan, const CycleOutcome& outcome,
                                      const Accountant& accountant) {
    const GroupTree& tree = plan.tree;
    Table<GroupId, TurnFacts> facts(tree.size());
    for (const SubmitterAd& ad : outcome.submitterAds) {
        facts[accountant.groupOf(ad.submitter)].advertised += plan.settings.useWeightedDemand
                                                                  ? ad.weightedIdleJobs + ad.weightedRunningJobs
                                                                  : static_cast<double>(ad.idleJobs + ad.runningJobs);
    }
    TurnFacts& root = facts[GroupTree::root];
    root.mayBorrow = root.acceptsSurplus = true;
    if (!tree.hasGroups()) {
        root.firstAllocation = root.allocation = root.capped = root.limit = outcome.poolSize;
        return facts;
    }
    suggestQuotas(plan, outcome.poolSize, facts);
    for (const GroupId id : tree.ids()) {
        TurnFacts& group = facts[id];
        if (id != GroupTree::root) {
            group.acceptsSurplus = tree[id].settings.acceptSurplus;
            group.mayBorrow = group.acceptsSurplus && facts[tree[id].parent].mayBorrow;
            group.regroups = tree[id].settings.autoregroup;
            root.regroups |= group.regroups;
        }
        for (const RoundTrace& round : outcome.trace->rounds) {
            const Standing& standing = round.standings[id];
            group.firstAllocation = &round == outcome.trace->rounds.data() ? standing.allocated : group.firstAllocation;
            group.allocation = std::max(group.allocation, standing.allocated);
            if (standing.allocated > 0 && standing.limit.capped > group.capped) {
                group.capped = standing.limit.capped;
                group.limit = standing.limit.whole;
                group.isCappedAbove = standing.limit.cappedBy.valid() && standing.limit.cappedBy != id;
            }
        }
    }
    return facts;
}

void surveyPool(CycleFacts& facts, const Scenario& scenario, const GroupRows& rows) {
    const Policy& policy = *facts.state.policy;
    for (const QueueId queue : policy.catalogue().queues.ids()) {
        surveyQueue(facts, scenario, queue, rows.of(policy.catalogue().queues[queue].submitter));
    }
    double allocated = 0;
    for (GroupFacts& group : facts.groups) {
        group.demand = group.usage + group.startable + group.obstructed.total();
        allocated += group.turns.firstAllocation;
        facts.staleDemand +=
            std::max(0.0, std::min(group.turns.advertised, group.turns.firstAllocation) - group.freshRequest);
    }
    // A fresh ad differs from what runs after the cycle too, as when a small job has taken a large slot.
    facts.staleDemand = scenario.timing || scenario.stale.submitterAds > 0 ? facts.staleDemand : 0;
    facts.isOversubscribed = policy.settings.negotiator.allowOversubscription &&
                             allocated * ownPartOf(facts.poolSizes, facts.pool.size) > facts.pool.size + negligible;
    std::vector<double> advertised;
    advertised.reserve(facts.groups.size());
    for (GroupFacts& group : facts.groups) {
        advertised.push_back(group.turns.advertised);
        group.turns.advertised =
            scenario.timing ? group.turns.advertised : std::max(group.turns.advertised, group.freshRequest);
    }
    for (IdleBatch& batch : facts.idle) {
        const GroupFacts& group = facts.groups[batch.row];
        // Its group was allocated all that it asked for, so only the jobs were lacking.
        const bool isLate =
            facts.state.pool.schedds.progress(policy.catalogue().requests[batch.request].batch).unmaterialized > 0 &&
            group.turns.allocation + 1 > advertised[batch.row];
        batch.isBacklog |= isLate;
        batch.passedOver = batch.obstacle.valid() ? batch.obstacle
                                                  : causeOf(isLate ? CauseKind::LateMaterialization
                                                                   : reasonToPassOver(group, facts.groups.size() > 1));
    }
    facts.matchers.front().meter().tick(std::ssize(facts.idle) / 8);
    listFreeSlots(facts);
}

} // namespace quotalab
