#include "core/import/ad_records.h"
#include "core/match/names.h"
#include "core/scenario/limits.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace quotalab {
namespace {

void overrideIdentity(Batch& batch, const AdView& job, const AttributeFilter& filter) {
    const bool grouped = !batch.group.empty();
    const std::array<std::pair<const char*, std::string>, 5> generated{{
        {"User", userOf(batch)},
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
    batch.attributes = filter.keptOfJob(job);
    takeSchedd(batch, scheddOf(job.text("GlobalJobId")));
    overrideIdentity(batch, job, filter);
    return batch;
}

enum JobStatus { Idle = 1, Running = 2, Removed = 3, Completed = 4, Held = 5, Transferring = 6, Suspended = 7 };

std::optional<std::string> whyNotDemand(std::int64_t status, const AdView& job) {
    constexpr std::array<std::int64_t, 3> schedulerGridAndLocal{7, 9, 12};
    if (status == Held) {
        return "held jobs";
    }
    if (status < Idle || status > Suspended) {
        return "jobs with an unknown JobStatus";
    }
    if (std::ranges::count(schedulerGridAndLocal, job.whole("JobUniverse").value_or(0)) > 0) {
        return "scheduler, local or grid universe jobs, which take no slot";
    }
    // The history holds both such a job and the copy that ran for it.
    if (job.is("Managed", "External") || (hasLeftTheQueue(job) && !job.text("RoutedToJobId").empty())) {
        return "jobs that the job router or another manager has taken";
    }
    return {};
}

/// Returns how long the job's last run held a slot.
Seconds lastRunOf(const AdView& job, std::optional<std::int64_t> endedAt) {
    if (const double last = job.number("LastRemoteWallClockTime").value_or(0); last > 0) {
        return last;
    }
    const double total = job.number("RemoteWallClockTime").value_or(0);
    const auto startedAt = job.whole("JobCurrentStartDate");
    if (!startedAt || !endedAt || *endedAt < *startedAt) {
        return total;
    }
    // A removed job may have been idle or held since it last ran.
    const auto sinceStart = static_cast<Seconds>(std::max<std::int64_t>(*endedAt - *startedAt, 1));
    return total > 0 ? std::min(total, sinceStart) : sinceStart;
}

/// `lastRun` is the part of RemoteWallClockTime that was not lost. A run that goes on is not in it yet.
JobCourse courseOf(const AdView& job, Seconds lastRun) {
    const auto amount = [&](const char* name) { return std::max<std::int64_t>(job.whole(name).value_or(0), 0); };
    JobCourse course{.priority = job.whole("JobPrio").value_or(0),
                     .cluster = job.whole("ClusterId").value_or(0),
                     .process = job.whole("ProcId").value_or(0),
                     .materializedAt = amount("JobMaterializeDate"),
                     .firstStartedAt = amount("JobStartDate"),
                     .wasHeld = amount("NumHolds") > 0};
    if (course.firstStartedAt > 0) {
        course.lostSeconds = std::max<std::int64_t>(amount("RemoteWallClockTime") - std::llround(lastRun), 0);
    }
    if (job.whole("JobStatus") != Idle) {
        course.startedAt = amount("JobCurrentStartDate");
        course.slot = job.text(job.has("RemoteHost") ? "RemoteHost" : "LastRemoteHost");
        course.cpus = std::min(amount("CpusProvisioned"), limits::cpus);
        course.memory = amount("MemoryProvisioned");
        course.claim = Delays::claimOf(job);
    }
    return course;
}

void recordPastJob(AdRecords& records, const AdView& job, const std::string& user, const AttributeFilter& filter) {
    const auto endedAt = job.whole(job.whole("CompletionDate") > 0 ? "CompletionDate" : "EnteredCurrentStatus");
    const Seconds runtime = std::min(lastRunOf(job, endedAt), limits::seconds);
    const bool hasRun = runtime >= limits::shortestRuntime;
    if (hasRun) {
        records.delays.see(job, endedAt);
    } else {
        ++records.leftOut["jobs that left the queue without running"];
    }
    const auto length = static_cast<std::int64_t>(runtime);
    const std::int64_t queuedAt = job.whole("QDate").value_or(endedAt.value_or(length) - length);
    (hasRun ? records.pastJobs : records.unrunJobs)
        .push_back({.shape = addJobShape(records, jobShape(job, user, filter)),
                    .disk = job.diskRequest(),
                    .queuedAt = queuedAt,
                    .endedAt = endedAt.value_or(queuedAt + length),
                    .runtime = hasRun ? runtime : 0,
                    .setup = Delays::setupOf(job).value_or(0),
                    .course = courseOf(job, runtime)});
}

/// Each job's ad repeats these attributes of its cluster.
void recordFactory(AdRecords& records, const AdView& job, const JobRecord& record) {
    if (!job.has("JobMaterializeDigestFile") && !job.has("JobMaterializeMaxIdle") && !job.has("JobMaterializeLimit")) {
        return;
    }
    const auto limit = [&](const char* name) {
        const auto found = job.whole(name);
        return found > 0 && found < limits::jobCount ? found : std::nullopt;
    };
    Factory& factory = records.factories[{std::string(scheddOf(record.globalId)), record.course.cluster}];
    const bool isPaused = job.whole("JobMaterializePaused").value_or(0) != 0;
    factory.totalJobs = isPaused ? 0 : limit("TotalSubmitProcs").value_or(0);
    factory.madeJobs =
        std::max({factory.madeJobs, record.course.process + 1, limit("JobMaterializeNextProcId").value_or(0)});
    factory.maxIdle = limit("JobMaterializeMaxIdle");
    factory.maxLive = limit("JobMaterializeLimit");
}

} // namespace

bool hasLeftTheQueue(const AdView& job) {
    const auto status = job.whole("JobStatus");
    return status == Removed || status == Completed;
}

bool isDemand(const AdView& job) {
    return !hasLeftTheQueue(job) && !whyNotDemand(job.whole("JobStatus").value_or(0), job);
}

std::optional<std::string> recordJob(AdRecords& records, const AdView& ad, const AttributeFilter& filter) {
    const auto status = ad.whole("JobStatus");
    const std::string user = ad.text(ad.has("User") ? "User" : "Owner");
    if (!status || user.empty()) {
        return status ? "User" : "JobStatus";
    }
    ++records.jobsRead;
    if (const auto reason = whyNotDemand(*status, ad)) {
        ++records.leftOut[*reason];
        return {};
    }
    const bool past = hasLeftTheQueue(ad);
    std::string globalId = ad.text("GlobalJobId");
    // A job that ended between the two commands is in the queue and in the history.
    if (!globalId.empty() && !records.seen.insert(past ? "past " + globalId : globalId).second) {
        ++records.leftOut["repeats of a job's ad"];
        return {};
    }
    const auto givesNoNumber = [&](const classad::Name& request) {
        return !ad.number(request.spelling()) && !filter.dependsOnSlot(ad, request);
    };
    if (givesNoNumber(names::requestCpus) || givesNoNumber(names::requestMemory)) {
        ++records.assumed["Jobs whose RequestCpus or RequestMemory gives no number, taken as 1 core or 1024 MiB"];
    }
    records.diskRequests.insert(ad.whole("RequestDisk").value_or(0));
    if (past) {
        recordPastJob(records, ad, user, filter);
        return {};
    }
    records.jobClock = std::max({records.jobClock, ad.whole("ServerTime"), ad.whole("QDate")});
    if (*status != Idle) {
        records.delays.see(ad, std::nullopt);
    }
    records.jobAds.push_back({.shape = addJobShape(records, jobShape(ad, user, filter)),
                              .disk = ad.diskRequest(),
                              .course = courseOf(ad, 0),
                              .globalId = std::move(globalId),
                              .running = *status != Idle,
                              .queuedAt = ad.whole("QDate")});
    recordFactory(records, ad, records.jobAds.back());
    return {};
}

std::optional<std::string> recordSubmitter(AdRecords& records, const AdView& ad) {
    const std::string name = ad.text("Name");
    if (name.empty() || !ad.number("IdleJobs")) {
        return name.empty() ? "Name" : "IdleJobs";
    }
    if (!records.seen.insert(name + " at " + ad.text("ScheddName")).second) {
        ++records.leftOut["repeats of a submitter's ad"];
        return {};
    }
    const auto amount = [&](const char* attribute, std::int64_t least) {
        return std::max(ad.whole(attribute).value_or(0), least);
    };
    const std::int64_t idle = amount("IdleJobs", 0);
    const std::int64_t running = amount("RunningJobs", 0);
    records.submitterAds.push_back({name, ad.text("ScheddName"), idle, amount("WeightedIdleJobs", idle), running,
                                    amount("WeightedRunningJobs", running)});
    records.jobClock = std::max(records.jobClock, ad.whole("MyCurrentTime"));
    return {};
}

} // namespace quotalab
