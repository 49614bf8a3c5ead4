#include "core/scenario/scenario_check.h"

#include "core/base/text.h"
#include "core/scenario/history.h"
#include "core/scenario/job_ids.h"
#include "core/scenario/key_check.h"
#include "core/scenario/limits.h"
#include "core/scenario/promise_check.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <set>
#include <utility>

namespace quotalab {
namespace {

/// Checks the size of a machine class or of a dynamic slot.
bool checkSize(const KeyCheck& check, const auto& sized) {
    const bool cpus = check.whole("cpus", sized.cpus, 1, limits::cpus);
    const bool memory = check.whole("memory", sized.memory, 0, limits::amount);
    const bool disk = check.whole("disk", sized.disk, 0, limits::amount);
    return check.resources(sized.resources) && cpus && memory && disk;
}

/// Checks a key that takes one number or a list. The lists can be long, so only a faulty entry has its key made.
template <typename T>
void checkOneOrMany(const KeyCheck& check, const std::string& key, const std::vector<T>& values, T least, T most) {
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (values[index] >= least && values[index] <= most) {
            continue;
        }
        const std::string entry = values.size() == 1 ? key : KeyCheck::entryKey(key, index);
        if constexpr (std::is_integral_v<T>) {
            check.whole(entry, values[index], least, most);
        } else {
            check.number(entry, values[index], least, most);
        }
    }
}

void checkNamePart(const KeyCheck& check, const std::string& key, const std::string& text) {
    if (check.name(key, text) && text.find('@') != std::string::npos) {
        check.fail(key, "bad-name", R"(It must not hold an "@". Give the part after that as "domain".)");
    }
}

void checkArrivals(const KeyCheck& check, const Arrivals& arrivals) {
    check.number("arrivals.per_hour", arrivals.perHour, 0, limits::arrivalsPerHour);
    check.number("arrivals.night_rate", arrivals.nightRate, 0, limits::nightRate);
    check.number("arrivals.day_from", arrivals.dayFrom, 0, 24);
    check.number("arrivals.day_until", arrivals.dayUntil, 0, 24);
    check.time("arrivals.until", arrivals.until.value_or(0));
    if (!std::ranges::is_sorted(arrivals.times)) {
        check.fail("arrivals.times", "out-of-range", "They must be in ascending order.");
    } else if (!arrivals.times.empty()) {
        check.time("arrivals.times", arrivals.times.front());
        check.time("arrivals.times", arrivals.times.back());
    }
}

/// Returns the most jobs that the batch can have running at once.
std::int64_t mostRunning(const Batch& batch) {
    if (!batch.arrivals) {
        return batch.count;
    }
    return batch.arrivals->kind == ArrivalKind::Listed ? batch.count + std::ssize(batch.arrivals->times)
                                                       : limits::jobCount;
}

void checkBatch(const KeyCheck& check, const Batch& batch) {
    checkNamePart(check, "user", batch.user);
    if (!batch.group.empty()) {
        checkNamePart(check, "group", batch.group);
    }
    if (!batch.domain.empty()) {
        check.name("domain", batch.domain);
    }
    check.whole("count", batch.count, 0, limits::jobCount);
    if (batch.runtimes.empty()) {
        check.fail("runtime", "out-of-range", "It must give at least one run time.");
    }
    checkOneOrMany(check, "runtime", batch.runtimes, limits::shortestRuntime, limits::seconds);
    const bool uniform = batch.runtimeDistribution == RuntimeDistribution::Uniform;
    check.number("runtime_spread", batch.runtimeSpread, 0, uniform ? 1 : limits::runtimeSpread);
    if (batch.arrivals) {
        checkArrivals(check, *batch.arrivals);
    }
    check.whole("cpus", batch.cpus, 1, limits::cpus);
    check.whole("memory", batch.memory, 0, limits::amount);
    checkOneOrMany(check, "disk", batch.disks, std::int64_t{0}, limits::amount);
    check.name("schedd", batch.schedd);
    check.whole("max_idle", batch.maxIdle.value_or(1), 1, limits::jobCount);
    check.time("waited", batch.waited);
    if (!isJobIdList(batch.jobIds)) {
        check.fail("job_ids", "out-of-range", "It must list job ids such as \"12.0-99 14.3\".");
    }
    check.time("submit_at", batch.submitAt);
    if (batch.removeAt && check.time("remove_at", *batch.removeAt) && *batch.removeAt <= batch.submitAt) {
        check.warn("remove_at", "removed-before-submitted",
                   "It is not after submit_at, which is " + numberText(batch.submitAt) +
                       ", so none of the batch's jobs runs.");
    }
    check.expression("requirements", batch.requirements);
    check.expression("rank", batch.rank);
    check.attributes(batch.attributes);
}

void checkNegotiators(const KeyCheck& check, const Config& config) {
    std::set<std::string> names;
    for (std::size_t index = 0; index < config.negotiators.size(); ++index) {
        const std::string key = KeyCheck::entryKey("negotiators", index);
        const std::string& name = config.negotiators[index];
        if (check.name(key, name) && !names.insert(lowerCase(name)).second) {
            check.fail(key, "duplicate-name", "An earlier negotiator is also named \"" + name + "\".");
        }
    }
    if (!names.empty() && !names.contains(lowerCase(config.shownNegotiator()))) {
        check.fail("config_local_name", "unknown-negotiator",
                   "None of the negotiators is named \"" + config.localName + "\".");
    }
}

class ScenarioCheck {
public:
    explicit ScenarioCheck(const Scenario& scenario) : m_scenario(scenario) {}

