#include "core/import/assembly.h"

#include "core/import/history.h"
#include "core/import/load_assembly.h"
#include "core/scenario/job_disks.h"

#include <algorithm>

namespace quotalab {
namespace {

class ClaimAssembly {
public:
    ClaimAssembly(AdRecords& records, Scenario& scenario) : m_records(records), m_scenario(scenario) {}

    void build(const PlacedSlots& placed) {
        for (const Batch& batch : m_scenario.jobs) {
            m_scheddBySubmitter.try_emplace(submitterOf(batch), batch.schedd);
        }
        for (const SlotRecord& record : m_records.slotAds) {
            if (record.claim) {
                addClaim(placed.at(record.name));
            }
        }
        orderDisks();
    }

private:
    /// A batch's disks begin with those of its running jobs, in the order of the claims.
    void orderDisks() {
        std::vector<std::vector<std::size_t>> runningByBatch(m_scenario.jobs.size());
        for (std::size_t index = 0; index < m_scenario.claims.size(); ++index) {
            std::ranges::copy(m_jobsOfClaims[index],
                              std::back_inserter(runningByBatch[m_scenario.claims[index].batch]));
        }
        for (std::size_t index = 0; index < m_scenario.jobs.size(); ++index) {
            moveJobsFirst(m_scenario.jobs[index], runningByBatch[index]);
        }
    }

    std::size_t standInFor(const ClaimRecord& claim) {
        const auto [entry, isNew] = m_standIns.try_emplace(claim.standIn, m_scenario.jobs.size());
        if (isNew) {
            Batch& standIn = m_scenario.jobs.emplace_back(m_records.jobShapes[claim.standIn]);
            // Where the slot names no schedd, that of the holder's other jobs is the likeliest.
            if (const auto known = m_scheddBySubmitter.find(submitterOf(standIn));
                standIn.schedd == Batch().schedd && known != m_scheddBySubmitter.end()) {
                standIn.schedd = known->second;
            }
        }
        if (claim.busy) {
            ++m_scenario.jobs[entry->second].count;
            ++m_records.assumed["Busy slots without a job ad, each given a stand-in job of its own size"];
        }
        return entry->second;
    }

    Seconds ageOf(std::optional<std::int64_t> since) const {
        const std::int64_t now = m_scenario.startTime.sinceEpoch;
        return static_cast<Seconds>(now -
                                    std::clamp<std::int64_t>(since.value_or(now), 0, std::max<std::int64_t>(now, 0)));
    }

    void addClaim(const PlacedSlot& slot) {
        const ClaimRecord& claim = *slot.record->claim;
        const PlacedSlot& own = slot.parent != nullptr ? *slot.parent : slot;
        const bool running = slot.batch || claim.busy;
        const std::size_t batch = slot.batch ? *slot.batch : standInFor(claim);
        // Where the policies explain what is left, the claim follows them, and so any later edit.
        const bool followsPolicy = slot.batch && (claim.retirementReadsJob ||
                                                  m_scenario.jobs[batch].attributes.contains("MaxJobRetirementTime"));
        const std::optional<Seconds> retirementTime = followsPolicy ? std::nullopt : claim.retirementTime;
        const auto [entry, isNew] =
            m_claims.try_emplace({own.machineClass, batch, running, slot.record->size, claim.rank, retirementTime},
                                 m_scenario.claims.size());
        if (isNew) {
            m_scenario.claims.push_back({.machines = m_scenario.machines[own.machineClass].name,
                                         .batch = batch,
                                         .running = running,
                                         .currentRank = claim.rank,
                                         .retirementTime = retirementTime});
            if (slot.parent != nullptr) {
                takeSize(m_scenario.claims.back(), slot.record->size);
            }
            m_jobsOfClaims.emplace_back();
        }
        if (slot.batch) {
            m_jobsOfClaims[entry->second].push_back(slot.job);
        }
        m_scenario.claims[entry->second].places.push_back(
            {own.machine, ageOf(claim.claimedAt), ageOf(claim.startedAt)});
    }

    AdRecords& m_records;
    Scenario& m_scenario;
    std::map<std::size_t, std::size_t> m_standIns;
    std::map<std::string, std::string> m_scheddBySubmitter;
    std::map<std::tuple<std::size_t, std::size_t, bool, SlotSize, std::optional<double>, std::optional<Seconds>>,
             std::size_t>
        m_claims;
    /// For each entry of Scenario::claims, the positions of its job ads in their batch.
    std::vector<std::vector<std::size_t>> m_jobsOfClaims;
};

/// The jobs that ran on the old pool go with it, or each import of a pool would add its running jobs again.
void dropRunningJobs(Scenario& scenario) {
    std::map<std::size_t, std::int64_t> runningByBatch;
    for (const Claims& claims : scenario.claims) {
        runningByBatch[claims.batch] += claims.running ? std::ssize(claims.places) : 0;
    }
    std::vector<Batch> jobs;
    for (std::size_t index = 0; index < scenario.jobs.size(); ++index) {
        Batch& batch = scenario.jobs[index];
        if (const auto running = runningByBatch.find(index); running != runningByBatch.end()) {
            if (batch.count <= running->second) {
                continue;
            }
            dropFirstJobs(batch, running->second);
        }
        jobs.push_back(std::move(batch));
    }
    scenario.jobs = std::move(jobs);
}

} // namespace

PlacedSlots assemble(AdRecords& records, LoadSource load, bool keepSlotNames, Scenario& scenario) {
    if (records.slotAds.empty() && load == LoadSource::None) {
        return {};
    }
    PlacedSlots placed = records.slotAds.empty() ? PlacedSlots() : assemblePool(records, keepSlotNames, scenario);
    switch (load) {
    case LoadSource::None:
        dropRunningJobs(scenario);
        break;
    case LoadSource::Queue:
        scenario.jobs = loadOfQueue(records, placed, scenario.startTime);
        break;
    case LoadSource::Submitters:
        scenario.jobs = loadOfSubmitters(records);
        break;
    case LoadSource::History:
        replayHistory(records, scenario);
        break;
    }
    scenario.claims.clear();
    if (load != LoadSource::History) {
        ClaimAssembly(records, scenario).build(placed);
    }
    for (Batch& batch : scenario.jobs) {
        mergeEqualDisks(batch);
    }
    return placed;
}

} // namespace quotalab
