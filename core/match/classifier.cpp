#include "core/match/classifier.h"

#include "core/match/names.h"
#include "core/match/reach.h"

#include <algorithm>
#include <map>

namespace quotalab {
namespace {

/// Knows every attribute's definitions, and that nothing is read yet.
Reach definitionsIn(const Catalogue& catalogue) {
    Reach reach;
    std::unordered_set<const classad::Attribute*> seen;
    const auto define = [&](Side side, const classad::Ad& ad) {
        for (const auto& attribute : ad.entries()) {
            if (attribute->expression.literal() == nullptr && seen.insert(attribute.get()).second) {
                reach.define(side, *attribute);
            }
        }
    };
    for (const MachineTemplate& machine : catalogue.machines) {
        define(Side::Slot, machine.ad);
    }
    seen.clear();
    for (const JobTemplate& job : catalogue.jobs) {
        define(Side::Job, job.ad);
    }
    return reach;
}

void requireKnob(Reach& reach, const std::optional<classad::Expression>& knob) {
    if (knob) {
        reach.require(Side::Slot, *knob);
    }
}

/// What is read of every slot, even of one that is never on offer.
void requireForMatching(Reach& reach, const Catalogue& catalogue, const Settings& settings) {
    for (const auto& name : {names::requirements, names::rank, names::slotWeight, names::consumptionCpus,
                             names::consumptionMemory, names::consumptionDisk}) {
        reach.require(Side::Slot, name);
    }
    for (const auto& name : {names::requirements, names::requestCpus, names::requestMemory, names::requestDisk}) {
        reach.require(Side::Job, name);
    }
    for (const OtherResource& resource : catalogue.otherResources) {
        reach.require(Side::Slot, resource.consumption);
        reach.require(Side::Job, resource.request);
    }
    requireKnob(reach, settings.negotiator.slotConstraint);
    requireKnob(reach, settings.negotiator.poolSizeConstraint);
}

void requireForRanking(Reach& reach, const Settings& settings) {
    reach.require(Side::Job, names::rank);
    requireKnob(reach, settings.negotiator.preJobRank);
    requireKnob(reach, settings.negotiator.postJobRank);
}

bool readsLiveFigures(const Reach& reach) {
    return reach.callsRandom() ||
           std::ranges::any_of(liveSlotAttributes(),
                               [&](const LiveSlotAttribute& attribute) {
                                   return attribute.lifetime == Lifetime::Once &&
                                          reach.contains(Side::Slot, attribute.name);
                               }) ||
           std::ranges::any_of(liveJobAttributes(), [&](const LiveJobAttribute& attribute) {
               return reach.contains(Side::Job, attribute.name);
           });
}

bool ranksAllJobsAlike(const MachineTemplate& machine) {
    const classad::Expression* rank = machine.ad.get(names::rank);
    return rank == nullptr || rank->literal() != nullptr;
}

/// Equal attributes of the catalogue's ads share their expression, so its address tells them.
Table<MachineClassId, MachineClassId> alikeMachines(const Catalogue& catalogue, const Reach& reach) {
    using Readable = std::vector<std::pair<std::string_view, const classad::Node*>>;
    std::map<std::tuple<SlotKind, Resources, Readable>, MachineClassId> firsts;
    Table<MachineClassId, MachineClassId> alike;
    for (const MachineClassId id : catalogue.machines.ids()) {
        const MachineTemplate& machine = catalogue.machines[id];
        Readable readable;
        for (const auto& attribute : machine.ad.entries()) {
            if (reach.contains(Side::Slot, attribute->name)) {
                readable.emplace_back(attribute->name.spelling(), &attribute->expression.root());
            }
        }
        alike.add(firsts.try_emplace({machine.kind, machine.size, std::move(readable)}, id).first->second);
    }
    return alike;
}

bool isNeverTrue(const std::optional<classad::Expression>& knob) {
    return knob && knob->literal() != nullptr && !knob->literal()->isTrue();
}

} // namespace

Classifier::Classifier(const Catalogue& catalogue, const Settings& settings, MatchStrategy strategy,
                       bool claimsRankAsTheirSlots)
    : m_strategy(strategy) {
    if (strategy == MatchStrategy::EveryPair) {
        m_mayPreemptByRank = m_mayPreemptByPriority = m_preemptionRankIsLive = settings.negotiator.considerPreemption;
        m_unclaimedParts = m_claimedParts = {true, true, true, true, true, true};
        while (m_jobClassCount < catalogue.jobs.size()) {
            m_jobClasses.add(JobClassId(m_jobClassCount++));
        }
        return;
    }
    m_mayPreemptByRank = settings.negotiator.considerPreemption &&
                         !(claimsRankAsTheirSlots && std::ranges::all_of(catalogue.machines, ranksAllJobsAlike));
    m_mayPreemptByPriority =
        settings.negotiator.considerPreemption && !isNeverTrue(settings.negotiator.preemptionRequirements);

    Reach reach = definitionsIn(catalogue);
    Reach ofPreemptionRank = reach;
    requireKnob(ofPreemptionRank, settings.negotiator.preemptionRank);
    m_preemptionRankIsLive = readsLiveFigures(ofPreemptionRank);

    requireForMatching(reach, catalogue, settings);
    m_claimedParts = partsIn(reach, catalogue);
    requireForRanking(reach, settings);
    m_unclaimedParts = partsIn(reach, catalogue);
    if (mayPreempt()) {
        if (m_mayPreemptByPriority) {
            requireKnob(reach, settings.negotiator.preemptionRequirements);
        }
        m_claimedParts = partsIn(reach, catalogue);
        m_claimedParts.holder |= m_mayPreemptByPriority; // nobody preempts their own job by priority
        // This one is evaluated slot by slot, so it splits only the jobs' classes.
        requireKnob(reach, settings.negotiator.preemptionRank);
    }
    classifyJobs(catalogue, reach);
}

Classifier::Parts Classifier::partsIn(const Reach& reach, const Catalogue& catalogue) {
    const auto reads = [&](SlotPart part) {
        return std::ranges::any_of(liveSlotAttributes(), [&](const LiveSlotAttribute& attribute) {
            return attribute.part == part && reach.contains(Side::Slot, attribute.name) &&
                   (part != SlotPart::HolderName || reach.readsValueOf(attribute.name));
        });
    };
    // random() is drawn for each slot.
    const bool identity = reads(SlotPart::Identity) || reach.callsRandom();
    const bool machine = identity || reads(SlotPart::Machine);
    return {machine,
            identity,
            reads(SlotPart::Holder) || reads(SlotPart::HolderName),
            reads(SlotPart::StateSince),
            reads(SlotPart::ActivitySince),
            reads(SlotPart::Turn),
            machine ? Table<MachineClassId, MachineClassId>() : alikeMachines(catalogue, reach)};
}

void Classifier::classifyJobs(const Catalogue& catalogue, const Reach& reach) {
    std::unordered_map<std::string, JobClassId> byLikeness;
    for (const BatchId batch : catalogue.jobs.ids()) {
        std::string likeness;
        for (const auto& attribute : catalogue.jobs[batch].ad.entries()) {
            if (reach.contains(Side::Job, attribute->name)) {
                likeness += attribute->name.spelling() + '=' + attribute->expression.text() + '\n';
            }
        }
        m_jobClasses.add(byLikeness.try_emplace(std::move(likeness), byLikeness.size()).first->second);
    }
    m_jobClassCount = byLikeness.size();
}

Slot Classifier::likenessOf(const Slot& slot) const {
    const Parts& parts = slot.claim ? m_claimedParts : m_unclaimedParts;
    Slot likeness = slot;
    if (!parts.machine) {
        likeness.position.machineClass = parts.alike[slot.position.machineClass];
        likeness.position.machine = 0;
    }
    if (!parts.identity) {
        likeness.position.dynamic = slot.isDynamic() ? 1 : 0;
    }
    if (!parts.stateSince) {
        likeness.stateSince = 0;
    }
    if (!parts.activitySince) {
        likeness.activitySince = 0;
    }
    if (likeness.claim && !parts.holder) {
        likeness.claim->claimant = ClaimantId(0); // any holder will do
    }
    if (likeness.claim && !parts.turn) {
        likeness.claim->negotiatingGroup = {};
        likeness.claim->autoregroup = false;
    }
    return likeness;
}

} // namespace quotalab
