#include "core/classad/node.h"
#include "core/import/ad_records.h"
#include "core/match/names.h"
#include "core/scenario/limits.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

SlotSize sizeIn(const AdView& slot, const std::string& prefix, const std::vector<std::string>& resources) {
    const auto amount = [&](const std::string& name) {
        return std::max<std::int64_t>(slot.whole(prefix + name).value_or(0), 0);
    };
    SlotSize size{amount("Cpus"), amount("Memory"), amount("Disk")};
    for (const std::string& name : resources) {
        if (const std::int64_t found = amount(name); found > 0 || (prefix.empty() && !slot.isTrue("DynamicSlot"))) {
            size.resources[name] = found;
        }
    }
    return size;
}

bool isPartitionable(const AdView& slot) {
    return slot.isTrue("PartitionableSlot") || slot.is("SlotType", "Partitionable");
}

/// A table that lacks the column still shows who holds a slot.
std::string stateOf(const AdView& slot) {
    if (slot.has("State")) {
        return slot.text("State");
    }
    return slot.has("RemoteUser") || slot.has("AccountingGroup") ? "Claimed" : "Unclaimed";
}

bool isDraining(const AdView& slot) {
    if (slot.is("State", "Drained")) {
        // One that has finished stays out of service until an administrator lets it back, unless condor_defrag
        // drained it.
        return slot.is("Activity", "Retiring") || slot.text("DrainReason").starts_with("Defrag ");
    }
    return slot.isTrue("Draining");
}

SlotShapes::Overridden overriddenIn(const AdView& slot, const std::string& state, bool draining) {
    using enum SlotShapes::Overridden;
    const auto isFalse = [&](const char* name) { return slot.expression(name) == "false"; };
    if (draining) {
        // With an expression for the jobs that a draining machine starts, that takes the place of Start. At the end
        // of a drain, the ad has no Start at all.
        const bool keptStart = slot.has("Start") ? isFalse("Requirements") && !isFalse("Start") : slot.isTableRow();
        return !keptStart ? StartToo : slot.has("Requirements") ? Requirements : Nothing;
    }
    return (state == "matched" || state == "preempting" || state == "claimed") && isFalse("Requirements") ? Requirements
                                                                                                          : Nothing;
}

/// The end of a drain sets MaxJobRetirementTime to 0, and the machine's first ad afterwards still shows that.
bool showsRetirementOfDrain(const AdView& slot) {
    constexpr std::int64_t slack = 60;
    const auto stoppedAt = slot.whole("LastDrainStopTime");
    const bool hasJustStopped = stoppedAt && slot.whole("MyCurrentTime").value_or(INT64_MAX) <= *stoppedAt + slack;
    return slot.whole("MaxJobRetirementTime") == 0 && (slot.isTrue("Draining") || hasJustStopped);
}

std::string withoutIdentity(const classad::Ad& device) {
    std::string text;
    for (const classad::Ad::Entry& entry : device.entries()) {
        const std::string name = lowerCase(entry->name.spelling());
        if (name != "id" && !name.ends_with("uuid") && !name.ends_with("busid")) {
            text += entry->name.spelling() + " = " + entry->expression.text() + "; ";
        }
    }
    return "[ " + text + "]";
}

/// Takes the devices' own ads out of the attributes, where a list such as AvailableGPUs leads to them.
std::vector<Device> takeDevices(AdRecords& records, const AdView& slot, const std::string& resource,
                                AttributeTexts& attributes) {
    std::vector<Device> devices;
    if (!attributes.contains("Available" + resource)) {
        return devices;
    }
    for (const classad::Ad::Entry& entry : slot.entries()) {
        const std::string& name = entry->name.spelling();
        const classad::Node& value = entry->expression.root();
        if (value.kind == classad::Node::Kind::Record && startsWithIgnoringCase(name, resource + "_")) {
            const std::string ad = withoutIdentity(*value.ad());
            devices.push_back({name, records.deviceShapes.add(resource + ad, {resource, ad})});
            attributes.erase(name);
        }
    }
    attributes["Available" + resource] = "{ }";
    return devices;
}

