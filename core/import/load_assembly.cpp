#include "core/import/load_assembly.h"

#include "core/scenario/job_ids.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace quotalab {
namespace {

class QueueAssembly {
public:
    QueueAssembly(AdRecords& records, PlacedSlots& placed, std::int64_t now)
        : m_records(records), m_slots(placed), m_now(now) {}

    std::vector<Batch> build() && {
        indexClaims();
        for (const JobRecord* job : inQueueOrder()) {
            add(*job);
        }
        for (std::size_t index = 0; index < m_jobs.size(); ++index) {
            const Waiting& waiting = m_waiting[index];
            m_jobs[index].jobIds = m_ids[index].list();
            m_jobs[index].waited =
                std::round(waiting.seconds / static_cast<double>(std::max<std::int64_t>(waiting.dated, 1)));
        }
        for (const auto& [key, factory] : m_records.factories) {
            if (const auto cluster = m_clusters.find(&factory); cluster != m_clusters.end()) {
                addUnmadeJobs(factory, cluster->second);
            }
        }
        return std::move(m_jobs);
    }

private:
    /// These count a batch's idle jobs.
    struct Waiting {
        std::int64_t jobs = 0;
        std::int64_t dated = 0;
        Seconds seconds = 0;
    };
    struct Ids {
        std::vector<JobId> running;
        std::vector<JobId> idle;

        /// It is empty if some ad had no id, because the others' places would be wrong.
        std::string list() const {
            std::vector<JobId> all = running;
            all.insert(all.end(), idle.begin(), idle.end());
            const auto isReal = [](JobId id) {
                return id.cluster > 0 && id.process >= 0 && std::max(id.cluster, id.process) <= INT32_MAX;
            };
            return std::ranges::all_of(all, isReal) ? jobIdList(all) : "";
        }
    };
    struct Cluster {
        std::size_t lastBatch = 0;
        std::int64_t runningJobs = 0;
    };

    const Factory* unfinishedFactoryOf(const JobRecord& job) const {
        if (m_records.factories.empty()) {
            return nullptr;
        }
        const auto found = m_records.factories.find({std::string(scheddOf(job.globalId)), job.course.cluster});
        const bool isUnfinished =
            found != m_records.factories.end() && found->second.totalJobs > found->second.madeJobs;
        return isUnfinished ? &found->second : nullptr;
    }

    void add(const JobRecord& job) {
        PlacedSlot* slot = slotOf(job);
        if (job.running && slot == nullptr) {
            if (!m_slots.empty()) {
                ++m_records.leftOut["running jobs whose slot is not among the slot ads, or is not theirs there"];
                return;
            }
            ++m_records.assumed["Running jobs that start idle, because no slot ads came with them"];
        }
        const Factory* factory = unfinishedFactoryOf(job);
        if (const std::tuple kind(job.shape, job.disk.has_value(), factory); std::exchange(m_lastKind, kind) != kind) {
            m_jobs.push_back(m_records.jobShapes[job.shape]);
            m_waiting.emplace_back();
            m_ids.emplace_back();
        }
        Batch& batch = m_jobs.back();
        (slot != nullptr ? m_ids.back().running : m_ids.back().idle)
            .push_back({job.course.cluster, job.course.process});
        if (slot != nullptr) {
            slot->batch = m_jobs.size() - 1;
            slot->job = static_cast<std::size_t>(batch.count);
        } else {
            ++m_waiting.back().jobs;
        }
        if (!job.running && slot == nullptr && job.queuedAt > 0) {
            ++m_waiting.back().dated;
            m_waiting.back().seconds += static_cast<Seconds>(std::max<std::int64_t>(m_now - *job.queuedAt, 0));
        }
        if (factory != nullptr) {
            m_clusters[factory].lastBatch = m_jobs.size() - 1;
            m_clusters[factory].runningJobs += slot != nullptr ? 1 : 0;
        }
        ++batch.count;
        if (job.disk) {
            batch.disks.push_back(*job.disk);
        }
    }

