#include "tests/simulation/random_scenario.h"

#include "core/base/random.h"
#include "core/base/text.h"

#include <QDate>

namespace quotalab::test {
namespace {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : m_random(seed) {}

    std::int64_t between(std::int64_t least, std::int64_t most) { return least + m_random.below(most - least + 1); }
    Seconds seconds(std::int64_t least, std::int64_t most) { return static_cast<Seconds>(between(least, most)); }
    bool oneIn(std::int64_t chances) { return m_random.below(chances) == 0; }

    template <typename T = std::string>
    T pick(const std::vector<T>& choices) {
        return choices[static_cast<std::size_t>(m_random.below(std::ssize(choices)))];
    }

private:
    Random m_random;
};

std::vector<std::string> addGroups(Dice& dice, std::string& config) {
    std::vector<std::string> groups{""};
    std::string names;
    for (std::int64_t count = dice.between(0, 7); count > 0; --count) {
        const std::string parent = dice.pick(groups);
        const std::string name = (parent.empty() ? "g" : parent + ".g") + std::to_string(count);
        groups.push_back(name);
        names += " " + name;
        config += dice.oneIn(4) ? "GROUP_QUOTA_" + name + " = " + std::to_string(dice.between(0, 12)) + "\n"
                                : "GROUP_QUOTA_DYNAMIC_" + name + " = " + numberText(dice.seconds(0, 80) / 100) + "\n";
        config += dice.oneIn(2) ? "GROUP_ACCEPT_SURPLUS_" + name + " = true\n" : "";
        config += dice.oneIn(8) ? "GROUP_AUTOREGROUP_" + name + " = true\n" : "";
    }
    config += "GROUP_NAMES =" + names + "\n";
    return groups;
}

void addPolicy(Dice& dice, std::string& config) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> knobs = {
        {"NEGOTIATOR_USE_SLOT_WEIGHTS", {"false", "true"}},
        {"NEGOTIATOR_CONSIDER_PREEMPTION", {"false", "true"}},
        {"NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", {"false"}},
        {"GROUP_QUOTA_ROUND_ROBIN_RATE", {"1", "3"}},
        {"CLAIM_WORKLIFE", {"0", "200", "-1"}},
        {"PRIORITY_HALFLIFE", {"120"}},
        {"SLOT_WEIGHT", {"0.1 * Cpus", "Cpus + Memory / 4096"}},
        {"DB_LIMIT", {"3"}},
        {"NEGOTIATOR_SLOT_CONSTRAINT", {"true", "Rack =!= 1 || ClockMin % 4 < 2", R"(Machine != "m0-2")"}},
        {"NEGOTIATOR_PRE_JOB_RANK",
         {"0", "Cpus", R"(regexp("[13]$", Name))", "-EnteredCurrentState % 1000", "AccountingGroup =?= undefined",
          R"(RemoteOwner =?= "u1@example.org")", "random(3) + Rank", "TARGET.RequestDisk - Disk",
          "SubmitterUserResourcesInUse * Cpus"}},
        {"PREEMPTION_RANK",
         {"-RemoteUserResourcesInUse", "JobStart % 1000 * TARGET.RequestCpus", "0", "-TotalJobRunTime",
          "(Cpus - 2) * (time() - EnteredCurrentState)", "RemoteGroupResourcesInUse - RemoteGroupQuota",
          "RemoteUserPrio * 10 + (TotalJobRunTime ?: 0) / 60", "JobStart - EnteredCurrentState",
          "size(Name) + random(2)"}},
    };
    for (const auto& [name, values] : knobs) {
        config += dice.oneIn(3) ? name + " = " + dice.pick(values) + "\n" : "";
    }
    config +=
        "PREEMPTION_REQUIREMENTS = " +
        dice.pick(
            {"false", "false", "true", "RemoteUserPrio > SubmitterUserPrio * 1.2", "TotalJobRunTime > 100",
             "time() - EnteredCurrentState > 150", "RemoteAutoregroup",
             "RemoteNegotiatingGroup != SubmitterNegotiatingGroup",
             "time() - EnteredCurrentState > 100 && RemoteUserPrio > SubmitterUserPrio",
             "Cpus && TotalJobRunTime > 50 * TARGET.RequestCpus",
             "RemoteUserResourcesInUse > SubmitterUserResourcesInUse + 1",
             R"(Machine != "m0-1" && SubmitterUserResourcesInUse < 5)", "random(3) == 0 && Cpus < 8",
             "(SubmitterUserPrio <= RemoteUserPrio - Cpus)", "Rack < TARGET.RequestCpus && Cpus > 1", "Cpus",
             "RemoteGroupResourcesInUse > RemoteGroupQuota && SubmitterGroupResourcesInUse < SubmitterGroupQuota"}) +
        "\n";
}

