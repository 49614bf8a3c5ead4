#include "core/scenario/import/assembly.h"

#include "core/scenario/import/history.h"

#include <algorithm>
#include <utility>

namespace quotalab {
namespace {

void combine(SlotSize& into, const SlotSize& other, const auto& operation) {
    into.cpus = operation(into.cpus, other.cpus);
    into.memory = operation(into.memory, other.memory);
    into.disk = operation(into.disk, other.disk);
    for (const auto& [name, amount] : other.resources) {
        into.resources[name] = operation(into.resources[name], amount);
    }
}

/// The ads of one machine are not all of one instant, so what is left and what is carved may not add up to the total.
SlotSize fullSize(const SlotRecord& slot, const SlotSize& carved) {
    SlotSize size = slot.size;
    combine(size, carved, std::plus());
    combine(size, slot.total, [](std::int64_t sum, std::int64_t total) { return total > 0 ? total : sum; });
    combine(size, carved, std::ranges::max);
    return size;
}

void takeSize(auto& sized, const SlotSize& size) {
    sized.cpus = size.cpus;
    sized.memory = size.memory;
    sized.disk = size.disk;
    sized.resources = size.resources;
}

/// What makes machines alike, their disks aside.
struct MachineKind {
    std::size_t shape = 0;
    SlotSize size;
    std::vector<std::size_t> devices;

    auto operator<=>(const MachineKind&) const = default;
};

/// Free disk differs from machine to machine. Those within a tenth of each other, with no job's request between them,
/// count as the largest.
class DiskSizes {
public:
    void add(std::int64_t disk) { m_countsAs[disk] = disk; }

    void merge(const std::set<std::int64_t>& requests) {
        std::optional<std::int64_t> largest;
        for (auto& [disk, countsAs] : m_countsAs) {
            if (!largest || disk < *largest - *largest / 10 ||
                requests.upper_bound(disk) != requests.upper_bound(*largest)) {
                largest = disk;
            }
            countsAs = *largest;
        }
    }

    std::int64_t countsAs(std::int64_t disk) const { return m_countsAs.at(disk); }

private:
    std::map<std::int64_t, std::int64_t, std::greater<>> m_countsAs;
};

class Assembly {
public:
    Assembly(Snapshot& snapshot, Scenario& scenario) : m_snapshot(snapshot), m_scenario(scenario) {}

    void buildPool(bool keepSlotNames) {
        m_scenario.machines.clear();
        m_scenario.events.clear();
        for (const SlotRecord& slot : m_snapshot.slotAds) {
            m_slots[slot.name].record = &slot;
        }
        for (const SlotRecord& slot : m_snapshot.slotAds) {
            findParent(slot);
        }
        std::vector<Slot*> machines;
        std::map<MachineKind, DiskSizes> disks;
        for (const SlotRecord& record : m_snapshot.slotAds) {
            if (Slot& slot = m_slots[record.name]; slot.parent == nullptr) {
                machines.push_back(&slot);
                disks[kindOf(slot)].add(fullSize(record, slot.carved).disk);
            }
        }
        for (auto& [kind, sizes] : disks) {
            sizes.merge(m_snapshot.diskRequests);
        }
        for (Slot* slot : machines) {
            MachineKind kind = kindOf(*slot);
            kind.size.disk = disks[kind].countsAs(fullSize(*slot->record, slot->carved).disk);
            addMachine(*slot, kind, keepSlotNames);
        }
    }

    void buildLoad() {
        m_scenario.jobs.clear();
        indexClaims();
        std::optional<std::size_t> lastShape;
        for (const JobRecord* job : inQueueOrder()) {
            Slot* slot = slotOf(*job);
            if (job->running && slot == nullptr) {
                if (!m_slots.empty()) {
                    ++m_snapshot.leftOut["running jobs whose slot is not among the slot ads, or is not theirs there"];
                    continue;
                }
                ++m_snapshot.assumed["Running jobs that start idle, because no slot ads came with them"];
            }
            if (std::exchange(lastShape, job->shape) != job->shape) {
                m_scenario.jobs.push_back(m_snapshot.jobShapes[job->shape]);
            }
            ++m_scenario.jobs.back().count;
            if (slot != nullptr) {
                slot->batch = m_scenario.jobs.size() - 1;
            }
        }
    }

    void buildClaims() {
        for (const SlotRecord& record : m_snapshot.slotAds) {
            if (record.claim) {
                addClaim(m_slots[record.name]);
            }
        }
    }

private:
    struct Slot {
        const SlotRecord* record = nullptr;
        const Slot* parent = nullptr;
        SlotSize carved;
        std::vector<Device> carvedDevices;
        std::size_t machineClass = 0;
        std::int64_t machine = 0;
        std::optional<std::size_t> batch; ///< That of the job ad which runs here.
    };

