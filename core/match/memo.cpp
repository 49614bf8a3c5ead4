#include "core/match/memo.h"

#include "core/match/fingerprint.h"

namespace quotalab {
namespace {

void addSlotInput(Fingerprint& print, Input input, const AdSources& at) {
    const Slot& slot = at.slot;
    switch (input) {
    case Input::MachineAd:
        print.add(at.plan.machineOf(slot).firstAlike.index());
        break;
    case Input::MachineName:
        print.add(slot.position.machineClass.index(), slot.position.machine);
        break;
    case Input::SlotName:
        print.add(std::uint64_t{slot.position.dynamic});
        break;
    case Input::Cpus:
        print.add(slot.resources.cpus);
        break;
    case Input::Memory:
        print.add(slot.resources.memory);
        break;
    case Input::Disk:
        print.add(slot.resources.disk);
        break;
    case Input::OtherResources:
        for (const std::int64_t amount : slot.resources.others) {
            print.add(amount);
        }
        break;
    case Input::CurrentRank:
        print.add(slot.claim.currentRank);
        break;
    case Input::StateSince:
        print.add(at.catalogue.timestamp(slot.stateSince));
        break;
    case Input::ActivitySince:
        print.add(at.catalogue.timestamp(slot.activitySince));
        break;
    case Input::RetirementTime:
        print.add(std::int64_t{slot.retirementTime});
        break;
    case Input::ClaimTurn:
        print.add(slot.claim.turn.index(), slot.claim.autoregroup ? 1 : 0);
        break;
    case Input::Holder:
        print.add(slot.claim.claimant.index(), slot.claim.preemptor.index());
        break;
    case Input::HolderPriority:
        print.add(at.showsHolder() ? at.cycle->accountant.effectivePriority(at.holder()) : 0);
        break;
    case Input::HolderUsage:
        print.add(at.showsHolder() ? at.cycle->usage(at.holder()) : 0);
        break;
    case Input::HolderGroup:
        if (at.showsHolderGroup()) {
            print.add(at.holderGroup().index()).add(at.cycle->previousQuotas[at.holderGroup()]);
        }
        break;
    default:
        print.add(at.showsHolderGroup() ? at.cycle->usage(at.holderGroup()) : 0);
    }
}

void addJobInput(Fingerprint& print, Input input, const AdSources& at) {
    const Request& request = at.catalogue.requests[at.request];
    switch (input) {
    case Input::JobAd:
        print.add(at.plan.autoclusterOf[request.batch].index());
        break;
    case Input::RequestCpus:
        print.add(request.size.cpus);
        break;
    case Input::RequestMemory:
        print.add(request.size.memory);
        break;
    case Input::RequestDisk:
        print.add(request.size.disk);
        break;
    case Input::SubmitterPriority:
        print.add(at.showsSubmitter() ? at.cycle->accountant.effectivePriority(at.submitter()) : 0);
        break;
    case Input::SubmitterUsage:
        print.add(at.showsSubmitter() ? at.cycle->usage(at.submitter()) : 0);
        break;
    case Input::SubmitterGroup:
        if (at.showsSubmitterGroup()) {
            print.add(at.submitterGroup().index()).add(at.cycle->quotas[at.submitterGroup()]);
        }
        break;
    case Input::SubmitterGroupUsage:
        print.add(at.showsSubmitterGroup() ? at.cycle->usage(at.submitterGroup()) : 0);
        break;
    default:
        if (at.showsSubmitter()) {
            print.add(at.cycle->serving->negotiatingGroup.index(), at.cycle->serving->autoregroup ? 1 : 0);
        }
    }
}

/// Packs all that decides which attributes the two ads have.
std::uint64_t shapeOf(const AdSources& at) {
    auto shape = static_cast<std::uint64_t>(at.catalogue.machineOf(at.slot).kind) << 8U |
                 static_cast<std::uint64_t>(at.slot.state);
    for (const bool flag : {at.slot.isDynamic(), at.slot.isDraining, at.slot.hasVictimsAdded, at.request.valid(),
                            at.showsHolder(), at.showsHolderGroup(), at.showsSubmitter()}) {
        shape = shape << 1U | (flag ? 1U : 0U);
    }
    return shape;
}

} // namespace

std::uint64_t fingerprintOf(Inputs inputs, const AdSources& at) {
    Fingerprint print(shapeOf(at));
    inputs.forEach([&](Input input) {
        if (inputs::ofSlot.hasAny(input)) {
            addSlotInput(print, input, at);
        } else if (input == Input::Second || input == Input::Minute) {
            print.add(input == Input::Second ? at.localTime() : at.localTime() / 60);
        } else if (at.request.valid()) {
            addJobInput(print, input, at);
        }
    });
    return print.value();
}

void Memo::keep(Entry entry, Inputs read, const MatchPlan& plan) {
    // A larger table would be slower, because it would not stay in the processor's cache.
    constexpr std::size_t mostEntries = 1U << 15U;
    m_everRead |= read;
    if (plan.isPlain() || read.hasAny(Input::Random)) {
        return;
    }
    if (!m_inputs.hasAll(read)) {
        m_inputs |= read;
        m_entries.assign(m_entries.size(), {});
    } else if (2 * ++m_keptSinceGrowing > m_entries.size() && m_entries.size() < mostEntries) {
        m_entries.assign(2 * m_entries.size(), {});
        m_keptSinceGrowing = 0;
    } else {
        m_entries[entry.key & (m_entries.size() - 1)] = entry;
    }
}

} // namespace quotalab
