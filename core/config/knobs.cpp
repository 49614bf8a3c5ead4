#include "core/config/knobs.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>

namespace quotalab::config {
namespace {

constexpr double largestInt = std::numeric_limits<int>::max();
constexpr double unbounded = std::numeric_limits<double>::infinity();

constexpr Knob within(double least, double most, Knob knob) {
    knob.least = least;
    knob.most = most;
    return knob;
}

constexpr Knob ifBad(OnBadValue consequence, Knob knob) {
    knob.onBadValue = consequence;
    return knob;
}

constexpr Knob on(Machine machine, Knob knob) {
    knob.machine = machine;
    return knob;
}

constexpr Knob ofDefrag(Knob knob) {
    return ifBad(OnBadValue::StopsDefrag, knob);
}

constexpr Knob unsimulated(Knob knob) {
    knob.isSimulated = false;
    return knob;
}

constexpr auto makeKnobTable() {
    using enum KnobType;
    using enum OnBadValue;
    return std::to_array<Knob>({
        {"GROUP_NAMES", Text, "", "The accounting groups. A dot separates a child from its parent."},
        within(0, largestInt,
               {"GROUP_QUOTA_<group>", Real, "", "A static quota, in slot weight. It wins over a dynamic one."}),
        within(0, 1, {"GROUP_QUOTA_DYNAMIC_<group>", Real, "", "A quota as a fraction of the parent's."}),
        {"GROUP_ACCEPT_SURPLUS_<group>", Boolean, "", "Whether this group may use quota that others leave unused."},
        {"GROUP_AUTOREGROUP_<group>", Boolean, "", "Whether this group's users also compete with the ungrouped users."},
        {"GROUP_PRIO_FACTOR_<group>", Real, "", "The priority factor of this group's new users."},
        {"GROUP_ACCEPT_SURPLUS", Boolean, "false", "Whether groups may use quota that others leave unused."},
        {"GROUP_AUTOREGROUP", Boolean, "false", "Whether groups' users also compete with the ungrouped users."},
        {"GROUP_SORT_EXPR", Expression,
         R"(ifThenElse(AccountingGroup=?="<none>",3.4e+38,ifThenElse(GroupQuota>0,GroupResourcesInUse/GroupQuota,3.3e+38)))",
         "The order in which groups negotiate, lowest first."},
        ifBad(StopsWithGroups, within(1, 1e9,
                                      {"GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", Integer, "3",
                                       "How many times a cycle may share out the quota that was not used."})),
        ifBad(StopsWithGroups, within(1, unbounded,
                                      {"GROUP_QUOTA_ROUND_ROBIN_RATE", Real, "1.0e100",
                                       "How much a group may take before the next has its turn."})),
        ifBad(StopsWithGroups, {"NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", Boolean, "true",
                                "Whether static quotas may add up to more than their parent has."}),
        ifBad(StopsWithGroups, {"NEGOTIATOR_STRICT_ENFORCE_QUOTA", Boolean, "true",
                                "Whether a group is also held to the quotas of its ancestors."}),
        ifBad(StopsWithGroups, {"NEGOTIATOR_USE_WEIGHTED_DEMAND", Boolean, "true",
                                "Whether demand is counted in slot weight instead of jobs."}),
        {"NEGOTIATOR_USE_SLOT_WEIGHTS", Boolean, "true", "Whether usage is counted in slot weight instead of slots."},
        within(-largestInt, largestInt, {"NEGOTIATOR_INTERVAL", Integer, "60", "Seconds from one cycle to the next."}),
        within(0, largestInt,
               {"NEGOTIATOR_CYCLE_DELAY", Integer, "20",
                "The fewest seconds from the end of a cycle to the start of the next."}),
        {"NEGOTIATOR_MIN_INTERVAL", Integer, "5", "The fewest seconds between the starts of two cycles."},
        {"PRIORITY_HALFLIFE", Real, "86400", "Seconds in which past usage loses half its effect on priority."},
        {"DEFAULT_PRIO_FACTOR", LeadingReal, "1000", "The priority factor of a new user. Lower is better."},
        {"NICE_USER_PRIO_FACTOR", LeadingReal, "1e10", "The priority factor of nice users."},
        {"REMOTE_PRIO_FACTOR", LeadingReal, "1e7", "The priority factor of users from outside the local domain."},
        {"ACCOUNTANT_LOCAL_DOMAIN", Text, "", "The domain whose users are local. With none, all are."},
        {"NEGOTIATOR_CONSIDER_PREEMPTION", Boolean, "true", "Whether claimed slots are considered for other jobs."},
        {"NEGOTIATOR_CONSIDER_EARLY_PREEMPTION", Boolean, "false",
         "Whether slots are matched while their jobs still have retirement time."},
        {"ALLOW_PSLOT_PREEMPTION", Boolean, "false", "Whether one job may preempt several dynamic slots."},
        {"PREEMPTION_REQUIREMENTS", Expression, "False", "When a user with a better priority may take a claimed slot."},
        {"PREEMPTION_RANK", Expression,
         "(RemoteUserPrio * 1000000) - ifThenElse(isUndefined(TotalJobRuntime), 0, TotalJobRuntime)",
         "Which claimed slot is taken first, highest first."},
        {"NEGOTIATOR_PRE_JOB_RANK", Expression,
         "(10000000 * My.Rank) + (1000000 * (RemoteOwner =?= UNDEFINED)) - (100000 * Cpus) - Memory",
         "Ranks the slots that match, ahead of the job's own Rank."},
        {"NEGOTIATOR_POST_JOB_RANK", Expression,
         "(RemoteOwner =?= UNDEFINED) * (ifthenElse(isUndefined(KFlops), 1000, Kflops) - SlotID - "
         "1.0e10*(Offline=?=True))",
         "Breaks the ties that the job's own Rank leaves."},
        {"NEGOTIATOR_SLOT_CONSTRAINT", Expression, "", "The slots that the negotiator sees."},
        ifBad(CarriesOn, {"NEGOTIATOR_JOB_CONSTRAINT", Expression, "", "The jobs that the negotiator considers."}),
        {"NEGOTIATOR_SUBMITTER_CONSTRAINT", Expression, "", "The submitters that the negotiator considers."},
        ifBad(CarriesOn, {"NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT", Expression, "",
                          "The slots that count towards the size of the pool."}),
        ifBad(CarriesOn, {"GROUP_DYNAMIC_MACH_CONSTRAINT", Expression, "",
                          "The old name of NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT."}),
        ifBad(StopsOnUse, {"<name>_LIMIT", Real, "", "How much of a concurrency limit running jobs may hold."}),
        ifBad(StopsOnUse, {"CONCURRENCY_LIMIT_DEFAULT_<name>", Real, "",
                           "The default for the limits whose names start with this name and a dot."}),
        ifBad(StopsOnUse,
              {"CONCURRENCY_LIMIT_DEFAULT", Real, "2308032", "The default for all other concurrency limits."}),

        ofDefrag(within(0, unbounded,
                        {"DEFRAG_DRAINING_MACHINES_PER_HOUR", Real, "0",
                         "How many machines condor_defrag starts to drain in an hour. With 0, it drains none."})),
        ofDefrag(within(-largestInt, largestInt,
                        {"DEFRAG_INTERVAL", Integer, "600", "Seconds from one round of condor_defrag to the next."})),
        ofDefrag(within(-1, largestInt,
                        {"DEFRAG_MAX_CONCURRENT_DRAINING", Integer, "-1",
                         "With so many machines draining, no further drain starts. -1 is no limit."})),
        ofDefrag(within(-1, largestInt,
                        {"DEFRAG_MAX_WHOLE_MACHINES", Integer, "-1",
                         "With so many whole machines, no further drain starts. -1 is no limit."})),
        ofDefrag({"DEFRAG_WHOLE_MACHINE_EXPR", Expression, "Cpus == TotalSlotCpus", "When a machine counts as whole."}),
        ofDefrag({"DEFRAG_CANCEL_REQUIREMENTS", Expression, "$(DEFRAG_WHOLE_MACHINE_EXPR)",
                  "When a machine's drain is called off."}),
        ofDefrag({"DEFRAG_REQUIREMENTS", Expression, "", "The machines that may be drained."}),
        ofDefrag({"DEFRAG_RANK", Expression, "-ExpectedMachineGracefulDrainingBadput",
                  "Which machine is drained first, highest first."}),
        ofDefrag({"DEFRAG_DRAINING_SCHEDULE", Text, "graceful",
                  "With graceful, jobs get their retirement time. With quick or fast, they are evicted at once."}),
        ofDefrag({"DEFRAG_DRAINING_START_EXPR", Expression, "FALSE", "The jobs that a draining machine still starts."}),

        on(Machine::Execute, {"SLOT_WEIGHT", Expression, "Cpus", "What a slot counts for in quotas and usage."}),
        on(Machine::Execute,
           {"CLAIM_WORKLIFE", Seconds, "1200", "Seconds for which a claim takes further jobs. Negative is for ever."}),
        on(Machine::Execute, {"MAXJOBRETIREMENTTIME", Seconds, "0",
                              "Seconds from its start for which a job is safe from preemption and draining."}),
        on(Machine::Execute, {"MACHINEMAXVACATETIME", Seconds, "$(MaxVacateTime)",
                              "Seconds before the end of its retirement at which a job is told to leave."}),
        on(Machine::Execute, {"MODIFY_REQUEST_EXPR_REQUESTCPUS", Expression, "quantize(RequestCpus,{1})",
                              "The cores of the dynamic slot that a job gets."}),
        on(Machine::Execute, {"MODIFY_REQUEST_EXPR_REQUESTMEMORY", Expression, "quantize(RequestMemory,{128})",
                              "The memory of the dynamic slot that a job gets."}),
        on(Machine::Execute,
           {"MODIFY_REQUEST_EXPR_REQUESTDISK", Expression, "quantize(RequestDisk,{Target.DiskQuantum?:1024})",
            "The disk of the dynamic slot that a job gets."}),
        on(Machine::Execute, within(1, largestInt,
                                    {"UPDATE_INTERVAL", Integer, "300",
                                     "Seconds after which a startd sends an ad again that has not changed state."})),

        on(Machine::Submit, {"CLAIM_PARTITIONABLE_LEFTOVERS", Boolean, "$(NEGOTIATOR_USE_SLOT_WEIGHTS)",
                             "Whether the schedd fills the rest of a partitionable slot that it was matched to."}),
        on(Machine::Submit, {"CLAIM_RECYCLING_CONSIDER_LIMITS", Boolean, "true",
                             "Whether a claim takes only further jobs with the same concurrency limits."}),
        on(Machine::Submit, within(-largestInt, largestInt,
                                   {"MAX_JOBS_RUNNING", Integer, "10000", "The most jobs that one schedd runs."})),
        on(Machine::Submit, within(1, largestInt,
                                   {"SCHEDD_INTERVAL", Integer, "300",
                                    "The most seconds for which a schedd leaves its submitters' ads as they are."})),
        on(Machine::Submit, {"SCHEDD_USE_SLOT_WEIGHT", Boolean, "true",
                             "Whether a schedd counts demand in slot weight instead of cores."}),
        on(Machine::Submit, {"SCHEDD_SLOT_WEIGHT", Expression, "", "What an idle job counts for in demand."}),
        on(Machine::Submit, {"UID_DOMAIN", Text, "$(FULL_HOSTNAME)", "The domain in submitters' names."}),
        on(Machine::Submit, {"ACCOUNTING_DOMAIN", Text, "", "It takes the place of UID_DOMAIN in submitters' names."}),

        unsimulated({"FORCE_NEGOTIATOR_SLOT_WEIGHT", Boolean, "false",
                     "Whether the negotiator's own SLOT_WEIGHT replaces that of each machine."}),
        unsimulated({"NEGOTIATOR_CLASSAD_USER_MAP_NAMES", Text, "",
                     "The maps that the negotiator's expressions can read with userMap()."}),
        unsimulated({"NEGOTIATOR_CROSS_SLOT_PRIOS", Boolean, "false",
                     "Whether a slot's ad shows the priorities of its neighbours' users."}),
        unsimulated(
            {"NEGOTIATOR_DEPTH_FIRST", Boolean, "false", "Whether one machine is filled before the next is tried."}),
        unsimulated({"NEGOTIATOR_DISCOUNT_SUSPENDED_RESOURCES", Boolean, "false",
                     "Whether suspended jobs are left out of usage."}),
        unsimulated({"NEGOTIATOR_IGNORE_JOB_RANKS", Boolean, "false", "Whether jobs' own Rank is ignored."}),
        unsimulated({"NEGOTIATOR_IGNORE_USER_PRIORITIES", Boolean, "false",
                     "Whether users may take more than their fair share."}),
        unsimulated(
            {"NEGOTIATOR_MATCHLIST_CACHING", Boolean, "true", "Whether like jobs reuse one ranked list of slots."}),
        unsimulated({"NEGOTIATOR_MAX_TIME_PER_CYCLE", Integer, "1200", "Seconds after which a cycle is cut short."}),
        unsimulated({"NEGOTIATOR_MAX_TIME_PER_SCHEDD", Integer, "120", "Seconds that one schedd may take in a cycle."}),
        unsimulated(
            {"NEGOTIATOR_MAX_TIME_PER_SUBMITTER", Integer, "60", "Seconds that one submitter may take in a cycle."}),
        unsimulated(
            {"NEGOTIATOR_MAX_TIME_PER_PIESPIN", Integer, "120", "Seconds that one submitter may take in a turn."}),
        unsimulated(within(1, largestInt,
                           {"NEGOTIATOR_RESOURCE_REQUEST_LIST_SIZE", Integer, "200",
                            "How many requests are fetched from a schedd at once."})),
        unsimulated({"NEGOTIATOR_TRIM_SHUTDOWN_THRESHOLD", Integer, "0",
                     "Slots that shut down within so many seconds are not matched."}),
        unsimulated(
            {"NICE_USER_ACCOUNTING_GROUP_NAME", Text, "nice-user", "The group that nice users' jobs are put in."}),
        unsimulated({"PREEMPTION_REQUIREMENTS_STABLE", Boolean, "true",
                     "Whether PREEMPTION_REQUIREMENTS is taken to hold still during a cycle."}),
        unsimulated({"PREEMPTION_RANK_STABLE", Boolean, "true",
                     "Whether PREEMPTION_RANK is taken to hold still during a cycle."}),
        unsimulated(
            {"USE_GLOBAL_JOB_PRIOS", Boolean, "false", "Whether job priorities order a user's jobs across schedds."}),
        unsimulated(
            {"USE_RESOURCE_REQUEST_COUNTS", Boolean, "true", "Whether one request may stand for many like jobs."}),
        unsimulated(on(Machine::Execute, {"ENABLE_CLAIMABLE_PARTITIONABLE_SLOTS", Boolean, "false",
                                          "Whether a schedd may claim a whole partitionable slot for a while."})),
        unsimulated(on(Machine::Submit, {"START_VANILLA_UNIVERSE", Text, "",
                                         "The matches and claims on which a schedd will start a job."})),
    });
}

constexpr auto knobTable = makeKnobTable();

} // namespace

std::span<const Knob> knobs() {
    return knobTable;
}

KnobUse knobUsedBy(std::string_view name) {
    if (const Knob* exact = findKnob(name)) {
        return {exact, {}};
    }
    // The longest stem wins, so GROUP_QUOTA_DYNAMIC_a is not the static quota of DYNAMIC_a.
    KnobUse best;
    for (const Knob& knob : knobs()) {
        const std::size_t stem = knob.stem().size();
        if (stem == knob.name.size() || (best.knob && stem <= best.knob->stem().size())) {
            continue;
        }
        const std::string_view suffix = knob.name.substr(knob.name.find('>') + 1);
        if (name.size() > stem + suffix.size() && startsWithIgnoringCase(name, knob.stem()) &&
            equalIgnoringCase(name.substr(name.size() - suffix.size()), suffix)) {
            best = {&knob, name.substr(stem, name.size() - stem - suffix.size())};
        }
    }
    return best;
}

const Knob* findKnob(std::string_view name) {
    const auto found =
        std::ranges::find_if(knobs(), [&](const Knob& knob) { return equalIgnoringCase(knob.name, name); });
    return found == knobs().end() ? nullptr : &*found;
}

} // namespace quotalab::config