MachineClass randomMachines(Dice& dice, std::size_t index) {
    MachineClass machines{.name = "m" + std::to_string(index), .count = dice.between(1, 6)};
    machines.slot = dice.pick<SlotKind>({SlotKind::Static, SlotKind::Partitionable, SlotKind::Consumption});
    machines.cpus = dice.pick<std::int64_t>({1, 2, 4, 8});
    machines.memory = machines.cpus * dice.pick<std::int64_t>({1000, 4096});
    machines.attributes["Rack"] = std::to_string(dice.between(0, 1));
    machines.resources["GPUs"] = dice.between(0, 2);
    if (dice.oneIn(3)) {
        machines.start = dice.pick({"ClockMin % 5 != 2", R"(TARGET.Owner != "u1")", "CurrentTime - TARGET.QDate >= 120",
                                    R"(State == "Unclaimed" || RemoteUser != "u0@example.org")",
                                    "SubmitterUserResourcesInUse ?: 0 < 6", "TARGET.RequestMemory < 2000",
                                    "RequestDisk < 5000 || Cpus > 1", "random(4) > 0", "TotalSlotCpus > 2"});
    }
    machines.disk = machines.cpus * dice.pick<std::int64_t>({4000, 1'000'000});
    if (dice.oneIn(3)) {
        // Real startds check the request too.
        machines.attributes["Requirements"] = "Start && (WithinResourceLimits)";
        machines.attributes["WithinResourceLimits"] =
            dice.pick({"MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && MY.Memory > 0 && RequestMemory <= Memory",
                       "TARGET.RequestDisk <= MY.Disk && TARGET.RequestCpus < MY.Cpus + 1",
                       "ifThenElse(RequestDisk =!= undefined, RequestDisk <= Disk, Disk > 0)"});
    }
    if (dice.oneIn(4)) {
        machines.rank = dice.pick(
            {R"(TARGET.Owner == "u2")", "TARGET.RequestCpus", "TARGET.Urgency", "1", "SubmitterGroup =?= \"g1\""});
    }
    return machines;
}

Batch randomBatch(Dice& dice, const std::vector<std::string>& groups) {
    Batch batch{
        .user = "u" + std::to_string(dice.between(0, 2)), .group = dice.pick(groups), .count = dice.between(1, 40)};
    batch.runtimes = {dice.seconds(20, 400), dice.seconds(1, 6) * 60};
    batch.cpus = dice.pick<std::int64_t>({1, 1, 2, 4});
    batch.memory = dice.pick<std::int64_t>({500, 1000, 2048});
    batch.submitAt = dice.oneIn(2) ? 0 : dice.seconds(0, 400);
    if (dice.oneIn(6)) {
        batch.removeAt = batch.submitAt + dice.seconds(1, 400);
    }
    if (dice.oneIn(4)) {
        batch.arrivals = {dice.pick<ArrivalKind>({ArrivalKind::Backlog, ArrivalKind::Steady, ArrivalKind::Random}),
                          200};
        batch.runtimeDistribution = RuntimeDistribution::Lognormal;
    }
    batch.requirements =
        dice.pick({"true", "true", "Rack == 0", R"(TARGET.Machine != "m0-1")", "TARGET.Disk >= (RequestDisk ?: 0)"});
    if (dice.oneIn(2)) {
        for (std::int64_t count = dice.between(1, 5); count > 0; --count) {
            batch.disks.push_back(dice.between(1, 9) * 1000);
        }
        batch.requirements = dice.oneIn(2) ? "TARGET.Disk >= RequestDisk" : batch.requirements;
    } else if (dice.oneIn(2)) {
        batch.attributes["RequestDisk"] = dice.pick({"2000", "2500.5", "RequestMemory * 2", "TARGET.Disk / 2"});
    }
    if (dice.oneIn(12)) {
        batch.attributes["Requirements"] = "TARGET.Memory >= 1000";
    }
    batch.rank = dice.pick({"0", "0", "TARGET.Memory", "Rack"});
    for (const auto& [name, value] :
         AttributeTexts{{"ConcurrencyLimits", R"("db")"}, {"RequestGPUs", "1"}, {"Urgency", "2"}}) {
        if (dice.oneIn(6)) {
            batch.attributes[name] = value;
        }
    }
    return batch;
}

