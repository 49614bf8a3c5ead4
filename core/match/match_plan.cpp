#include "core/match/match_plan.h"

#include "core/classad/clauses.h"
#include "core/classad/node.h"
#include "core/match/ad_vocabulary.h"
#include "core/match/names.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace quotalab {
namespace {

/// The attributes of an ad that some expressions can read. Equal attributes of a catalogue are one object.
using Readable = std::vector<const classad::Attribute*>;

/// Gives each distinct key a number, in the order in which they come.
template <typename Key, typename Number>
class Numbering {
public:
    Number of(Key key) { return m_numbers.try_emplace(std::move(key), m_numbers.size()).first->second; }

private:
    std::map<Key, Number> m_numbers;
};

/// Whether Request::size shows the attribute exactly.
bool isPlainRequest(const classad::Attribute& attribute) {
    constexpr std::int64_t largestExact = std::int64_t{1} << 53U;
    const classad::Value* literal = attribute.expression.literal();
    const std::int64_t amount = literal != nullptr ? literal->asInteger().value_or(-1) : -1;
    return amount >= 0 && amount <= largestExact && std::ranges::count(names::requests, attribute.name) > 0;
}

/// A plain request stands as null, so that it does not tell jobs apart.
Readable readableIn(const classad::Ad& ad, Side side, const Reach& reach, bool hidesSizes = false) {
    Readable readable;
    for (const auto& attribute : ad.entries()) {
        if (reach.contains(side, attribute->name)) {
            readable.push_back(hidesSizes && isPlainRequest(*attribute) ? nullptr : attribute.get());
        }
    }
    return readable;
}

/// Returns the request's amounts that the expressions can read, and 0 for the others.
Resources readableSize(const Request& request, const Reach& reach) {
    Resources size;
    for (std::size_t resource = 0; resource < standardResources.size(); ++resource) {
        if (reach.contains(Side::Job, names::requests[resource])) {
            size.*standardResources[resource] = request.size.*standardResources[resource];
        }
    }
    return size;
}

std::optional<double> constantRankIn(const classad::Ad& ad) {
    const classad::Value* literal = ad.get(names::rank)->literal();
    const std::optional<double> rank = literal != nullptr ? literal->number() : std::nullopt;
    return rank && !std::isnan(*rank) ? rank : std::nullopt;
}

void requireKnob(Reach& reach, const std::optional<classad::Expression>& knob) {
    if (knob) {
        reach.require(Side::Slot, *knob);
    }
}

Reach withMatching(Reach reach, const Catalogue& catalogue) {
    reach.require(Side::Slot, names::requirements);
    reach.require(Side::Job, names::requirements);
    reach.require(Side::Slot, names::slotWeight);
    for (std::size_t resource = 0; resource < standardResources.size(); ++resource) {
        reach.require(Side::Slot, names::consumptions[resource]);
        reach.require(Side::Job, names::requests[resource]);
    }
    for (const OtherResource& resource : catalogue.otherResources) {
        reach.require(Side::Slot, resource.consumption);
        reach.require(Side::Job, resource.request);
    }
    return reach;
}

Reach withRanking(Reach reach, const NegotiatorSettings& settings) {
    reach.require(Side::Slot, names::rank);
    reach.require(Side::Job, names::rank);
    requireKnob(reach, settings.preJobRank);
    requireKnob(reach, settings.postJobRank);
    return reach;
}

void planMachines(MatchPlan& plan, const Reach& reach) {
    const bool readsFullSize = std::ranges::any_of(names::amounts, [&](const classad::Name& amount) {
        return reach.contains(Side::Slot, classad::Name("TotalSlot" + amount.spelling()));
    });
    std::map<std::tuple<SlotKind, Resources, Readable>, MachineClassId> firsts;
    for (const MachineClassId id : plan.catalogue->machines.ids()) {
        const MachineTemplate& machine = plan.catalogue->machines[id];
        const auto first = firsts.try_emplace(
            {machine.kind, readsFullSize ? machine.size : Resources(), readableIn(machine.ad, Side::Slot, reach)}, id);
        plan.machines.add({first.first->second, splitRequirements(machine), constantRankIn(machine.ad)});
    }
}

void planAutoclusters(MatchPlan& plan, const Reach& reach) {
    Numbering<std::pair<Readable, unsigned long>, AutoclusterId> numbering;
    for (const JobTemplate& job : plan.catalogue->jobs) {
        const AutoclusterId id =
            numbering.of({readableIn(job.ad, Side::Job, reach, job.hasFixedSize), job.numericRequests.to_ulong()});
        plan.autoclusterOf.add(id);
        if (id.index() == plan.autoclusters.size()) {
            plan.autoclusters.add({splitRequirements(job), constantRankIn(job.ad)});
        }
    }
}

void planLanes(MatchPlan& plan, const AdVocabulary& vocabulary) {
    const Catalogue& catalogue = *plan.catalogue;
    Reach reach = vocabulary.definitions();
    std::unordered_set<const classad::Node*> seen;
    const auto requireRest = [&](Side side, const SplitRequirements& requirements) {
        for (const classad::Expression& clause : requirements.rest) {
            if (seen.insert(&clause.root()).second) {
                reach.require(side, clause);
            }
        }
    };
    reach.require(Side::Slot, names::rank);
    StandardResourceSet everywhere = StandardResourceSet().set();
    for (const MachinePlan& machine : plan.machines) {
        requireRest(Side::Slot, machine.requirements);
        everywhere &= machine.requirements.mustHold;
    }
    seen.clear();
    for (const Autocluster& autocluster : plan.autoclusters) {
        requireRest(Side::Job, autocluster.requirements);
    }

    Numbering<std::tuple<AutoclusterId, ClaimantId, Resources, RequestId>, LaneId> numbering;
    for (const RequestId id : catalogue.requests.ids()) {
        const Request& request = catalogue.requests[id];
        const JobTemplate& job = catalogue.jobs[request.batch];
        const bool isAlone = plan.isPlain() || reach.callsRandom();
        plan.laneOf.add(numbering.of({plan.autoclusterOf[request.batch], job.claimant, readableSize(request, reach),
                                      isAlone ? id : RequestId()}));

        const StandardResourceSet needed =
            (plan.autocluster(id).requirements.mustHold | everywhere) & job.numericRequests;
        auto& least = plan.leastSizeOf.grownTo(id);
        for (std::size_t resource = 0; resource < least.size() && !plan.isPlain(); ++resource) {
            least[resource] = needed[resource] ? static_cast<double>(request.size.*standardResources[resource]) : 0;
        }
    }
}

Rankings rankingsBy(const MatchPlan& plan, Reach reach, const AdVocabulary& vocabulary, bool withPreemption) {
    reach = withRanking(std::move(reach), plan.settings);
    if (withPreemption) {
        requireKnob(reach, plan.settings.preemptionRank);
    }
    Numbering<Readable, RankingId> ads;
    Table<BatchId, RankingId> adOf;
    for (const JobTemplate& job : plan.catalogue->jobs) {
        adOf.add(ads.of(readableIn(job.ad, Side::Job, reach)));
    }
    Rankings rankings{.of = {},
                      .lastForACycle = !plan.isPlain() && !vocabulary.inputsOf(reach).hasAny(inputs::ofOneSearch)};
    Numbering<std::pair<RankingId, Resources>, RankingId> numbering;
    for (const Request& request : plan.catalogue->requests) {
        rankings.of.add(numbering.of({adOf[request.batch], readableSize(request, reach)}));
    }
    return rankings;
}

/// Slots of one class are told apart by these only if the class is defined by them.
bool variesWithinAClass(Inputs read, Inputs ofClass) {
    bool varies = false;
    (inputs::ofAge | Input::MachineName | Input::SlotName).forEach([&](Input input) {
        varies |= read.hasAny(input) && !ofClass.hasAny(input);
    });
    return varies || read.hasAny(Input::Random);
}

std::optional<PreemptionClauses::Threshold> thresholdIn(const classad::Expression& clause,
                                                        const AdVocabulary& vocabulary) {
    using classad::Operator;
    const classad::Node& node = clause.root();
    if (node.kind == classad::Node::Kind::Parentheses) {
        return thresholdIn(clause.part(node.children[0]), vocabulary);
    }
    const bool isPair = node.kind == classad::Node::Kind::Chain && node.children.size() == 2;
    if (!isPair || node.children[1].joiner < Operator::Less || node.children[1].joiner > Operator::GreaterOrEqual) {
        return std::nullopt;
    }
    const bool isGreater = node.children[1].joiner >= Operator::Greater;
    for (const std::size_t side : {0U, 1U}) {
        const classad::Expression ofSlot = clause.part(node.children[side]);
        const classad::Expression ofJob = clause.part(node.children[1 - side]);
        if (!vocabulary.inputsOf(ofSlot).hasAny(inputs::ofJob | inputs::ofOneSearch) &&
            !vocabulary.inputsOf(ofJob).hasAny(inputs::ofSlot)) {
            return {{ofSlot, ofJob, isGreater == (side == 0) ? 1.0 : -1.0}};
        }
    }
    return std::nullopt;
}

void planPreemptionClauses(MatchPlan& plan, const AdVocabulary& vocabulary) {
    PreemptionClauses& clauses = plan.preemption;
    const classad::Expression& whole = *plan.settings.preemptionRequirements;
    for (const classad::Clause& clause : classad::clausesOf(whole)) {
        clauses.all.push_back(clause.expression);
    }
    if (plan.isPlain() || clauses.all.size() == 1 || vocabulary.inputsOf(whole).hasAny(Input::Random)) {
        clauses.all = {whole};
    }
    for (std::size_t index = 0; index < clauses.all.size(); ++index) {
        const Inputs read = vocabulary.inputsOf(clauses.all[index]);
        if (plan.isPlain()) {
            clauses.perClassAndSearch.push_back(index);
        } else if (variesWithinAClass(read, plan.classInputs)) {
            (read.hasAny(inputs::ofJob | inputs::ofOneSearch) ? clauses.perSlotAndSearch : clauses.perSlot)
                .push_back(index);
        } else if (!read.hasAny(inputs::ofSlot)) {
            clauses.perSearch.push_back(index);
        } else if (!read.hasAny(inputs::ofJob)) {
            clauses.perClass.push_back(index);
        } else {
            clauses.perClassAndSearch.push_back(index);
            clauses.threshold = clauses.threshold ? clauses.threshold : thresholdIn(clauses.all[index], vocabulary);
        }
    }
}

bool isNeverTrue(const std::optional<classad::Expression>& knob) {
    return knob && knob->literal() != nullptr && !knob->literal()->isTrue();
}

} // namespace

