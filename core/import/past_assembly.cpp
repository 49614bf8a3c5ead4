#include "core/import/past_assembly.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace quotalab {
namespace {

/// A history that was cut at a number of ads lacks what ended before its oldest. A schedd with far fewer ads than
/// another was not cut, and only had no jobs then.
std::int64_t completeSince(const AdRecords& records) {
    struct Extent {
        std::int64_t ads = 0;
        std::int64_t oldest = INT64_MAX;
    };
    std::map<std::string_view, Extent> bySchedd;
    std::int64_t most = 0;
    for (const auto* jobs : {&records.pastJobs, &records.unrunJobs}) {
        for (const PastJob& job : *jobs) {
            Extent& extent = bySchedd[records.jobShapes[job.shape].schedd];
            extent = {extent.ads + 1, std::min(extent.oldest, job.endedAt)};
            most = std::max(most, extent.ads);
        }
    }
    std::int64_t since = 0;
    for (const auto& [schedd, extent] : bySchedd) {
        since = std::max(since, 2 * extent.ads >= most ? extent.oldest : 0);
    }
    return since;
}

std::int64_t unheardCores(const AdRecords& records) {
    std::set<std::string_view> heard;
    for (const PastJob& job : records.pastJobs) {
        heard.insert(records.jobShapes[job.shape].schedd);
    }
    std::int64_t cores = 0;
    for (const SlotRecord& slot : records.slotAds) {
        // A slot that names no schedd has the default one.
        if (const std::string* schedd = slot.claim ? &records.jobShapes[slot.claim->standIn].schedd : nullptr) {
            cores += *schedd == Batch().schedd || heard.contains(*schedd) ? 0 : slot.size.cpus;
        }
    }
    return cores;
}

class PastAssembly {
public:
    PastAssembly(const AdRecords& records, const PlacedSlots& placed, History& history)
        : m_records(records), m_slots(placed), m_history(history) {
        std::int64_t before = 0;
        for (const MachineClass& machines : history.machines) {
            m_machinesBefore.push_back(std::exchange(before, before + machines.count));
        }
    }

    void build() && {
        for (const auto* jobs : {&m_records.pastJobs, &m_records.unrunJobs}) {
            for (const PastJob& job : *jobs) {
                addPast(job);
            }
        }
        for (const JobRecord& job : m_records.jobAds) {
            if (!m_records.seen.contains("past " + job.globalId)) {
                addQueued(job);
            }
        }
        std::ranges::stable_sort(m_entries, {}, [&](const Entry& entry) { return keyOf(entry); });
        for (Entry& entry : m_entries) {
            keep(entry);
        }
    }

private:
    struct Entry {
        std::size_t shape = 0;
        const std::string* submitter = nullptr;
        const JobCourse* course = nullptr;
        PastJobs fate;
    };

    std::tuple<std::string_view, std::int64_t, std::string_view, std::int64_t, std::int64_t>
    keyOf(const Entry& entry) const {
        return {*entry.submitter, -entry.course->priority, m_records.jobShapes[entry.shape].schedd,
                entry.course->cluster, entry.course->process};
    }

    PastJobs& add(std::size_t shape, const JobCourse& course, std::optional<std::int64_t> disk, std::int64_t queuedAt) {
        const auto [submitter, isNew] = m_submitters.try_emplace(shape);
        if (isNew) {
            submitter->second = submitterOf(m_records.jobShapes[shape]);
        }
        PastJobs fate{.disk = disk,
                      .queuedAt = std::max(queuedAt, course.materializedAt),
                      .lostSeconds = course.lostSeconds,
                      .firstStartedAt = course.lostSeconds > 0 ? course.firstStartedAt : 0,
                      .wasHeld = course.wasHeld};
        if (course.cpus > 0 && course.cpus != m_records.jobShapes[shape].cpus) {
            fate.cpus = course.cpus;
        }
        if (course.memory >= m_records.jobShapes[shape].memory + memoryQuantum) {
            fate.memory = course.memory;
        }
        return m_entries.emplace_back(Entry{shape, &submitter->second, &course, std::move(fate)}).fate;
    }

