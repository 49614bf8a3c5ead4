#include "core/match/live_attributes.h"

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

using classad::Binding;
using classad::Name;
using classad::Value;

constexpr std::int64_t secondsPerDay = 86400;

/// The negotiator passes these figures through 32-bit floats, so that a quota of 4.9999999999 compares as 5.
Value asFloat(double number) {
    return Value::real(static_cast<float>(number));
}

Binding when(bool present, Value value) {
    return present ? Binding(std::move(value)) : Binding();
}

const MachineTemplate& machineOf(const SlotView& view) {
    return view.catalogue.machines[view.slot.position.machineClass];
}

bool isPartitionable(const SlotView& view) {
    return view.catalogue.isPartitionable(view.slot);
}

const Resources& fullSize(const SlotView& view) {
    return isPartitionable(view) ? machineOf(view).size : view.slot.resources;
}

std::string ownSlotName(const SlotView& view) {
    const MachineTemplate& machine = machineOf(view);
    const std::size_t number = view.slot.position.machine;
    return number < machine.slotNames.size() ? machine.slotNames[number]
                                             : "slot1@" + machine.name + "-" + std::to_string(number + 1);
}

Binding slotName(const SlotView& view) {
    std::string name = ownSlotName(view);
    if (view.slot.isDynamic()) {
        name.insert(std::min(name.find('@'), name.size()), "_" + std::to_string(view.slot.position.dynamic));
    }
    return Value::string(std::move(name));
}

Binding machineName(const SlotView& view) {
    const std::string name = ownSlotName(view);
    return Value::string(name.substr(name.find('@') + 1));
}

Binding slotType(const SlotView& view) {
    return Value::string(view.slot.isDynamic() ? "Dynamic" : isPartitionable(view) ? "Partitionable" : "Static");
}

std::int64_t localTime(const SlotView& view) {
    return view.moment.timestamp(view.moment.now()) + view.moment.utcOffset;
}

Binding clockDay(const SlotView& view) {
    constexpr int thursday = 4; // 1 January 1970
    return Value::integer((localTime(view) / secondsPerDay + thursday) % 7);
}

Value timestamp(const SlotView& view, double time) {
    return Value::integer(view.moment.timestamp(time));
}

const Claimant& claimantOf(const SlotView& view) {
    return view.catalogue.claimants[view.slot.claim->claimant];
}

GroupId remoteGroup(const SlotView& view) {
    return view.moment.accountant.groupOf(claimantOf(view).submitter);
}

Value groupName(const Moment& moment, GroupId group) {
    return Value::string(moment.tree[group].settings.name);
}

// These turn a reader into one that gives nothing unless the slot is in the right state.

template <auto Read>
Binding ifClaimed(const SlotView& view) {
    return view.slot.claim ? Binding(Read(view)) : Binding();
}

template <auto Read>
Binding ifRunning(const SlotView& view) {
    return view.slot.claim && view.slot.claim->running ? Binding(Read(view)) : Binding();
}

template <auto Read>
Binding ifPreemptible(const SlotView& view) {
    return view.slot.claim && view.considerPreemption && view.moment.negotiating() ? Binding(Read(view)) : Binding();
}

template <auto Read>
Binding ifPreemptibleInGroup(const SlotView& view) {
    return view.moment.previousQuotas.size() > 0 ? ifPreemptible<Read>(view) : Binding();
}

template <auto Read>
Binding ifGroups(const Serving& serving, const Moment& moment) {
    return moment.tree.hasGroups() ? Binding(Read(moment.accountant.groupOf(serving.submitter), moment)) : Binding();
}

Value remoteUser(const SlotView& view) {
    return claimantOf(view).user;
}

Binding activitySince(const SlotView& view) {
    return timestamp(view, view.slot.activitySince);
}

Value secondsSince(const SlotView& view, double time) {
    return Value::integer(view.moment.timestamp(view.moment.now()) - view.moment.timestamp(time));
}

Binding submitterPriority(const Serving& serving, const Moment& moment) {
    return Value::real(moment.accountant.effectivePriority(serving.submitter));
}

using enum SlotPart;
using View = const SlotView&;
constexpr Lifetime fixed = Lifetime::Run;

