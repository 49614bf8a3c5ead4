#include "core/scenario/import/snapshot.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

std::string stringLiteral(const std::string& text) {
    return classad::Value::string(text).text();
}

std::string shapeKey(std::string key, const AttributeTexts& attributes) {
    for (const auto& [name, text] : attributes) {
        key.append("\n").append(name).append("=").append(text);
    }
    return key;
}

std::string accountOf(const Batch& batch) {
    return batch.group.empty() ? batch.user : batch.group + "." + batch.user;
}

/// A batch of the submitter `account`, which may end in "@domain". `groupHint` settles a dot in a user's name.
Batch batchOf(const std::string& account, bool grouped, const std::string& groupHint) {
    const std::size_t at = account.find('@');
    Batch batch{.user = account.substr(0, at), .runtimes = {assumedRuntime}};
    batch.domain = at == std::string::npos ? "" : account.substr(at + 1);
    const std::size_t dot = batch.user.starts_with(groupHint + ".") ? groupHint.size() : batch.user.rfind('.');
    if (grouped && dot != std::string::npos && dot > 0 && dot + 1 < batch.user.size()) {
        batch.group = batch.user.substr(0, dot);
        batch.user.erase(0, dot + 1);
    }
    return batch;
}

std::string generatedUser(const Batch& batch) {
    return batch.user + "@" + batch.domain;
}

std::size_t addJobShape(Snapshot& snapshot, Batch batch) {
    const std::string key = shapeKey(batch.group + "\n" + submitterOf(batch) + "\n" + std::to_string(batch.cpus) + " " +
                                         std::to_string(batch.memory) + " " + batch.rank,
                                     batch.attributes);
    return snapshot.jobShapes.add(key, std::move(batch));
}

void overrideIdentity(Batch& batch, const AdView& job, const AttributeFilter& filter) {
    const bool grouped = !batch.group.empty();
    const std::array<std::pair<const char*, std::string>, 5> generated{{
        {"User", generatedUser(batch)},
        {"Owner", batch.user},
        {"AcctGroup", batch.group},
        {"AcctGroupUser", grouped ? batch.user : ""},
        {"AccountingGroup", grouped ? accountOf(batch) : ""},
    }};
    for (const auto& [name, text] : generated) {
        const std::string real = job.text(name);
        // A claimed slot shows the job's User as its RemoteUser.
        const bool matters = std::string_view(name) == "User" ? !real.empty() : filter.reads(Side::Job, name);
        if (matters && real != text) {
            batch.attributes[name] = real.empty() ? "undefined" : stringLiteral(real);
        }
    }
}

Batch jobShape(const AdView& job, const std::string& user, const AttributeFilter& filter) {
    const std::string account = job.text("AccountingGroup");
    const std::string domain = user.substr(std::min(user.find('@'), user.size()));
    Batch batch = batchOf(account.empty() ? user : account + domain, !account.empty(), job.text("AcctGroup"));
    batch.cpus = std::max<std::int64_t>(job.whole("RequestCpus").value_or(batch.cpus), 1);
    batch.memory = std::max<std::int64_t>(job.whole("RequestMemory").value_or(batch.memory), 0);
    batch.rank = job.expression("Rank").value_or(batch.rank);
    batch.attributes = filter.kept(Side::Job, job);
    overrideIdentity(batch, job, filter);
    return batch;
}

enum JobStatus { Idle = 1, Running = 2, Removed = 3, Completed = 4, Held = 5, Transferring = 6, Suspended = 7 };

std::optional<std::string> whyNotDemand(std::int64_t status, const AdView& job) {
    constexpr std::array<std::int64_t, 3> schedulerGridAndLocal{7, 9, 12};
    if (status == Held) {
        return "held jobs";
    }
    if (status != Idle && status != Running && status != Transferring && status != Suspended) {
        return "removed or completed jobs";
    }
    if (std::ranges::count(schedulerGridAndLocal, job.whole("JobUniverse").value_or(0)) > 0) {
        return "scheduler, local or grid universe jobs, which take no slot";
    }
    return {};
}