    void findParent(const SlotRecord& slot) {
        if (!slot.dynamic) {
            return;
        }
        const auto parent = m_slots.find(parentNameOf(slot.name));
        if (parent == m_slots.end() || parent->second.record->dynamic ||
            m_snapshot.slotShapes[parent->second.record->shape].slot == SlotKind::Static) {
            ++m_snapshot.assumed["Dynamic slots taken as static, because their partitionable slot has no ad"];
            return;
        }
        m_slots[slot.name].parent = &parent->second;
        combine(parent->second.carved, slot.size, std::plus());
        std::ranges::copy(slot.devices, std::back_inserter(parent->second.carvedDevices));
    }

    static MachineKind kindOf(const Slot& slot) {
        MachineKind kind{slot.record->shape, fullSize(*slot.record, slot.carved), {}};
        kind.size.disk = 0;
        std::set<std::string_view> names;
        for (const std::vector<Device>* devices : {&slot.record->devices, &slot.carvedDevices}) {
            for (const Device& device : *devices) {
                if (names.insert(device.name).second) {
                    kind.devices.push_back(device.properties);
                }
            }
        }
        std::ranges::sort(kind.devices);
        return kind;
    }

    /// The list names every device, free or not. The resource's count says how many are left.
    void listDevices(const MachineKind& kind, MachineClass& machines) const {
        AttributeTexts lists;
        for (const std::size_t index : kind.devices) {
            const DeviceShape& device = m_snapshot.deviceShapes[index];
            std::string& list = lists["Available" + device.resource];
            list += (list.empty() ? "" : ", ") + device.ad;
        }
        for (const auto& [name, list] : lists) {
            machines.attributes[name] = "{ " + list + " }";
        }
    }

    void addMachine(Slot& slot, const MachineKind& kind, bool keepName) {
        const SlotRecord& record = *slot.record;
        const SlotSize& size = kind.size;
        if (size.cpus == 0) {
            ++m_snapshot.leftOut["slots without a core"];
            return;
        }
        if (size.cpus > record.size.cpus + slot.carved.cpus) {
            ++m_snapshot
                  .assumed["Partitionable slots with cores taken as free, because their dynamic slots have no ad"];
        }
        const auto [entry, isNew] = m_classes.try_emplace(kind, m_scenario.machines.size());
        if (isNew) {
            MachineClass& machines = m_scenario.machines.emplace_back(m_snapshot.slotShapes[record.shape]);
            takeSize(machines, size);
            listDevices(kind, machines);
            machines.name = std::to_string(size.cpus) + "-core";
            if (const int like = ++m_classesOfSize[size.cpus]; like > 1) {
                machines.name += "." + std::to_string(like);
            }
        }
        MachineClass& machines = m_scenario.machines[entry->second];
        slot.machineClass = entry->second;
        slot.machine = ++machines.count;
        if (keepName) {
            machines.slotNames.push_back(record.name);
        }
    }

    /// Submitters as they first appear, and each one's jobs by priority, then as their schedds would offer them.
    std::vector<const JobRecord*> inQueueOrder() const {
        std::unordered_map<std::string, std::size_t> submitters;
        std::vector<std::tuple<std::size_t, std::int64_t, std::string_view, std::int64_t, std::int64_t, std::size_t>>
            keys;
        for (const JobRecord& job : m_snapshot.jobAds) {
            const auto submitter =
                submitters.try_emplace(submitterOf(m_snapshot.jobShapes[job.shape]), submitters.size());
            keys.emplace_back(submitter.first->second, -job.priority, scheddOf(job.globalId), job.cluster, job.process,
                              keys.size());
        }
        std::ranges::sort(keys);
        std::vector<const JobRecord*> jobs;
        jobs.reserve(keys.size());
        for (const auto& key : keys) {
            jobs.push_back(&m_snapshot.jobAds[std::get<5>(key)]);
        }
        return jobs;
    }

    void indexClaims() {
        for (const SlotRecord& slot : m_snapshot.slotAds) {
            if (slot.claim && !slot.claim->jobId.empty()) {
                m_slotNameByJobId.emplace(slot.claim->jobId, slot.name);
            }
        }
    }

    /// The queue and the slots were listed at different times. Where they disagree on who holds a slot, it decides.
    Slot* slotOf(const JobRecord& job) {
        const auto slotNameOf = [&](const std::string& jobId) {
            const auto found = m_slotNameByJobId.find(jobId);
            return found == m_slotNameByJobId.end() ? std::string_view() : found->second;
        };
        const std::string localId = std::to_string(job.cluster) + "." + std::to_string(job.process);
        for (const std::string_view name : {slotNameOf(job.globalId), job.running ? std::string_view(job.slot) : "",
                                            job.running ? slotNameOf(localId) : ""}) {
            const auto found = m_slots.find(name);
            if (found == m_slots.end() || found->second.batch || !found->second.record->claim) {
                continue;
            }
            const Batch& holder = m_snapshot.jobShapes[found->second.record->claim->standIn];
            const std::string submitter = submitterOf(m_snapshot.jobShapes[job.shape]);
            // A job ad with only an Owner has no domain.
            if (submitter.ends_with('@') ? submitterOf(holder).starts_with(submitter)
                                         : submitterOf(holder) == submitter) {
                return &found->second;
            }
        }
        return nullptr;
    }