/// Puts some of the jobs that are there at the start on slots, and leaves some claims without a job.
void addClaims(Dice& dice, Scenario& scenario) {
    std::vector<std::int64_t> running(scenario.jobs.size());
    for (const MachineClass& machines : scenario.machines) {
        for (std::int64_t machine = 1; machine <= machines.count; ++machine) {
            for (std::int64_t left = dice.between(0, machines.slot == SlotKind::Static ? 1 : machines.cpus); left > 0;
                 --left) {
                const auto batch = static_cast<std::size_t>(dice.between(0, std::ssize(scenario.jobs) - 1));
                if (scenario.jobs[batch].submitAt > 0 || running[batch] == scenario.jobs[batch].count) {
                    continue;
                }
                const Seconds jobAge = dice.seconds(0, 500);
                Claims claims{
                    .machines = machines.name, .batch = batch, .running = !dice.oneIn(8), .memory = 1000, .disk = 3000};
                claims.currentRank = dice.pick<std::optional<double>>({std::nullopt, 0, 0, -1, 1.5});
                claims.places = {{machine, jobAge + dice.seconds(0, 900), jobAge}};
                running[batch] += claims.running ? 1 : 0;
                scenario.claims.push_back(std::move(claims));
            }
        }
    }
}

std::string realPoolKnobs(Dice& dice) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> knobs = {
        {"MAXJOBRETIREMENTTIME", {"100", "250", "86400", "100 * TARGET.RequestCpus", "Draining ?: false ? 0 : 200"}},
        {"MachineMaxVacateTime", {"0", "30"}},
        {"NEGOTIATOR_CONSIDER_EARLY_PREEMPTION", {"true"}},
        {"ALLOW_PSLOT_PREEMPTION", {"true"}},
        {"DEFRAG_DRAINING_MACHINES_PER_HOUR", {"40", "100"}},
        {"DEFRAG_WHOLE_MACHINE_EXPR", {"Cpus >= 4", "Cpus == TotalCpus"}},
        {"DEFRAG_DRAINING_START_EXPR", {"TARGET.RequestCpus == 1", "true"}},
        {"DEFRAG_DRAINING_SCHEDULE", {"graceful", "fast"}},
        {"ap2.MAX_JOBS_RUNNING", {"3"}},
        {"MODIFY_REQUEST_EXPR_REQUESTMEMORY", {"quantize(RequestMemory, {2000})", "TARGET.Memory / 2"}},
        {"UPDATE_INTERVAL", {"40"}},
        {"SCHEDD_INTERVAL", {"100"}},
        {"second.NEGOTIATOR_SLOT_CONSTRAINT", {"Rack == 1"}},
        {"second.NEGOTIATOR_INTERVAL", {"45", "150"}},
        {"second.GROUP_NAMES", {"g1", "other"}},
        {"first.NEGOTIATOR_JOB_CONSTRAINT", {"RequestCpus < 4", "time() - QDate > 100"}},
        {"first.NEGOTIATOR_SUBMITTER_CONSTRAINT", {R"(ScheddName == "ap")"}},
    };
    std::string config = "DEFRAG_INTERVAL = 100\n";
    for (const auto& [name, values] : knobs) {
        config += dice.oneIn(2) ? name + " = " + dice.pick(values) + "\n" : "";
    }
    config += dice.oneIn(6) ? "PREEMPTION_RANK = -RetirementTimeRemaining\n" : "";
    config += dice.oneIn(6) ? "CLAIM_WORKLIFE = 100 * Cpus\n" : "";
    return config;
}