std::vector<std::string> furtherResources(const AdView& slot) {
    std::vector<std::string> names;
    const std::string all = slot.text("MachineResources");
    for (const std::string_view name : splitAtAny(all)) {
        if (const std::string lower = lowerCase(name);
            lower != "cpus" && lower != "memory" && lower != "disk" && lower != "swap") {
            names.emplace_back(name);
        }
    }
    return names;
}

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

std::size_t addSlotShape(Snapshot& snapshot, const AdView& slot, const std::vector<std::string>& resources,
                         bool claimed, const AttributeFilter& filter) {
    MachineClass shape;
    if (slot.isTrue("PartitionableSlot")) {
        const bool consumes = slot.has("ConsumptionCpus") && slot.has("ConsumptionMemory");
        shape.slot = consumes ? SlotKind::Consumption : SlotKind::Partitionable;
    }
    shape.start = slot.expression("Start").value_or(shape.start);
    shape.rank = slot.expression("Rank").value_or(shape.rank);
    shape.attributes = filter.kept(Side::Slot, slot);
    std::erase_if(shape.attributes, [&](const auto& attribute) {
        return std::ranges::any_of(resources,
                                   [&](const auto& name) { return equalIgnoringCase(name, attribute.first); });
    });
    if (!claimed && !slot.is("State", "Unclaimed") && !slot.is("State", "Claimed")) {
        shape.attributes["State"] = stringLiteral(slot.text("State"));
        shape.attributes["Activity"] = slot.expression("Activity").value_or("\"Idle\"");
    }
    const std::string key =
        shapeKey(std::to_string(static_cast<int>(shape.slot)) + shape.start + "\n" + shape.rank, shape.attributes);
    return snapshot.slotShapes.add(key, std::move(shape));
}

ClaimRecord claimOn(Snapshot& snapshot, const AdView& slot, const SlotSize& size) {
    const std::string account = slot.text("AccountingGroup");
    const std::string user = slot.text("RemoteUser");
    Batch standIn = batchOf(account.empty() ? user : account, !account.empty(), slot.text("RemoteGroup"));
    standIn.cpus = size.cpus;
    standIn.memory = size.memory;
    for (const auto& [name, amount] : size.resources) {
        standIn.attributes["Request" + name] = std::to_string(amount);
    }
    if (!user.empty() && user != generatedUser(standIn)) {
        standIn.attributes["User"] = stringLiteral(user);
    }
    if (const auto limits = slot.expression("ConcurrencyLimits")) {
        standIn.attributes["ConcurrencyLimits"] = *limits;
    }
    return {.standIn = addJobShape(snapshot, std::move(standIn)),
            .jobId = slot.text(slot.has("GlobalJobId") ? "GlobalJobId" : "JobId"),
            .busy = !slot.is("Activity", "Idle"),
            .rank = slot.number("CurrentRank"),
            .claimedAt = slot.whole("EnteredCurrentState"),
            .startedAt = slot.whole("JobStart")};
}

void noteSlotClock(Snapshot& snapshot, const AdView& slot) {
    constexpr double minutesInDay = 24 * 60;
    constexpr double epochWeekday = 4;
    const auto now = slot.whole(slot.has("MyCurrentTime") ? "MyCurrentTime" : "LastHeardFrom");
    snapshot.slotClock = std::max(snapshot.slotClock, now);
    const auto minute = slot.number("ClockMin");
    const auto day = slot.number("ClockDay");
    if (!now || !minute || !day) {
        return;
    }
    const double ahead = std::remainder((*day - epochWeekday) * minutesInDay + *minute - static_cast<double>(*now) / 60,
                                        7 * minutesInDay);
    // ClockMin can be some minutes old, and every time zone is on a quarter of an hour.
    if (const double quarters = std::round(ahead / 15); std::abs(quarters) <= 14 * 4) {
        ++snapshot.slotsByUtcOffset[static_cast<int>(quarters) * 15 * 60];
    }
}

} // namespace