    void addUnmadeJobs(const Factory& factory, const Cluster& cluster) {
        Batch& batch = m_jobs[cluster.lastBatch];
        const std::int64_t unmade = factory.totalJobs - factory.madeJobs;
        batch.count += unmade;
        m_records.assumed["Jobs that a schedd has yet to materialize, taken to be like their cluster's last"] += unmade;
        // A limit on all of a cluster's jobs becomes one on its idle jobs, which holds while as many run as now.
        std::optional<std::int64_t> most = factory.maxIdle;
        if (factory.maxLive) {
            most = std::min(most.value_or(*factory.maxLive), *factory.maxLive - cluster.runningJobs);
        }
        if (most) {
            batch.maxIdle = std::max({*most, m_waiting[cluster.lastBatch].jobs, std::int64_t{1}});
        }
    }

    /// Orders submitters as they first appear, and each one's jobs by priority, then as their schedds would offer them.
    std::vector<const JobRecord*> inQueueOrder() const {
        std::unordered_map<std::string, std::size_t> submitters;
        std::vector<std::tuple<std::size_t, std::int64_t, std::string_view, std::int64_t, std::int64_t, std::size_t>>
            keys;
        for (const JobRecord& job : m_records.jobAds) {
            const auto submitter =
                submitters.try_emplace(submitterOf(m_records.jobShapes[job.shape]), submitters.size());
            keys.emplace_back(submitter.first->second, -job.course.priority, scheddOf(job.globalId), job.course.cluster,
                              job.course.process, keys.size());
        }
        std::ranges::sort(keys);
        std::vector<const JobRecord*> jobs;
        jobs.reserve(keys.size());
        for (const auto& key : keys) {
            jobs.push_back(&m_records.jobAds[std::get<5>(key)]);
        }
        return jobs;
    }

    void indexClaims() {
        for (const SlotRecord& slot : m_records.slotAds) {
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
        const std::string localId = std::to_string(job.course.cluster) + "." + std::to_string(job.course.process);
        for (const std::string_view name :
             {slotNameOf(job.globalId), job.running ? std::string_view(job.course.slot) : "",
              job.running ? slotNameOf(localId) : ""}) {
            const auto found = m_slots.find(name);
            if (found == m_slots.end() || found->second.batch || !found->second.record->claim) {
                continue;
            }
            const Batch& holder = m_records.jobShapes[found->second.record->claim->standIn];
            const std::string submitter = submitterOf(m_records.jobShapes[job.shape]);
            // A job ad with only an Owner has no domain.
            if (submitter.ends_with('@') ? submitterOf(holder).starts_with(submitter)
                                         : submitterOf(holder) == submitter) {
                return &found->second;
            }
        }
        return nullptr;
    }

    AdRecords& m_records;
    PlacedSlots& m_slots;
    std::int64_t m_now;
    std::vector<Batch> m_jobs;
    std::vector<Waiting> m_waiting; ///< It has an entry for each of m_jobs.
    std::vector<Ids> m_ids;         ///< So has this.
    std::optional<std::tuple<std::size_t, bool, const Factory*>> m_lastKind;
    std::unordered_map<const Factory*, Cluster> m_clusters;
    std::unordered_map<std::string_view, std::string_view> m_slotNameByJobId;
};

} // namespace

std::vector<Batch> loadOfQueue(AdRecords& records, PlacedSlots& placed, const StartTime& start) {
    return QueueAssembly(records, placed, start.sinceEpoch).build();
}

std::vector<Batch> loadOfSubmitters(const AdRecords& records) {
    std::vector<Batch> jobs;
    const auto add = [&](const SubmitterRecord& ad, std::int64_t count, std::int64_t weight) {
        for (const bool larger : {false, true}) {
            Batch batch = batchOf(ad.name, true, "");
            takeSchedd(batch, ad.schedd);
            batch.count = larger ? weight % count : count - weight % count;
            batch.cpus = weight / count + (larger ? 1 : 0);
            if (batch.count > 0) {
                jobs.push_back(std::move(batch));
            }
        }
    };
    for (const SubmitterRecord& ad : records.submitterAds) {
        if (ad.runningJobs > 0 && records.slotAds.empty()) {
            add(ad, ad.runningJobs, ad.runningWeight);
        }
        if (ad.idleJobs > 0) {
            add(ad, ad.idleJobs, ad.idleWeight);
        }
    }
    return jobs;
}

} // namespace quotalab
