#include "core/match/live_attributes.h"

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

using classad::Binding;
using classad::Name;
using classad::Value;
using Now = const AdSources&;

constexpr std::int64_t secondsPerDay = 86400;

/// The negotiator passes these figures through 32-bit floats, so that a quota of 4.9999999999 compares as 5.
Value asFloat(double number) {
    return Value::real(static_cast<float>(number));
}

Binding when(bool present, Value value) {
    return present ? Binding(std::move(value)) : Binding();
}

const Resources& fullSize(Now at) {
    return at.catalogue.isPartitionable(at.slot) ? at.catalogue.machineOf(at.slot).size : at.slot.resources;
}

std::string ownSlotName(Now at) {
    const MachineTemplate& machine = at.catalogue.machineOf(at.slot);
    const std::size_t number = at.slot.position.machine;
    return number < machine.slotNames.size() ? machine.slotNames[number]
                                             : "slot1@" + machine.name + "-" + std::to_string(number + 1);
}

Binding slotName(Now at) {
    std::string name = ownSlotName(at);
    if (at.slot.isDynamic()) {
        name.insert(std::min(name.find('@'), name.size()), "_" + std::to_string(at.slot.position.dynamic));
    }
    return Value::string(std::move(name));
}

Binding machineName(Now at) {
    const std::string name = ownSlotName(at);
    return Value::string(name.substr(name.find('@') + 1));
}

Binding slotType(Now at) {
    return Value::string(at.slot.isDynamic()                     ? "Dynamic"
                         : at.catalogue.isPartitionable(at.slot) ? "Partitionable"
                                                                 : "Static");
}

Binding clockDay(Now at) {
    constexpr int thursday = 4; // The first of January 1970 was one.
    return Value::integer((at.localTime() / secondsPerDay + thursday) % 7);
}

Value timestamp(Now at, double time) {
    return Value::integer(at.catalogue.timestamp(time));
}

Value secondsSince(Now at, double time) {
    return Value::integer(at.catalogue.timestamp(at.now) - at.catalogue.timestamp(time));
}

const Claimant& claimantOf(Now at) {
    return at.catalogue.claimants[at.slot.claim.claimant];
}

Value groupName(Now at, GroupId group) {
    return at.plan.turnNames[at.plan.turnOf(group)];
}

Value remoteUser(Now at) {
    return claimantOf(at).user;
}

Binding remoteUserOrVictims(Now at) {
    return at.slot.isClaimed() ? remoteUser(at) : when(at.slot.hasVictimsAdded, Value::string("various_dSlot_users"));
}

Binding stateName(Now at) {
    return when(at.slot.isClaimed() || at.slot.isDraining, Value::string(at.slot.isClaimed() ? "Claimed" : "Drained"));
}

Binding activityName(Now at) {
    if (!at.slot.isClaimed()) {
        return when(at.slot.isDraining, Value::string("Retiring"));
    }
    return Value::string(at.slot.state == SlotState::Retiring ? "Retiring" : at.slot.runsJob() ? "Busy" : "Idle");
}

Value retirementLeft(Now at) {
    return Value::integer(
        std::max<std::int64_t>(0, at.catalogue.timestamp(at.slot.retiresAt()) - at.catalogue.timestamp(at.now)));
}

Binding preemptingUser(Now at) {
    const ClaimantId preemptor = at.slot.claim.preemptor;
    return preemptor.valid() ? Binding(at.catalogue.claimants[preemptor].user) : Binding();
}

Binding holderFloor(Now at) {
    return when(at.plan.settings.showsHolderFloor,
                Value::integer(static_cast<std::int64_t>(at.cycle->accountant.account(at.holder()).floor)));
}

Binding activitySince(Now at) {
    return timestamp(at, at.slot.activitySince);
}

Value submitterPriority(Now at) {
    return Value::real(at.cycle->accountant.effectivePriority(at.submitter()));
}

// These turn a reader into one that gives nothing unless the slot, or the negotiation, is in the right state.

template <auto State, auto Read>
Binding ifSlot(Now at) {
    return (at.slot.*State)() ? Binding(Read(at)) : Binding();
}