void recordShape(AdRecords& records, SlotRecord& record, const AdView& slot, const std::vector<std::string>& resources,
                 const AttributeFilter& filter) {
    MachineClass shape;
    if (isPartitionable(slot)) {
        const bool consumes = slot.has("ConsumptionCpus") && slot.has("ConsumptionMemory");
        shape.slot = consumes ? SlotKind::Consumption : SlotKind::Partitionable;
    }
    shape.start = slot.expression("Start").value_or(shape.start);
    shape.rank = slot.expression("Rank").value_or(shape.rank);
    shape.attributes = filter.keptOfSlot(slot);
    std::erase_if(shape.attributes, [&](const auto& attribute) {
        return std::ranges::any_of(resources,
                                   [&](const auto& name) { return equalIgnoringCase(name, attribute.first); });
    });
    if (showsRetirementOfDrain(slot)) {
        shape.attributes.erase(names::maxJobRetirementTime.spelling());
    }
    for (const std::string& resource : resources) {
        std::ranges::move(takeDevices(records, slot, resource, shape.attributes), std::back_inserter(record.devices));
    }
    const std::string state = lowerCase(stateOf(slot));
    const bool isPassing = state == "matched" || state == "preempting" || record.draining;
    if (!record.claim && !isPassing && state != "unclaimed" && state != "claimed") {
        shape.attributes["State"] = stringLiteral(stateOf(slot));
        shape.attributes["Activity"] = slot.expression("Activity").value_or("\"Idle\"");
    }
    AttributeTexts classKey = filter.readings().classKeyOf(slot.ad(), shape.attributes);
    const auto isRequirements = [](const auto& entry) { return equalIgnoringCase(entry.first, "Requirements"); };
    std::erase_if(classKey, isRequirements);
    if (state == "drained" && !record.draining) {
        std::erase_if(shape.attributes, isRequirements);
        shape.attributes["Requirements"] = "false";
        ++records.assumed["Drained slots that stay out of service"];
    }
    if (!record.dynamic && shape.attributes.contains(names::maxJobRetirementTime.spelling())) {
        ++records.assumed["Slots that keep their own MaxJobRetirementTime, which wins over the config's"];
    }
    const std::string key = shapeKey(std::to_string(static_cast<int>(shape.slot)) + shape.rank, classKey);
    record.shape = records.slotShapes.add(key, std::move(shape), overriddenIn(slot, state, record.draining));
}

void takeRetirement(ClaimRecord& claim, const AdView& slot) {
    // An ad's figures are not all of one second.
    constexpr double slack = 60;
    const auto left = slot.number("RetirementTimeRemaining");
    const classad::Expression* policy = slot.ad().get(names::maxJobRetirementTime);
    if (!claim.busy || !left ||
        (policy != nullptr && policy->literal() != nullptr && policy->literal()->number() == 0 && *left == 0)) {
        return;
    }
    const auto now = slot.whole(slot.has("MyCurrentTime") ? "MyCurrentTime" : "LastHeardFrom");
    const Seconds age =
        now && claim.startedAt ? static_cast<Seconds>(std::max<std::int64_t>(*now - *claim.startedAt, 0)) : 0;
    const auto offered = policy != nullptr ? SlotSeconds::of(*policy).constant : std::optional(0.0);
    claim.retirementReadsJob = !offered;
    if (!offered || std::abs(std::max(*offered - age, 0.0) - *left) > slack) {
        claim.retirementTime = *left > 0 ? std::min(age + *left, limits::seconds) : 0;
    }
}

ClaimRecord claimOn(AdRecords& records, const AdView& slot, const SlotSize& size) {
    const std::string account = slot.text("AccountingGroup");
    const std::string user = slot.text("RemoteUser");
    Batch standIn = batchOf(!account.empty() ? account
                            : !user.empty()  ? user
                                             : "unknown",
                            !account.empty(), slot.text("RemoteGroup"));
    standIn.cpus = size.cpus;
    standIn.memory = size.memory;
    for (const auto& [name, amount] : size.resources) {
        standIn.attributes["Request" + name] = std::to_string(amount);
    }
    if (!user.empty() && user != userOf(standIn)) {
        standIn.attributes["User"] = stringLiteral(user);
    }
    if (const auto limits = slot.expression("ConcurrencyLimits")) {
        standIn.attributes["ConcurrencyLimits"] = *limits;
    }
    const std::string globalId = slot.text("GlobalJobId");
    takeSchedd(standIn, globalId.empty() ? std::string_view(slot.text("RemoteScheddName")) : scheddOf(globalId));
    // A job that is being vacated or killed is as good as gone.
    ClaimRecord claim{.standIn = addJobShape(records, std::move(standIn)),
                      .jobId = slot.has("GlobalJobId") ? globalId : slot.text("JobId"),
                      .busy = !slot.is("Activity", "Idle") && !slot.is("State", "Preempting"),
                      .rank = slot.number("CurrentRank"),
                      .claimedAt = slot.whole("EnteredCurrentState"),
                      .startedAt = slot.whole("JobStart"),
                      .retirementTime = {}};
    takeRetirement(claim, slot);
    return claim;
}