// clang-format off
const LiveSlotAttribute slotAttributeTable[] = {
    {Name("Cpus"), Common, fixed, [](View v) -> Binding { return Value::integer(v.slot.resources.cpus); }},
    {Name("Memory"), Common, fixed, [](View v) -> Binding { return Value::integer(v.slot.resources.memory); }},
    {Name("Disk"), Common, fixed, [](View v) -> Binding { return Value::integer(v.slot.resources.disk); }},
    {Name("TotalSlotCpus"), Common, fixed, [](View v) -> Binding { return Value::integer(fullSize(v).cpus); }},
    {Name("TotalSlotMemory"), Common, fixed, [](View v) -> Binding { return Value::integer(fullSize(v).memory); }},
    {Name("TotalSlotDisk"), Common, fixed, [](View v) -> Binding { return Value::integer(fullSize(v).disk); }},
    {Name("PartitionableSlot"), Common, fixed, [](View v) { return when(isPartitionable(v), Value::boolean(true)); }},
    {Name("DynamicSlot"), Common, fixed, [](View v) { return when(v.slot.isDynamic(), Value::boolean(true)); }},
    {Name("SlotType"), Common, fixed, slotType},
    {Name("Name"), Identity, fixed, slotName},
    {Name("Machine"), Machine, fixed, machineName},

    {Name("ClockMin"), Common, Lifetime::Moment,
        [](View v) -> Binding { return Value::integer(localTime(v) % secondsPerDay / 60); }},
    {Name("ClockDay"), Common, Lifetime::Moment, clockDay},
    {Name("MyCurrentTime"), Common, Lifetime::Moment, [](View v) -> Binding { return timestamp(v, v.moment.now()); }},

    {Name("State"), Common, fixed, ifClaimed<[](View) { return Value::string("Claimed"); }>},
    {Name("Activity"), Common, fixed,
        ifClaimed<[](View v) { return Value::string(v.slot.claim->running ? "Busy" : "Idle"); }>},
    {Name("CurrentRank"), Common, fixed,
        [](View v) -> Binding { return Value::real(v.slot.claim ? v.slot.claim->currentRank : 0); }},
    {Name("RemoteUser"), HolderName, fixed, ifClaimed<remoteUser>},
    {Name("RemoteOwner"), HolderName, fixed, ifClaimed<remoteUser>},
    {Name("AccountingGroup"), Holder, fixed, ifClaimed<[](View v) { return claimantOf(v).accountingGroup; }>},
    {Name("ConcurrencyLimits"), Holder, fixed,
        ifClaimed<[](View v) { return when(!claimantOf(v).limitsText.empty(), Value::string(claimantOf(v).limitsText)); }>},
    {Name("EnteredCurrentState"), StateSince, fixed, [](View v) -> Binding { return timestamp(v, v.slot.stateSince); }},
    {Name("EnteredCurrentActivity"), ActivitySince, fixed, activitySince},
    {Name("JobStart"), ActivitySince, fixed, ifRunning<activitySince>},
    {Name("TotalJobRunTime"), ActivitySince, Lifetime::Moment,
        ifRunning<[](View v) { return secondsSince(v, v.slot.activitySince); }>},
    {Name("RemoteNegotiatingGroup"), Turn, fixed,
        ifClaimed<[](View v) { return groupName(v.moment, v.slot.claim->negotiatingGroup); }>},
    {Name("RemoteAutoregroup"), Turn, fixed, ifClaimed<[](View v) { return Value::boolean(v.slot.claim->autoregroup); }>},

    // The negotiator adds the rest.
    {Name("RemoteUserPrio"), Holder, Lifetime::Moment,
        ifPreemptible<[](View v) { return asFloat(v.moment.accountant.effectivePriority(claimantOf(v).submitter)); }>},
    {Name("RemoteUserResourcesInUse"), Holder, Lifetime::Once,
        ifPreemptible<[](View v) { return Value::real(v.moment.accountant.usage(claimantOf(v).submitter)); }>},
    {Name("RemoteGroup"), Holder, Lifetime::Moment,
        ifPreemptibleInGroup<[](View v) { return groupName(v.moment, remoteGroup(v)); }>},
    {Name("RemoteGroupResourcesInUse"), Holder, Lifetime::Once,
        ifPreemptibleInGroup<[](View v) { return Value::real(v.moment.accountant.usage(remoteGroup(v))); }>},
    {Name("RemoteGroupQuota"), Holder, Lifetime::Moment,
        ifPreemptibleInGroup<[](View v) { return asFloat(v.moment.previousQuotas[remoteGroup(v)]); }>},
};

const LiveJobAttribute jobAttributeTable[] = {
    {Name("SubmitterUserPrio"), submitterPriority},
    {Name("SubmittorPrio"), submitterPriority}, // its old name
    {Name("SubmitterUserResourcesInUse"),
        [](const Serving& s, const Moment& m) -> Binding { return Value::real(m.accountant.usage(s.submitter)); }},
    {Name("SubmitterNegotiatingGroup"),
        [](const Serving& s, const Moment& m) -> Binding { return groupName(m, s.negotiatingGroup); }},
    {Name("SubmitterAutoregroup"),
        [](const Serving& s, const Moment&) -> Binding { return Value::boolean(s.autoregroup); }},
    {Name("SubmitterGroup"), ifGroups<[](GroupId g, const Moment& m) { return groupName(m, g); }>},
    {Name("SubmitterGroupResourcesInUse"),
        ifGroups<[](GroupId g, const Moment& m) { return Value::real(m.accountant.usage(g)); }>},
    {Name("SubmitterGroupQuota"), ifGroups<[](GroupId g, const Moment& m) { return asFloat(m.quotas[g]); }>},
};
// clang-format on

/// Finds a table's row by its name, mostly in one probe. Every name that an evaluation reads is sought here first.
template <typename Row>
class RowsByName {
public:
    explicit RowsByName(std::span<const Row> rows) {
        for (const Row& row : rows) {
            m_places[placeOf(row.name)] = &row;
        }
    }

    const Row* find(const Name& name) const { return m_places[placeOf(name)]; }

private:
    std::size_t placeOf(const Name& name) const {
        std::size_t place = name.hash() % m_places.size();
        while (m_places[place] != nullptr && m_places[place]->name != name) {
            place = (place + 1) % m_places.size();
        }
        return place;
    }

    std::array<const Row*, 256> m_places{};
};

const RowsByName<LiveSlotAttribute> slotAttributesByName(slotAttributeTable);
const RowsByName<LiveJobAttribute> jobAttributesByName(jobAttributeTable);

} // namespace

std::span<const LiveSlotAttribute> liveSlotAttributes() {
    return slotAttributeTable;
}

std::span<const LiveJobAttribute> liveJobAttributes() {
    return jobAttributeTable;
}

const LiveSlotAttribute* findLiveSlotAttribute(const Name& name) {
    return slotAttributesByName.find(name);
}

const LiveJobAttribute* findLiveJobAttribute(const Name& name) {
    return jobAttributesByName.find(name);
}

} // namespace quotalab
