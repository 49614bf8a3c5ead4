#include "core/analysis/cause_words.h"

#include "core/base/text.h"

#include <array>

namespace quotalab {
namespace {

struct CauseWords {
    CauseKind kind;
    std::string_view code;
    std::string_view label;
    std::string_view explanation;
};

constexpr auto causeWords = [] {
    using enum CauseKind;
    return std::to_array<CauseWords>({
        {NoJobs, "no-jobs", "want of jobs", "No job was waiting for them."},
        {NoJobMayRun, "no-job-may-run", "machines that refuse the jobs",
         "The waiting jobs may run on only some of the machines (START, Requirements)."},
        {Unmatchable, "unmatchable", "jobs that match nothing",
         "No machine would take those jobs even when empty, and yet they count as demand and hold quota."},
        {Fragmentation, "fragmentation", "too few cores free together",
         "Cores come free a few at a time, and the negotiator hands them out at once instead of saving them up, so a "
         "machine seldom has enough free together."},
        {NoSurplus, "no-surplus", "groups that accept no surplus",
         "The groups that wait are at their quotas, and may not borrow what others leave unused "
         "(GROUP_ACCEPT_SURPLUS)."},
        {Cap, "cap", "a cap",
         "A group that accepts no surplus caps all that is below it at its own quota (GROUP_ACCEPT_SURPLUS, "
         "NEGOTIATOR_STRICT_ENFORCE_QUOTA)."},
        {Rounding, "rounding", "rounding",
         "HTCondor rounds each group's limit down, and hands out only whole slots, so the same fractions are lost in "
         "every cycle."},
        {HeldQuota, "held-quota", "quota held by jobs that cannot use it",
         "Quota was allocated to groups whose jobs could not use it, and the further rounds did not pass it on "
         "(GROUP_QUOTA_MAX_ALLOCATION_ROUNDS). A group that loses a fraction to rounding counts as satisfied in them."},
        {Draining, "draining", "draining",
         "Machines that drain start no job until they are empty, or their drain is called off "
         "(DEFRAG_DRAINING_MACHINES_PER_HOUR, DEFRAG_CANCEL_REQUIREMENTS)."},
        {Delay, "delay", "the wait for a cycle or a start",
         "A slot that comes free waits for the next cycle and then for its job to start, and without leftovers a "
         "partitionable machine takes only one job a cycle (NEGOTIATOR_INTERVAL, CLAIM_WORKLIFE, "
         "CLAIM_PARTITIONABLE_LEFTOVERS)."},
        {StaleAds, "stale-ads", "outdated ads",
         "The negotiator worked from outdated ads, which showed slots as claimed or jobs as they no longer were "
         "(UPDATE_INTERVAL, SCHEDD_INTERVAL)."},
        {ScheddLimit, "schedd-limit", "a schedd's limit",
         "A schedd ran as many jobs as it may (MAX_JOBS_RUNNING, 10,000 by default)."},
        {LateMaterialization, "late-materialization", "jobs that do not exist yet",
         "Only a few of the jobs exist at a time, so the negotiator sees little demand (max_idle)."},
        {ConcurrencyLimit, "concurrency-limit", "a concurrency limit",
         "A concurrency limit was used up (ConcurrencyLimits)."},
        {Ceiling, "ceiling", "a submitter's ceiling", "A submitter was at its ceiling (condor_userprio -setceil)."},
        {NegotiatorConstraint, "negotiator-constraint", "a negotiator's constraint",
         "No negotiator considers those jobs (NEGOTIATOR_JOB_CONSTRAINT, NEGOTIATOR_SUBMITTER_CONSTRAINT)."},
        {JobWeights, "job-weights", "demand that is counted too low",
         "The schedds ask for less than the jobs need: each idle job's weight is cut to a whole number, or jobs are "
         "counted instead (SLOT_WEIGHT, SCHEDD_SLOT_WEIGHT, NEGOTIATOR_USE_WEIGHTED_DEMAND)."},
        {StaticQuotas, "static-quotas", "static quotas",
         "Static quotas are served first, and surplus is shared in proportion to quota, so a group that they leave "
         "little gets little of either."},
        {NoQuota, "no-quota", "no quota",
         "With no quota, jobs get only the surplus that no group with one wants (GROUP_QUOTA, GROUP_QUOTA_DYNAMIC)."},
        {Oversubscription, "oversubscription", "oversubscribed quotas",
         "The groups were allocated more than the pool has, so it was full before the last of them had their turns "
         "(NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION)."},
        {RunningJobs, "running-jobs", "others' running jobs",
         "Other groups got the slots while nobody else wanted them, and keep them until their claims end "
         "(CLAIM_WORKLIFE)."},
        {Leftovers, "leftovers", "others' leftovers",
         "Once a job is matched, its schedd fills the rest of the partitionable machine, where no quota applies "
         "(CLAIM_PARTITIONABLE_LEFTOVERS)."},
        {Overlap, "overlap", "others on the machines that it needs",
         "Its jobs fit only some machines, and groups whose turns came first took those "
         "(GROUP_QUOTA_ROUND_ROBIN_RATE)."},
        {RankPreemption, "rank-preemption", "preemption by the machines' Rank",
         "The machines' Rank prefers other groups' jobs, which preempt whatever the quotas say (RANK, "
         "NEGOTIATOR_CONSIDER_PREEMPTION)."},
        {PriorityPreemption, "priority-preemption", "preemption by priority",
         "Other groups' jobs preempted its own, and went beyond their shares (PREEMPTION_REQUIREMENTS)."},
        {Unexplained, "unexplained", "no known cause",
         "Quotalab knows no cause for this, which is a fault of its own."},
    });
}();

static_assert(causeWords.size() == scarcityOf(0).index() && std::ranges::is_sorted(causeWords, {}, &CauseWords::kind));

/// Returns null for a cause that is no scarce resource.
const std::string* resourceOf(Cause cause, std::span<const std::string> resources) {
    return kindOf(cause) == CauseKind::ScarceResource ? &resources[cause.index() - scarcityOf(0).index()] : nullptr;
}

std::string inASentence(Cause cause, const std::string& resource) {
    return cause <= scarcityOf(1) ? lowerCase(resource) : resource;
}

} // namespace

std::string codeOf(Cause cause, std::span<const std::string> resources) {
    const std::string* resource = resourceOf(cause, resources);
    return resource != nullptr ? lowerCase(*resource) : std::string(causeWords.at(cause.index()).code);
}

std::string withoutHyphens(std::string code) {
    std::ranges::replace(code, '-', ' ');
    return code;
}

std::string labelOf(Cause cause, std::span<const std::string> resources) {
    const std::string* resource = resourceOf(cause, resources);
    return resource != nullptr ? "used-up " + inASentence(cause, *resource)
                               : std::string(causeWords.at(cause.index()).label);
}

std::string explanationOf(Cause cause, std::span<const std::string> resources) {
    const std::string* resource = resourceOf(cause, resources);
    if (resource != nullptr && resource == &resources.back()) {
        return "The machines run out of cores, and what is left of them still has a weight (SLOT_WEIGHT).";
    }
    return resource != nullptr
               ? "The machines run out of " + inASentence(cause, *resource) + " before they run out of cores."
               : std::string(causeWords.at(cause.index()).explanation);
}

} // namespace quotalab