template <auto Shows, auto Read>
Binding ifCycle(Now at) {
    return (at.*Shows)() ? Binding(Read(at)) : Binding();
}

constexpr auto claimed = &Slot::isClaimed;
constexpr auto running = &Slot::runsJob;
constexpr auto holder = &AdSources::showsHolder;
constexpr auto holderGroup = &AdSources::showsHolderGroup;
constexpr auto submitter = &AdSources::showsSubmitter;
constexpr auto submitterGroup = &AdSources::showsSubmitterGroup;

// clang-format off
const LiveAttribute slotAttributeTable[] = {
    {Name("Cpus"), Input::Cpus, [](Now at) -> Binding { return Value::integer(at.slot.resources.cpus); }},
    {Name("Memory"), Input::Memory, [](Now at) -> Binding { return Value::integer(at.slot.resources.memory); }},
    {Name("Disk"), Input::Disk, [](Now at) -> Binding { return Value::integer(at.slot.resources.disk); }},
    {Name("TotalSlotCpus"), Input::MachineAd | Input::Cpus,
        [](Now at) -> Binding { return Value::integer(fullSize(at).cpus); }},
    {Name("TotalSlotMemory"), Input::MachineAd | Input::Memory,
        [](Now at) -> Binding { return Value::integer(fullSize(at).memory); }},
    {Name("TotalSlotDisk"), Input::MachineAd | Input::Disk,
        [](Now at) -> Binding { return Value::integer(fullSize(at).disk); }},
    {Name("PartitionableSlot"), {},
        [](Now at) { return when(at.catalogue.isPartitionable(at.slot), Value::boolean(true)); }},
    {Name("DynamicSlot"), {}, [](Now at) { return when(at.slot.isDynamic(), Value::boolean(true)); }},
    {Name("SlotType"), {}, slotType},
    {Name("Name"), Input::MachineName | Input::SlotName, slotName},
    {Name("Machine"), Input::MachineName, machineName},

    {Name("ClockMin"), Input::Minute,
        [](Now at) -> Binding { return Value::integer(at.localTime() % secondsPerDay / 60); }},
    {Name("ClockDay"), Input::Minute, clockDay},
    {Name("MyCurrentTime"), Input::Second, [](Now at) -> Binding { return timestamp(at, at.now); }},

    {Name("State"), {}, stateName},
    {Name("Activity"), {}, activityName},
    {Name("Draining"), {}, [](Now at) { return when(at.slot.isDraining, Value::boolean(true)); }},
    {Name("CurrentRank"), Input::CurrentRank, [](Now at) -> Binding { return Value::real(at.slot.claim.currentRank); }},
    {Name("RemoteUser"), Input::Holder, remoteUserOrVictims},
    {Name("PreemptingUser"), Input::Holder, preemptingUser},
    {Name("RemoteOwner"), Input::Holder, ifSlot<claimed, remoteUser>},
    {Name("AccountingGroup"), Input::Holder, ifSlot<claimed, [](Now at) { return claimantOf(at).accountingGroup; }>},
    {Name("ConcurrencyLimits"), Input::Holder, ifSlot<claimed, [](Now at) {
        return when(!claimantOf(at).limitsText.empty(), Value::string(claimantOf(at).limitsText)); }>},
    {Name("EnteredCurrentState"), Input::StateSince,
        [](Now at) -> Binding { return timestamp(at, at.slot.stateSince); }},
    {Name("EnteredCurrentActivity"), Input::ActivitySince, activitySince},
    {Name("JobStart"), Input::ActivitySince, ifSlot<running, activitySince>},
    {Name("TotalJobRunTime"), Input::ActivitySince | Input::Second,
        ifSlot<running, [](Now at) { return secondsSince(at, at.slot.activitySince); }>},
    {Name("RetirementTimeRemaining"), Input::RetirementTime | Input::ActivitySince | Input::Second,
        ifSlot<claimed, retirementLeft>},
    {Name("RemoteNegotiatingGroup"), Input::ClaimTurn,
        ifSlot<claimed, [](Now at) { return at.plan.turnNames[at.slot.claim.turn]; }>},
    {Name("RemoteAutoregroup"), Input::ClaimTurn,
        ifSlot<claimed, [](Now at) { return Value::boolean(at.slot.claim.autoregroup); }>},

    // The negotiator adds the rest.
    {Name("RemoteUserPrio"), Input::HolderPriority,
        ifCycle<holder, [](Now at) { return asFloat(at.cycle->accountant.effectivePriority(at.holder())); }>},
    {Name("RemoteUserFloor"), Input::Holder, ifCycle<holder, holderFloor>},
    {Name("RemoteUserResourcesInUse"), Input::HolderUsage,
        ifCycle<holder, [](Now at) { return Value::real(at.cycle->usage(at.holder())); }>},
    {Name("RemoteGroup"), Input::HolderGroup,
        ifCycle<holderGroup, [](Now at) { return groupName(at, at.holderGroup()); }>},
    {Name("RemoteGroupResourcesInUse"), Input::HolderGroupUsage,
        ifCycle<holderGroup, [](Now at) { return Value::real(at.cycle->usage(at.holderGroup())); }>},
    {Name("RemoteGroupQuota"), Input::HolderGroup,
        ifCycle<holderGroup, [](Now at) { return asFloat(at.cycle->previousQuotas[at.holderGroup()]); }>},
};