    std::size_t standInFor(const ClaimRecord& claim) {
        const auto [entry, isNew] = m_standIns.try_emplace(claim.standIn, m_scenario.jobs.size());
        if (isNew) {
            m_scenario.jobs.push_back(m_snapshot.jobShapes[claim.standIn]);
        }
        if (claim.busy) {
            ++m_scenario.jobs[entry->second].count;
            ++m_snapshot.assumed["Busy slots without a job ad, each given a stand-in job of its own size"];
        }
        return entry->second;
    }

    Seconds ageOf(std::optional<std::int64_t> since) const {
        const std::int64_t now = m_scenario.startTime.sinceEpoch;
        return static_cast<Seconds>(now -
                                    std::clamp<std::int64_t>(since.value_or(now), 0, std::max<std::int64_t>(now, 0)));
    }

    void addClaim(const Slot& slot) {
        const ClaimRecord& claim = *slot.record->claim;
        const Slot& own = slot.parent != nullptr ? *slot.parent : slot;
        const bool running = slot.batch || claim.busy;
        const std::size_t batch = slot.batch ? *slot.batch : standInFor(claim);
        const auto [entry, isNew] = m_claims.try_emplace(
            {own.machineClass, batch, running, slot.record->size, claim.rank}, m_scenario.claims.size());
        if (isNew) {
            m_scenario.claims.push_back({.machines = m_scenario.machines[own.machineClass].name,
                                         .batch = batch,
                                         .running = running,
                                         .currentRank = claim.rank});
            if (slot.parent != nullptr) {
                takeSize(m_scenario.claims.back(), slot.record->size);
            }
        }
        m_scenario.claims[entry->second].places.push_back(
            {own.machine, ageOf(claim.claimedAt), ageOf(claim.startedAt)});
    }

    Snapshot& m_snapshot;
    Scenario& m_scenario;
    std::unordered_map<std::string_view, Slot> m_slots;
    std::unordered_map<std::string_view, std::string_view> m_slotNameByJobId;
    std::map<MachineKind, std::size_t> m_classes;
    std::map<std::int64_t, int> m_classesOfSize;
    std::map<std::size_t, std::size_t> m_standIns;
    std::map<std::tuple<std::size_t, std::size_t, bool, SlotSize, std::optional<double>>, std::size_t> m_claims;
};

/// The jobs that ran on the old pool go with it, or each import of a pool would add its running jobs again.
void dropRunningJobs(Scenario& scenario) {
    std::vector<bool> emptied(scenario.jobs.size());
    for (const Claims& claims : scenario.claims) {
        Batch& batch = scenario.jobs.at(claims.batch);
        batch.count -= claims.running ? std::ssize(claims.places) : 0;
        emptied[claims.batch] = batch.count <= 0;
    }
    std::vector<Batch> jobs;
    for (std::size_t index = 0; index < emptied.size(); ++index) {
        if (!emptied[index]) {
            jobs.push_back(std::move(scenario.jobs[index]));
        }
    }
    scenario.jobs = std::move(jobs);
}

/// Jobs of the two nearest sizes that together have the advertised weight. Running ones come from their slots' ads,
/// if there are any.
std::vector<Batch> loadOfSubmitters(const Snapshot& snapshot) {
    std::vector<Batch> jobs;
    const auto add = [&](const std::string& submitter, std::int64_t count, std::int64_t weight) {
        for (const bool larger : {false, true}) {
            Batch batch = batchOf(submitter, true, "");
            batch.count = larger ? weight % count : count - weight % count;
            batch.cpus = weight / count + (larger ? 1 : 0);
            if (batch.count > 0) {
                jobs.push_back(std::move(batch));
            }
        }
    };
    for (const SubmitterRecord& ad : snapshot.submitterAds) {
        if (ad.runningJobs > 0 && snapshot.slotAds.empty()) {
            add(ad.name, ad.runningJobs, ad.runningWeight);
        }
        if (ad.idleJobs > 0) {
            add(ad.name, ad.idleJobs, ad.idleWeight);
        }
    }
    return jobs;
}

} // namespace

void assemble(Snapshot& snapshot, LoadSource load, bool keepSlotNames, Scenario& scenario) {
    if (snapshot.slotAds.empty() && load == LoadSource::None) {
        return;
    }
    Assembly assembly(snapshot, scenario);
    if (!snapshot.slotAds.empty()) {
        assembly.buildPool(keepSlotNames);
    }
    switch (load) {
    case LoadSource::None:
        dropRunningJobs(scenario);
        break;
    case LoadSource::Queue:
        assembly.buildLoad();
        break;
    case LoadSource::Submitters:
        scenario.jobs = loadOfSubmitters(snapshot);
        break;
    case LoadSource::History:
        replayHistory(snapshot, scenario);
        break;
    }
    scenario.claims.clear();
    if (load != LoadSource::History) {
        assembly.buildClaims();
    }
}

} // namespace quotalab
