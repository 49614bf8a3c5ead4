#include "core/import/load_assembly.h"

#include <algorithm>
#include <utility>

namespace quotalab {
namespace {

class QueueAssembly {
public:
    QueueAssembly(Snapshot& snapshot, PlacedSlots& placed) : m_snapshot(snapshot), m_slots(placed) {}

    std::vector<Batch> build() {
        std::vector<Batch> jobs;
        indexClaims();
        const JobRecord* last = nullptr;
        for (const JobRecord* job : inQueueOrder()) {
            PlacedSlot* slot = slotOf(*job);
            if (job->running && slot == nullptr) {
                if (!m_slots.empty()) {
                    ++m_snapshot.leftOut["running jobs whose slot is not among the slot ads, or is not theirs there"];
                    continue;
                }
                ++m_snapshot.assumed["Running jobs that start idle, because no slot ads came with them"];
            }
            if (last == nullptr || last->shape != job->shape || last->disk.has_value() != job->disk.has_value()) {
                jobs.push_back(m_snapshot.jobShapes[job->shape]);
            }
            last = job;
            Batch& batch = jobs.back();
            if (slot != nullptr) {
                slot->batch = jobs.size() - 1;
                slot->job = static_cast<std::size_t>(batch.count);
            }
            ++batch.count;
            if (job->disk) {
                batch.disks.push_back(*job->disk);
            }
        }
        return jobs;
    }

private:
    /// Orders submitters as they first appear, and each one's jobs by priority, then as their schedds would offer them.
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

    /// Finds the slot that runs the job. The queue and the slots were listed at different times, so where they disagree
    /// on who holds a slot, the slot's ad decides.
    PlacedSlot* slotOf(const JobRecord& job) {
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

    Snapshot& m_snapshot;
    PlacedSlots& m_slots;
    std::unordered_map<std::string_view, std::string_view> m_slotNameByJobId;
};

} // namespace

std::vector<Batch> loadOfQueue(Snapshot& snapshot, PlacedSlots& placed) {
    return QueueAssembly(snapshot, placed).build();
}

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

} // namespace quotalab