void noteSlotClock(AdRecords& records, const AdView& slot) {
    constexpr double minutesInDay = 24 * 60;
    constexpr double epochWeekday = 4;
    const auto now = slot.whole(slot.has("MyCurrentTime") ? "MyCurrentTime" : "LastHeardFrom");
    records.slotClock = std::max(records.slotClock, now);
    const auto minute = slot.number("ClockMin");
    const auto day = slot.number("ClockDay");
    if (!now || !minute || !day) {
        return;
    }
    const double ahead = std::remainder((*day - epochWeekday) * minutesInDay + *minute - static_cast<double>(*now) / 60,
                                        7 * minutesInDay);
    // ClockMin can be some minutes old, and every time zone is on a quarter of an hour.
    if (const double quarters = std::round(ahead / 15); std::abs(quarters) <= 14 * 4) {
        ++records.slotsByUtcOffset[static_cast<int>(quarters) * 15 * 60];
    }
}

std::optional<std::string> lackingIn(const AdView& slot) {
    for (const char* name : {"Name", "State"}) {
        if (slot.text(name).empty() && !slot.isTableRow()) {
            return name;
        }
    }
    for (const char* name : {"Cpus", "Memory"}) {
        if (!slot.number(name) && (!slot.isTableRow() || slot.has(name))) {
            return name;
        }
    }
    return {};
}

SlotSize ownSize(const AdView& ad, bool dynamic, const std::vector<std::string>& resources) {
    const MachineClass generated;
    SlotSize size = sizeIn(ad, "", resources);
    size.cpus = ad.has("Cpus") ? size.cpus : generated.cpus;
    size.memory = ad.has("Memory") ? size.memory : generated.memory;
    size.disk = ad.has("Disk") || dynamic ? size.disk : generated.disk;
    return size;
}

} // namespace

std::optional<std::string> recordSlot(AdRecords& records, const AdView& ad, const AttributeFilter& filter) {
    if (auto lacking = lackingIn(ad)) {
        return lacking;
    }
    SlotRecord slot;
    slot.name = ad.text("Name");
    if (slot.name.empty()) {
        slot.name = "slot" + std::to_string(records.slotAds.size() + 1) + "@" +
                    (ad.text("Machine").empty() ? "node" : ad.text("Machine"));
    }
    if (!records.seen.insert(slot.name).second) {
        ++records.leftOut["repeats of a slot's ad"];
        return {};
    }
    if (ad.isTableRow()) {
        for (const classad::Ad::Entry& entry : ad.entries()) {
            records.tableColumns.insert(lowerCase(entry->name.spelling()));
        }
    }
    const std::vector<std::string> resources = ad.furtherResources();
    const std::string state = lowerCase(stateOf(ad));
    slot.dynamic =
        !isPartitionable(ad) && (ad.isTrue("DynamicSlot") || (ad.isTableRow() && parentNameOf(slot.name) != slot.name));
    slot.draining = isDraining(ad);
    records.showsWorklife = records.showsWorklife || ad.ad().get(names::claimWorklife) != nullptr;
    slot.size = ownSize(ad, slot.dynamic, resources);
    if (isPartitionable(ad)) {
        records.lastPartitionable = slot.name;
        slot.total = sizeIn(ad, "TotalSlot", resources);
    } else if (slot.size.cpus == 0) {
        ++records.leftOut["slots without a core"];
        return {};
    } else if (state == "claimed" || state == "preempting") {
        if (!ad.text("RemoteUser").empty() || !ad.text("AccountingGroup").empty()) {
            slot.claim = claimOn(records, ad, slot.size);
        } else if (ad.isTableRow()) {
            ++records.assumed["Claimed slots that name no holder, given to the user \"unknown\""];
            slot.claim = claimOn(records, ad, slot.size);
        } else if (state == "claimed") {
            return "RemoteUser";
        }
    }
    // A dynamic slot uses its parent's shape. It needs its own only if the parent's ad, which usually comes just
    // before it, may be missing, or if it holds devices.
    if (!slot.dynamic || !resources.empty() || parentNameOf(slot.name) != records.lastPartitionable) {
        recordShape(records, slot, ad, resources, filter);
    }
    noteSlotClock(records, ad);
    records.slotAds.push_back(std::move(slot));
    return {};
}

} // namespace quotalab