    Problems run() {
        checkEach("machines", m_scenario.machines, std::bind_front(&ScenarioCheck::checkMachines, this));
        checkEach("jobs", m_scenario.jobs, checkBatch);
        checkEach("claims", m_scenario.claims, std::bind_front(&ScenarioCheck::checkClaims, this));
        checkEach("submitters", m_scenario.submitters, std::bind_front(&ScenarioCheck::checkSubmitter, this));
        checkEach("events", m_scenario.events, std::bind_front(&ScenarioCheck::checkEvent, this));
        checkEach("config_changes", m_scenario.configChanges, std::bind_front(&ScenarioCheck::checkChange, this));
        checkRun();
        append(m_problems, checkPromises(m_scenario));
        // Only numbers that are each in range can be summed safely.
        if (!hasErrors(m_problems)) {
            checkTotals();
        }
        return std::move(m_problems);
    }

private:
    struct ClassState {
        const MachineClass* machines = nullptr;
        std::int64_t largestCount = 0;
        std::map<std::int64_t, ResourceAmounts> claimed{}; ///< By machine number.
    };

    void checkEach(const std::string& key, const auto& entries, const auto& checkEntry) {
        for (std::size_t index = 0; index < entries.size(); ++index) {
            checkEntry(KeyCheck(m_problems, KeyCheck::entryKey(key, index)), entries[index]);
        }
    }

    void checkMachines(const KeyCheck& check, const MachineClass& machines) {
        if (check.name("name", machines.name) &&
            !m_classes.emplace(machines.name, ClassState{&machines, machines.count}).second) {
            check.fail("name", "duplicate-name", "An earlier machine class is also named \"" + machines.name + "\".");
        }
        check.whole("count", machines.count, 0, limits::slotCount);
        checkSize(check, machines);
        check.expression("start", machines.start);
        check.expression("rank", machines.rank);
        check.attributes(machines.attributes);
        checkOneOrMany(check, "draining", machines.draining, std::int64_t{1}, machines.count);
        for (std::size_t index = 0; index < machines.slotNames.size(); ++index) {
            const std::string key = KeyCheck::entryKey("slot_names", index);
            const std::string& name = machines.slotNames[index];
            if (check.name(key, name) && !m_slotNames.insert(name).second) {
                check.fail(key, "duplicate-name", "An earlier slot is also named \"" + name + "\".");
            }
        }
    }

    ClassState* classNamed(const KeyCheck& check, const std::string& name) {
        if (const auto found = m_classes.find(name); found != m_classes.end()) {
            return &found->second;
        }
        check.fail("machines", "unknown-machines", "No machine class is named \"" + name + "\".");
        return nullptr;
    }

    void checkClaims(const KeyCheck& check, const Claims& claims) {
        constexpr double largest = std::numeric_limits<double>::max();
        check.number("current_rank", claims.currentRank.value_or(0), -largest, largest);
        check.time("retirement_time", claims.retirementTime.value_or(0));
        checkClaimedBatch(check, claims);
        const bool sized = checkSize(check, claims);
        ClassState* state = classNamed(check, claims.machines);
        for (std::size_t index = 0; index < claims.places.size(); ++index) {
            const std::string key = KeyCheck::entryKey("places", index);
            const Claims::Place& place = claims.places[index];
            check.time(key + "[1]", place.claimAge);
            check.time(key + "[2]", place.jobAge);
            if (state == nullptr || !sized) {
                continue;
            }
            if (const auto misfit = claim(*state, claims, place.machine)) {
                check.fail(key, "claim-does-not-fit",
                           "Machine " + std::to_string(place.machine) + " of \"" + claims.machines + "\" " + *misfit);
            }
        }
    }