MatchPlan::MatchPlan(std::shared_ptr<const Catalogue> ads, const Settings& knobs, std::size_t negotiator,
                     MatchStrategy how, Meter& meter)
    : catalogue(std::move(ads)), settings(knobs.negotiatorAt(negotiator)), startd(knobs.startd),
      drainingStart(knobs.defrag.drainingStart), tree(settings.groups), strategy(how),
      mayPreemptByPriority(settings.considerPreemption &&
                           (isPlain() || !isNeverTrue(settings.preemptionRequirements))) {
    for (std::size_t each = 0; each < knobs.negotiatorCount(); ++each) {
        firstTurn = each == negotiator ? TurnId(turnNames.size()) : firstTurn;
        const GroupTree groups(knobs.negotiatorAt(each).groups);
        for (const GroupId group : groups.ids()) {
            turnNames.add(classad::Value::string(groups[group].settings.name));
        }
    }
    const AdVocabulary vocabulary(*catalogue);
    Reach reach = withRanking(withMatching(vocabulary.definitions(), *catalogue), settings);
    requireKnob(reach, drainingStart);
    classInputs = vocabulary.inputsOf(reach);
    // random() is drawn for each slot.
    if (isPlain() || classInputs.hasAny(Input::Random)) {
        classInputs = inputs::ofSlot;
    }

    requireKnob(reach, settings.slotConstraint);
    requireKnob(reach, settings.poolSizeConstraint);
    if (settings.jobConstraint) {
        reach.require(Side::Job, *settings.jobConstraint);
    }
    if (settings.considerPreemption) {
        Reach ofPreemption = vocabulary.definitions();
        for (const auto& knob : {settings.preemptionRequirements, settings.preemptionRank}) {
            requireKnob(reach, knob);
            requireKnob(ofPreemption, knob);
        }
        const Inputs read = vocabulary.inputsOf(ofPreemption);
        preemptionTellsSlotsApart = variesWithinAClass(read, classInputs | inputs::ofAge);
        // Nobody preempts their own job by priority.
        classInputs |= mayPreemptByPriority || read.hasAny(inputs::ofHolder) ? Input::Holder : Inputs();
        classInputs |= read.hasAny(Input::ClaimTurn) ? Input::ClaimTurn : Inputs();
        classInputs |= read.hasAny(Input::RetirementTime) ? Input::RetirementTime : Inputs();
    }
    classInputs |= classInputs.hasAny(inputs::ofHolder) ? Input::Holder : Inputs();
    classInputs |= inputs::ofSlotSize | Input::CurrentRank | Input::MachineAd;
    readsLiveUsage = vocabulary.inputsOf(reach).hasAny(Input::HolderUsage | Input::HolderGroupUsage |
                                                       Input::SubmitterUsage | Input::SubmitterGroupUsage);
    planMachines(*this, reach);
    const std::int64_t stepsOfAPass = std::ssize(catalogue->requests);
    meter.tick(stepsOfAPass);
    planAutoclusters(*this, reach);
    meter.tick(stepsOfAPass);
    planLanes(*this, vocabulary);
    meter.tick(stepsOfAPass);
    onConstantRank = rankingsBy(*this, vocabulary.definitionsButRank(), vocabulary, settings.considerPreemption);
    onVariableRank = rankingsBy(*this, vocabulary.definitions(), vocabulary, settings.considerPreemption);

    if (mayPreemptByPriority && settings.preemptionRequirements) {
        planPreemptionClauses(*this, vocabulary);
    }
    const classad::Expression rank = settings.preemptionRank.value_or(classad::Expression());
    preemptionRankPeaksAtAnEnd = !isPlain() && vocabulary.isMonotonicInAge(rank) &&
                                 !variesWithinAClass(vocabulary.inputsOf(rank), classInputs | inputs::ofAge);
}

bool MatchPlan::mayPreempt(const Slot& claimed) const {
    const std::optional<double>& rank = machineOf(claimed).constantRank;
    return mayPreemptByPriority || (settings.considerPreemption && (!rank || *rank > claimed.claim.currentRank));
}

} // namespace quotalab
