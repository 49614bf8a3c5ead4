#include "tests/analysis/untidy_pools.h"

#include "core/base/random.h"
#include "core/base/text.h"

namespace quotalab::test {
namespace {

class UntidyPoolMaker {
public:
    explicit UntidyPoolMaker(std::uint64_t seed) : m_random(seed) {
        m_scenario.seed = seed;
        m_scenario.cycles = 150;
        m_scenario.warmUp = 3600;
    }

    Scenario untidy() {
        addUntidyMachines();
        set("GROUP_ACCEPT_SURPLUS", oneIn(3) ? "false" : "true");
        set("GROUP_AUTOREGROUP", oneIn(5) ? "true" : "false");
        set("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", oneIn(2) ? "true" : "false");
        for (const std::string& group : addTree(true)) {
            if (m_scenario.jobs.empty() || !oneIn(4)) {
                addUntidyJobs(group);
            }
        }
        if (oneIn(4)) {
            const std::string owner = "TARGET.Owner =?= \"" + m_scenario.jobs.front().user + "\"";
            MachineClass owned = partitionable("owned", between(2, 5), 16, 4096);
            (oneIn(2) ? owned.start : owned.rank) = owner;
            m_scenario.machines.push_back(owned);
        }
        return m_scenario;
    }

    Scenario sound() {
        m_scenario.machines = {{.name = "old", .count = between(300, 500)},
                               {.name = "new", .count = between(100, 200), .memory = 8192},
                               {.name = "broken", .count = between(1, 3), .start = "false"}};
        set("GROUP_ACCEPT_SURPLUS", "true");
        set("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", "false");
        for (const std::string& group : addTree(false)) {
            if (m_scenario.jobs.empty() || !oneIn(4)) {
                addBacklog(group).memory = between(1, 4) * 1024;
            }
        }
        return m_scenario;
    }

private:
    std::int64_t between(std::int64_t least, std::int64_t most) { return least + m_random.below(most - least + 1); }
    bool oneIn(std::int64_t count) { return m_random.below(count) == 0; }
    void set(const std::string& knob, const std::string& value) {
        m_scenario.config.text += knob + " = " + value + "\n";
    }

    static MachineClass partitionable(std::string name, std::int64_t count, std::int64_t cpus, std::int64_t perCore) {
        return {.name = std::move(name),
                .count = count,
                .cpus = cpus,
                .memory = cpus * perCore,
                .slot = SlotKind::Partitionable};
    }

    void addUntidyMachines() {
        m_scenario.machines.push_back(partitionable("node", between(8, 16), 16, 4096));
        if (oneIn(2)) {
            m_scenario.machines.push_back({.name = "desktop", .count = between(10, 60)});
        }
        if (oneIn(3)) {
            m_scenario.machines.push_back(partitionable("lean", between(2, 6), 24, 1024));
        }
        if (oneIn(2)) {
            m_scenario.machines.push_back({.name = "broken", .count = oneIn(3) ? 30 : 1, .start = "false"});
        }
    }

    /// Returns the leaves.
    std::vector<std::string> addTree(bool withOddQuotas) {
        std::vector<std::string> leaves;
        std::string names;
        const std::int64_t count = between(2, 4);
        for (std::int64_t index = 0; index < count; ++index) {
            const std::string name = "g" + std::to_string(index);
            names += " " + name;
            if (withOddQuotas && oneIn(6)) {
                set("GROUP_QUOTA_" + name, std::to_string(between(20, 220)));
            } else if (!withOddQuotas || !oneIn(12)) {
                set("GROUP_QUOTA_DYNAMIC_" + name, numberText(1 / static_cast<double>(count)));
            }
            if (!oneIn(3)) {
                leaves.push_back(name);
                continue;
            }
            const double part = static_cast<double>(between(30, 70)) / 100;
            for (const auto& [child, fraction] : {std::pair(name + ".x", part), {name + ".y", 1 - part}}) {
                names += " " + child;
                leaves.push_back(child);
                set("GROUP_QUOTA_DYNAMIC_" + child, numberText(fraction));
            }
        }
        set("GROUP_NAMES", names);
        return leaves;
    }

    Batch& addBacklog(const std::string& group) {
        return m_scenario.jobs.emplace_back(Batch{.user = "u" + std::to_string(m_scenario.jobs.size()),
                                                  .group = group,
                                                  .count = 1000,
                                                  .runtimes = {static_cast<Seconds>(between(600, 1500))},
                                                  .arrivals = Arrivals(),
                                                  .runtimeDistribution = RuntimeDistribution::Uniform});
    }

    void addUntidyJobs(const std::string& group) {
        Batch& batch = addBacklog(group);
        batch.cpus = oneIn(4) ? 8 : 1;
        batch.memory = batch.cpus * (oneIn(5) ? 6144 : 2048);
        batch.submitAt = oneIn(4) ? static_cast<Seconds>(between(1, 70) * 60) : 0;
        batch.requirements = oneIn(15) ? "TARGET.HasTape =?= true" : "true";
    }

    Random m_random;
    Scenario m_scenario;
};

} // namespace

Scenario untidyPool(std::uint64_t seed) {
    return UntidyPoolMaker(seed).untidy();
}

Scenario soundPool(std::uint64_t seed) {
    return UntidyPoolMaker(seed).sound();
}

} // namespace quotalab::test