    /// Takes the claim's share of the machine, or says why it cannot.
    static std::optional<std::string> claim(ClassState& state, const Claims& claims, std::int64_t machine) {
        const MachineClass& machines = *state.machines;
        if (machine < 1 || machine > machines.count) {
            return "does not exist: they are numbered from 1 to " + std::to_string(machines.count) + ".";
        }
        if (machines.slot == SlotKind::Static) {
            return state.claimed.try_emplace(machine).second
                       ? std::nullopt
                       : std::optional<std::string>("is a static slot that is already claimed.");
        }
        ResourceAmounts& claimed = state.claimed[machine];
        std::optional<std::string> misfit;
        const auto take = [&](const std::string& name, std::int64_t amount, std::int64_t capacity) {
            if (misfit) {
                return;
            }
            if (std::int64_t& taken = claimed[name]; taken + amount <= capacity) {
                taken += amount;
            } else {
                misfit = "has " + name + " = " + std::to_string(capacity) + ", and its claims come to " +
                         std::to_string(taken + amount) + ".";
            }
        };
        for (const auto& [name, amount] : claims.resources) {
            take(name, amount, machines.resources.contains(name) ? machines.resources.at(name) : 0);
        }
        take("cpus", claims.cpus, machines.cpus);
        take("disk", claims.disk, machines.disk);
        take("memory", claims.memory, machines.memory);
        return misfit;
    }

    void checkClaimedBatch(const KeyCheck& check, const Claims& claims) {
        const std::string batchKey = KeyCheck::entryKey("jobs", claims.batch);
        if (claims.batch >= m_scenario.jobs.size()) {
            check.fail("batch", "unknown-batch", "There is no " + batchKey + ". Batches are numbered from 0.");
            return;
        }
        const Batch& batch = m_scenario.jobs[claims.batch];
        if (batch.submitAt != 0) {
            check.fail("batch", "claim-does-not-fit",
                       batchKey + " holds slots at the start, so its submit_at must be 0.");
        }
        std::int64_t& running = m_running[claims.batch];
        running += claims.running ? std::ssize(claims.places) : 0;
        if (claims.running && running > batch.count) {
            check.fail("places", "claim-does-not-fit",
                       "The claims run " + std::to_string(running) + " jobs of " + batchKey + ", whose count is " +
                           std::to_string(batch.count) + ".");
        }
    }

    void checkSubmitter(const KeyCheck& check, const SubmitterStart& submitter) {
        constexpr double leastPriority = 1e-6;
        constexpr double mostPriority = 1e30;
        constexpr std::int64_t mostCores = std::numeric_limits<std::int32_t>::max();
        if (check.name("name", submitter.name) && !m_submitterNames.insert(submitter.name).second) {
            check.fail("name", "duplicate-name", "An earlier entry is also for \"" + submitter.name + "\".");
        }
        check.number("priority", submitter.priority.value_or(1), leastPriority, mostPriority);
        check.number("priority_factor", submitter.priorityFactor.value_or(1), leastPriority, mostPriority);
        check.whole("floor", submitter.floor.value_or(0), 0, mostCores);
        check.whole("ceiling", submitter.ceiling.value_or(0), -1, mostCores);
        check.number("accumulated_usage", submitter.accumulatedUsage, 0, mostPriority);
    }

    void checkEvent(const KeyCheck& check, const PoolEvent& event) {
        check.time("at", event.at);
        check.whole("count", event.count, 0, limits::slotCount);
        if (ClassState* state = classNamed(check, event.machines)) {
            state->largestCount = std::max(state->largestCount, event.count);
        }
    }

    void checkChange(const KeyCheck& check, const ConfigChange& change) {
        if (check.whole("cycle", change.cycle, 1, limits::cycles) && change.cycle < m_lastChange) {
            check.fail("cycle", "out-of-range", "Config changes must be in the order of their cycles.");
        }
        m_lastChange = change.cycle;
    }

    void checkRun() {
        constexpr std::int64_t year9000 = 221'845'392'000;
        constexpr int largestOffset = 14 * 3600;
        const KeyCheck check(m_problems, "");
        for (std::size_t index = 0; index < m_scenario.negotiatorCrashes.size(); ++index) {
            check.time(KeyCheck::entryKey("negotiator_crashes", index), m_scenario.negotiatorCrashes[index]);
        }
        check.time("stale.slot_ads", m_scenario.stale.slotAds);
        check.time("stale.submitter_ads", m_scenario.stale.submitterAds);
        check.time("timing.start_delay", m_scenario.timing.value_or(Timing()).startDelay);
        check.time("timing.reuse_delay", m_scenario.timing.value_or(Timing()).reuseDelay);
        check.time("warm_up", m_scenario.warmUp);
        checkNegotiators(check, m_scenario.config);
        check.whole("cycles", m_scenario.cycles, 1, limits::cycles);
        const auto [sinceEpoch, offset] = m_scenario.startTime;
        if (sinceEpoch < 0 || sinceEpoch >= year9000 || offset < -largestOffset || offset > largestOffset) {
            check.fail("start_time", "out-of-range", "It must be from 1970 to 8999, and within 14 hours of UTC.");
        }
        if (!std::in_range<std::int64_t>(m_scenario.seed)) {
            check.fail("seed", "limit", "It must be below 2^63.");
        }
    }