std::optional<std::string> recordSlot(Snapshot& snapshot, const AdView& ad, const AttributeFilter& filter) {
    for (const char* name : {"Name", "State"}) {
        if (ad.text(name).empty()) {
            return name;
        }
    }
    for (const char* name : {"Cpus", "Memory"}) {
        if (!ad.number(name)) {
            return name;
        }
    }
    SlotRecord slot;
    slot.name = ad.text("Name");
    if (!snapshot.seen.insert(slot.name).second) {
        ++snapshot.leftOut["repeats of a slot's ad"];
        return {};
    }
    const std::vector<std::string> resources = furtherResources(ad);
    const bool partitionable = ad.isTrue("PartitionableSlot");
    slot.dynamic = ad.isTrue("DynamicSlot") && !partitionable;
    slot.size = sizeIn(ad, "", resources);
    slot.size.disk = ad.has("Disk") || slot.dynamic ? slot.size.disk : MachineClass().disk;
    if (partitionable) {
        slot.total = sizeIn(ad, "TotalSlot", resources);
    } else if (slot.size.cpus == 0) {
        ++snapshot.leftOut["slots without a core"];
        return {};
    } else if (ad.is("State", "Claimed") || ad.is("State", "Preempting")) {
        if (!ad.text("RemoteUser").empty() || !ad.text("AccountingGroup").empty()) {
            slot.claim = claimOn(snapshot, ad, slot.size);
        } else if (ad.is("State", "Claimed")) {
            return "RemoteUser";
        }
    }
    slot.shape = addSlotShape(snapshot, ad, resources, slot.claim.has_value(), filter);
    noteSlotClock(snapshot, ad);
    snapshot.slotAds.push_back(std::move(slot));
    return {};
}

std::optional<std::string> recordJob(Snapshot& snapshot, const AdView& ad, const AttributeFilter& filter) {
    const auto status = ad.whole("JobStatus");
    const std::string user = ad.text(ad.has("User") ? "User" : "Owner");
    if (!status || user.empty()) {
        return status ? "User" : "JobStatus";
    }
    snapshot.jobClock = std::max({snapshot.jobClock, ad.whole("ServerTime"), ad.whole("QDate")});
    if (const auto reason = whyNotDemand(*status, ad)) {
        ++snapshot.leftOut[*reason];
        return {};
    }
    std::string globalId = ad.text("GlobalJobId");
    if (!globalId.empty() && !snapshot.seen.insert(globalId).second) {
        ++snapshot.leftOut["repeats of a job's ad"];
        return {};
    }
    if (!ad.number("RequestCpus") || !ad.number("RequestMemory")) {
        ++snapshot.assumed["Jobs whose RequestCpus or RequestMemory gives no number, taken as 1 core or 1024 MiB"];
    }
    snapshot.jobAds.push_back({.shape = addJobShape(snapshot, jobShape(ad, user, filter)),
                               .priority = ad.whole("JobPrio").value_or(0),
                               .cluster = ad.whole("ClusterId").value_or(0),
                               .process = ad.whole("ProcId").value_or(0),
                               .globalId = std::move(globalId),
                               .running = *status != Idle,
                               .slot = ad.text("RemoteHost")});
    return {};
}

std::string submitterOf(const Batch& batch) {
    return accountOf(batch) + "@" + batch.domain;
}

std::optional<StartTime> startTimeOf(const Snapshot& snapshot) {
    const auto now = snapshot.slotClock ? snapshot.slotClock : snapshot.jobClock;
    if (!now) {
        return {};
    }
    const auto& offsets = snapshot.slotsByUtcOffset;
    const auto commonest = std::ranges::max_element(offsets, {}, [](const auto& entry) { return entry.second; });
    return StartTime{*now, commonest == offsets.end() ? 0 : commonest->first};
}

} // namespace quotalab