/// Adds what the ideal pool lacks: delays, retirement, draining, late materialization and more daemons.
void addRealPool(Dice& dice, Scenario& scenario) {
    scenario.config.text += realPoolKnobs(dice);
    for (ConfigChange& change : scenario.configChanges) {
        change.lines.push_back(realPoolKnobs(dice));
    }
    if (dice.oneIn(2)) {
        scenario.timing = {dice.pick<Seconds>({0, 9, 70}), dice.pick<Seconds>({0, 4})};
    }
    if (dice.oneIn(3)) {
        scenario.config.negotiators = {"first", "second"};
    }
    scenario.config.version.parts = dice.pick<std::array<int, 3>>({{25, 7, 2}, {25, 13, 2}, {23, 0, 1}});
    for (MachineClass& machines : scenario.machines) {
        machines.draining.assign(dice.oneIn(6) ? 1 : 0, 1);
    }
    for (Batch& batch : scenario.jobs) {
        batch.schedd = dice.pick({"ap", "ap", "ap2"});
        batch.maxIdle = dice.oneIn(5) ? std::optional<std::int64_t>(2) : std::nullopt;
        if (dice.oneIn(8)) {
            batch.attributes["MaxJobRetirementTime"] = "50";
        }
    }
}

Experiments randomExperiments(Dice& dice) {
    return {static_cast<RemainderRule>(dice.between(0, 2)), static_cast<SurplusRule>(dice.between(0, 1)),
            static_cast<OverlapRule>(dice.between(0, 2))};
}

} // namespace

Scenario randomScenario(std::uint64_t seed) {
    Dice dice(seed);
    Scenario scenario;
    scenario.cycles = 12;
    const std::vector<std::string> groups = addGroups(dice, scenario.config.text);
    addPolicy(dice, scenario.config.text);
    for (std::int64_t count = dice.between(1, 3); count > 0; --count) {
        scenario.machines.push_back(randomMachines(dice, scenario.machines.size()));
    }
    if (dice.oneIn(2)) {
        // A class that differs from another in an attribute which may go unread.
        MachineClass twin = scenario.machines.front();
        twin.name = "twin";
        twin.attributes[dice.pick({"Rack", "KFlops", "Colour"})] = "1";
        scenario.machines.push_back(twin);
    }
    for (std::int64_t count = dice.between(2, 9); count > 0; --count) {
        scenario.jobs.push_back(randomBatch(dice, groups));
    }
    for (std::int64_t count = dice.between(0, 2); count > 0; --count) {
        scenario.events.push_back({dice.seconds(1, 600), dice.pick(scenario.machines).name, dice.between(0, 7)});
    }
    if (dice.oneIn(3)) {
        std::string lines;
        addGroups(dice, lines);
        addPolicy(dice, lines);
        scenario.configChanges.push_back({dice.between(1, 9), {lines}});
    }
    scenario.stale.slotAds = dice.pick<Seconds>({0, 0, 90});
    scenario.stale.submitterAds = dice.pick<Seconds>({0, 0, 120});
    if (dice.oneIn(5)) {
        scenario.negotiatorCrashes = {dice.seconds(1, 600)};
    }
    if (dice.oneIn(2)) {
        addClaims(dice, scenario);
    }
    if (dice.oneIn(4)) {
        scenario.experiments = randomExperiments(dice);
    }
    if (dice.oneIn(2)) {
        addRealPool(dice, scenario);
    }
    return scenario;
}

} // namespace quotalab::test