    void checkTotal(const std::string& key, const std::string& what, std::int64_t total, std::int64_t limit) {
        if (total > limit) {
            KeyCheck(m_problems, "")
                .fail(key, "limit",
                      what + " come to " + std::to_string(total) + ", and the limit is " + std::to_string(limit) + ".");
        }
    }

    void checkTotals() {
        std::int64_t jobs = 0;
        std::int64_t running = 0;
        for (const Batch& batch : m_scenario.jobs) {
            jobs += batch.count;
            running += mostRunning(batch);
        }
        std::int64_t machines = 0;
        std::int64_t dynamicSlots = 0;
        for (const auto& [name, state] : m_classes) {
            machines += state.largestCount;
            if (state.machines->slot != SlotKind::Static) {
                dynamicSlots = std::min(running, dynamicSlots + state.largestCount * state.machines->cpus);
            }
        }
        checkTotal("config_changes", "The config changes", std::ssize(m_scenario.configChanges), limits::configChanges);
        checkTotal("jobs", "The jobs", jobs, limits::jobCount);
        checkTotal("machines", "The machines and the dynamic slots that they could hold", machines + dynamicSlots,
                   limits::slotCount);
    }

    const Scenario& m_scenario;
    Problems m_problems;
    std::map<std::string_view, ClassState> m_classes;
    std::set<std::string_view> m_slotNames;
    std::set<std::string_view> m_submitterNames;
    std::map<std::size_t, std::int64_t> m_running; ///< By batch.
    std::int64_t m_lastChange = 0;
};

} // namespace

Problems checkScenario(const Scenario& scenario) {
    return ScenarioCheck(scenario).run();
}

Problems checkHistory(const History& history) {
    constexpr auto latest = static_cast<std::int64_t>(limits::seconds);
    Scenario site;
    site.config = history.config;
    site.machines = history.machines;
    site.jobs = history.jobs;
    site.submitters = history.submitters;
    site.timing = history.timing;
    site.startTime = history.takenAt;
    Problems problems = checkScenario(site);
    std::int64_t jobs = 0;
    for (std::size_t index = 0; index < history.fates.size() && !hasErrors(problems); ++index) {
        const PastJobs& fate = history.fates[index];
        const KeyCheck check(problems, KeyCheck::entryKey("fates", index));
        if (fate.batch >= history.jobs.size()) {
            check.fail("batch", "unknown-batch", "The history has no such batch. They are numbered from 0.");
        }
        const bool hasRun = fate.startedAt || fate.lostSeconds > 0;
        jobs += check.whole("count", fate.count, 1, hasRun ? 1 : limits::pastJobs) ? fate.count : 0;
        check.whole("disk", fate.disk.value_or(0), 0, limits::amount);
        check.whole("queued", fate.queuedAt, 0, latest);
        const std::int64_t startedAt = fate.startedAt.value_or(fate.queuedAt);
        if (check.whole("started", startedAt, fate.queuedAt, latest)) {
            check.whole("ended", fate.endedAt.value_or(latest), startedAt + (fate.startedAt ? 1 : 0), latest);
        }
        check.whole("lost", fate.lostSeconds, 0, latest);
        check.whole("first_started", fate.firstStartedAt, 0, latest);
        check.whole("claim_age", fate.claimAge, 0, latest);
        check.whole("machine", fate.machine.value_or(0), 0, limits::slotCount);
        check.whole("cpus", fate.cpus.value_or(1), 1, limits::cpus);
        check.whole("memory", fate.memory.value_or(0), 0, limits::amount);
    }
    const KeyCheck check(problems, "");
    check.whole("complete_since", history.completeSince, 0, latest);
    if (jobs > limits::pastJobs) {
        check.fail("fates", "limit", "It has more than the limit of " + std::to_string(limits::pastJobs) + " jobs.");
    }
    for (Problem& problem : problems) {
        problem.where.key = "history." + problem.where.key;
    }
    return problems;
}

Problems locatedIn(const std::string& file, Problems problems) {
    for (Problem& problem : problems) {
        Location& where = problem.where;
        if (!where.file.empty()) {
            continue;
        }
        where.file = file;
        if (where.key.empty()) {
            // The line counts within the config, so after the file's name it would mislead.
            where.key = where.line > 0 ? "config, line " + std::to_string(where.line) : "config";
            where.line = 0;
        }
    }
    return problems;
}

} // namespace quotalab