    void noteStart(PastJobs& fate, const JobCourse& course, std::int64_t startedAt) {
        fate.startedAt = std::max(startedAt, fate.queuedAt);
        fate.machine = machineOf(course.slot);
        if (course.claim != 0) {
            std::int64_t& claimedAt = m_claimedAt.try_emplace(course.claim, startedAt).first->second;
            claimedAt = std::min(claimedAt, startedAt);
        }
    }

    /// The simulation counts a job from when its program starts.
    std::int64_t afterSetup(std::int64_t startedAt, Seconds setup) const {
        return startedAt + std::llround(std::min(setup, m_history.timing.startDelay));
    }

    void addPast(const PastJob& job) {
        PastJobs& fate = add(job.shape, job.course, job.disk, job.queuedAt);
        fate.endedAt = std::max(job.endedAt, fate.queuedAt);
        if (job.runtime > 0) {
            const std::int64_t length = std::max<std::int64_t>(std::llround(job.runtime), 1);
            noteStart(fate, job.course,
                      job.course.startedAt > 0 ? afterSetup(job.course.startedAt, job.setup) : job.endedAt - length);
            fate.endedAt = *fate.startedAt + length;
        }
    }

    void addQueued(const JobRecord& job) {
        PastJobs& fate = add(job.shape, job.course, job.disk, job.queuedAt.value_or(0));
        if (job.running && job.course.startedAt > 0) {
            noteStart(fate, job.course, afterSetup(job.course.startedAt, m_history.timing.startDelay));
        }
    }

    std::optional<std::int64_t> machineOf(const std::string& slot) const {
        if (slot.empty() || m_slots.empty()) {
            return {};
        }
        for (const std::string& name : {parentNameOf(slot), slot}) {
            if (const auto found = m_slots.find(name); found != m_slots.end() && found->second.machine > 0) {
                return m_machinesBefore[found->second.machineClass] + found->second.machine;
            }
        }
        return 0;
    }

    void keep(Entry& entry) {
        const auto [batch, isNew] = m_batches.try_emplace(entry.shape, m_history.jobs.size());
        if (isNew) {
            m_history.jobs.emplace_back(m_records.jobShapes[entry.shape]).runtimeAssumed = false;
        }
        PastJobs& fate = entry.fate;
        fate.batch = batch->second;
        if (const auto claim = m_claimedAt.find(entry.course->claim); fate.startedAt && claim != m_claimedAt.end()) {
            fate.claimAge = std::max<std::int64_t>(*fate.startedAt - claim->second, 0);
        }
        if (!fate.startedAt && fate.lostSeconds == 0 && !m_history.fates.empty()) {
            PastJobs& last = m_history.fates.back();
            if (fate.count = last.count; fate == last) {
                ++last.count;
                return;
            }
            fate.count = 1;
        }
        m_history.fates.push_back(std::move(fate));
    }

    const AdRecords& m_records;
    const PlacedSlots& m_slots;
    History& m_history;
    std::vector<std::int64_t> m_machinesBefore; ///< It has an entry for each class.
    std::vector<Entry> m_entries;
    std::unordered_map<std::size_t, std::string> m_submitters; ///< They are by shape.
    std::unordered_map<std::size_t, std::size_t> m_batches;    ///< So are these.
    std::unordered_map<std::uint64_t, std::int64_t> m_claimedAt;
};

} // namespace

History historyOf(const AdRecords& records, const PlacedSlots& placed, const Scenario& scenario,
                  const std::optional<StartTime>& now) {
    const StartTime lastEnd{std::ranges::max(records.pastJobs, {}, &PastJob::endedAt).endedAt, 0};
    History history{.config = scenario.config,
                    .machines = scenario.machines,
                    .jobs = {},
                    .fates = {},
                    .submitters = scenario.submitters,
                    .timing = scenario.timing.value_or(Timing()),
                    .takenAt = now.value_or(lastEnd),
                    .completeSince = completeSince(records),
                    .hasQueue = !records.jobAds.empty(),
                    .unheardCores = unheardCores(records),
                    .unknown = {}};
    for (MachineClass& machines : history.machines) {
        machines.draining.clear();
    }
    PastAssembly(records, placed, history).build();
    return history;
}

} // namespace quotalab
