#pragma once

#include "core/import/accounts.h"
#include "core/import/attribute_filter.h"
#include "core/import/delays.h"
#include "core/import/slot_shapes.h"
#include "core/import/unmodelled.h"
#include "core/scenario/plain.h"
#include "core/scenario/submitter_names.h"

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <unordered_map>

// An import keeps a small record of each ad. The attributes that many ads have in common are stored once, as a shape.
namespace quotalab {

struct SlotSize {
    std::int64_t cpus = 0;
    std::int64_t memory = 0;
    std::int64_t disk = 0;
    ResourceAmounts resources{};

    auto operator<=>(const SlotSize&) const = default;
};

struct ClaimRecord {
    std::size_t standIn = 0; ///< In AdRecords::jobShapes: the job, as far as the slot tells.
    std::string jobId;       ///< GlobalJobId, else JobId.
    bool busy = false;
    std::optional<double> rank;
    std::optional<std::int64_t> claimedAt;
    std::optional<std::int64_t> startedAt;
    std::optional<Seconds> retirementTime; ///< It has one if the slot's policy alone does not give what is left.
    bool retirementReadsJob = false;       ///< Only with the job's ad can that policy be worked out.
};

/// A GPU or another device with an ad of its own, whose properties a job can require.
struct Device {
    std::string name;           ///< Of its attribute, such as GPUs_GPU_1a2b.
    std::size_t properties = 0; ///< In AdRecords::deviceShapes.
};

struct DeviceShape {
    std::string resource;
    std::string ad; ///< Without what identifies the device.
};

struct SlotRecord {
    std::string name;
    std::size_t shape = 0; ///< In AdRecords::slotShapes.
    bool dynamic = false;
    bool draining = false;
    SlotSize size;  ///< Of a partitionable slot, what is left.
    SlotSize total; ///< TotalSlot*, or 0 where the ad lacks it.
    std::optional<ClaimRecord> claim;
    std::vector<Device> devices;
};

/// A job's place in its queue, and what its ad tells of its runs. A number that the ad lacks is 0.
struct JobCourse {
    std::int64_t priority = 0;
    std::int64_t cluster = 0;
    std::int64_t process = 0;
    std::int64_t materializedAt = 0;
    std::int64_t firstStartedAt = 0;
    std::int64_t lostSeconds = 0; ///< The runs from which it was evicted lasted so long.
    bool wasHeld = false;
    // These are of its present or last run.
    std::int64_t startedAt = 0;
    std::string slot{};
    std::int64_t cpus = 0;
    std::int64_t memory = 0;
    std::uint64_t claim = 0; ///< It is a hash of the claim's public id.
};

struct JobRecord {
    std::size_t shape = 0;              ///< In AdRecords::jobShapes.
    std::optional<std::int64_t> disk{}; ///< RequestDisk, unless the shape has it as an expression.
    JobCourse course;
    std::string globalId;
    bool running = false;
    std::optional<std::int64_t> queuedAt;
};

/// A job that has left the queue.
struct PastJob {
    std::size_t shape = 0;              ///< In AdRecords::jobShapes.
    std::optional<std::int64_t> disk{}; ///< RequestDisk, unless the shape has it as an expression.
    std::int64_t queuedAt = 0;
    std::int64_t endedAt = 0;
    Seconds runtime = 0;
    Seconds setup = 0; ///< It is the part of the run time that passed before the program started.
    JobCourse course{};
};

/// A cluster whose jobs the schedd materializes late.
struct Factory {
    std::int64_t totalJobs = 0;
    std::int64_t madeJobs = 0;
    std::optional<std::int64_t> maxIdle{};
    std::optional<std::int64_t> maxLive{}; ///< This limit counts running jobs too.
};

/// What one schedd says of one submitter.
struct SubmitterRecord {
    std::string name;
    std::string schedd;
    std::int64_t idleJobs = 0;
    std::int64_t idleWeight = 0;
    std::int64_t runningJobs = 0;
    std::int64_t runningWeight = 0;
};

/// Counts for the summary, by the phrase that says what was counted.
using Tally = std::map<std::string, std::int64_t>;

/// All that an import keeps of the ads that it has read.
struct AdRecords {
    SlotShapes slotShapes;
    Shapes<Batch> jobShapes; ///< Without count or disks.
    Shapes<DeviceShape> deviceShapes;
    std::deque<SlotRecord> slotAds;
    std::deque<JobRecord> jobAds;
    std::deque<PastJob> pastJobs;
    std::deque<PastJob> unrunJobs; ///< These were removed before they ran, and are not among the past jobs.
    std::vector<SubmitterRecord> submitterAds;
    Accounts accounts;
    Unmodelled unmodelled;
    Delays delays;
    std::map<std::pair<std::string, std::int64_t>, Factory> factories; ///< By scheddOf() and cluster.
    std::int64_t jobsRead = 0;                                         ///< With those that are left out.
    bool showsWorklife = false;
    std::set<std::int64_t> diskRequests;
    std::set<std::string> tableColumns;   ///< In lower case. Empty unless slots came as a table.
    std::unordered_set<std::string> seen; ///< Slots' names and jobs' global ids.
    std::string lastPartitionable;
    Tally leftOut;
    Tally assumed;

    std::optional<std::int64_t> slotClock;
    std::optional<std::int64_t> jobClock;
    std::map<int, std::int64_t> slotsByUtcOffset;
};

/// These add an ad to the records. If it cannot be used, they return the name of the attribute that it lacks.
std::optional<std::string> recordSlot(AdRecords& records, const AdView& ad, const AttributeFilter& filter);
std::optional<std::string> recordJob(AdRecords& records, const AdView& ad, const AttributeFilter& filter);
std::optional<std::string> recordSubmitter(AdRecords& records, const AdView& ad);

/// Whether the job is completed or removed.
bool hasLeftTheQueue(const AdView& job);
/// Whether the job holds a slot, or its schedd seeks one for it.
bool isDemand(const AdView& job);

/// Makes a batch of the submitter `account`, which may end in "@domain". `groupHint` tells where the group ends if the
/// user's name has a dot.
Batch batchOf(const std::string& account, bool grouped, const std::string& groupHint);
std::size_t addJobShape(AdRecords& records, Batch batch);
/// Appends the attributes to `key`, to make a key for Shapes::add().
std::string shapeKey(std::string key, const AttributeTexts& attributes);
std::string stringLiteral(const std::string& text);

/// Returns the name of a dynamic slot's parent: "slot1@host" for "slot1_7@host".
std::string parentNameOf(std::string name);

/// The schedd's name in a GlobalJobId.
inline std::string_view scheddOf(std::string_view globalId) {
    return globalId.substr(0, globalId.find('#'));
}

/// Gives the batch this schedd, unless that is no name.
void takeSchedd(Batch& batch, std::string_view schedd);

/// When the ads were taken, in the time zone of most slots. None if no ad tells the time.
std::optional<StartTime> startTimeOf(const AdRecords& records);

} // namespace quotalab