const LiveAttribute jobAttributeTable[] = {
    {Name("SubmitterUserPrio"), Input::SubmitterPriority, ifCycle<submitter, submitterPriority>},
    {Name("SubmittorPrio"), Input::SubmitterPriority, ifCycle<submitter, submitterPriority>}, // This is its old name.
    {Name("SubmitterUserResourcesInUse"), Input::SubmitterUsage,
        ifCycle<submitter, [](Now at) { return Value::real(at.cycle->usage(at.submitter())); }>},
    {Name("SubmitterNegotiatingGroup"), Input::Turn,
        ifCycle<submitter, [](Now at) { return groupName(at, at.cycle->serving->negotiatingGroup); }>},
    {Name("SubmitterAutoregroup"), Input::Turn,
        ifCycle<submitter, [](Now at) { return Value::boolean(at.cycle->serving->autoregroup); }>},
    {Name("SubmitterGroup"), Input::SubmitterGroup,
        ifCycle<submitterGroup, [](Now at) { return groupName(at, at.submitterGroup()); }>},
    {Name("SubmitterGroupResourcesInUse"), Input::SubmitterGroupUsage,
        ifCycle<submitterGroup, [](Now at) { return Value::real(at.cycle->usage(at.submitterGroup())); }>},
    {Name("SubmitterGroupQuota"), Input::SubmitterGroup,
        ifCycle<submitterGroup, [](Now at) { return asFloat(at.cycle->quotas[at.submitterGroup()]); }>},
};
// clang-format on

/// Finds a table's row by its name, mostly in one probe. Every name that an evaluation reads is sought here first.
class AttributesByName {
public:
    explicit AttributesByName(std::span<const LiveAttribute> rows) {
        for (const LiveAttribute& row : rows) {
            m_places[placeOf(row.name)] = &row;
        }
    }

    const LiveAttribute* find(const Name& name) const { return m_places[placeOf(name)]; }

private:
    std::size_t placeOf(const Name& name) const {
        std::size_t place = name.hash() % m_places.size();
        while (m_places[place] != nullptr && m_places[place]->name != name) {
            place = (place + 1) % m_places.size();
        }
        return place;
    }

    std::array<const LiveAttribute*, 256> m_places{};
};

const AttributesByName slotAttributesByName(slotAttributeTable);
const AttributesByName jobAttributesByName(jobAttributeTable);

} // namespace

std::span<const LiveAttribute> liveSlotAttributes() {
    return slotAttributeTable;
}

std::span<const LiveAttribute> liveJobAttributes() {
    return jobAttributeTable;
}

const LiveAttribute* findLiveSlotAttribute(const Name& name) {
    return slotAttributesByName.find(name);
}

const LiveAttribute* findLiveJobAttribute(const Name& name) {
    return jobAttributesByName.find(name);
}

} // namespace quotalab
