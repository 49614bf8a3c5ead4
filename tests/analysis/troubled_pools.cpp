#include "tests/analysis/troubled_pools.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/config/settings.h"

#include <array>
#include <cmath>

namespace quotalab::test {
namespace {

constexpr Seconds forEver = 1e6;

class PoolMaker {
public:
    explicit PoolMaker(std::uint64_t seed) : m_random(seed), m_nextName(static_cast<std::size_t>(between(0, 9))) {}

    TroubledPool remainder() {
        const std::int64_t size = between(8, 60);
        const double quota = static_cast<double>(between(0, 4)) + percent(55, 90);
        const double fraction = quota / static_cast<double>(size);
        const std::string victim = busy(dynamicGroup(fraction));
        busy(dynamicGroup(1 - fraction));
        set("GROUP_ACCEPT_SURPLUS", between(0, 1) == 0 ? "true" : "false");
        return finish(size, victim);
    }

    TroubledPool stranded() {
        const std::int64_t groups = between(4, 9);
        for (std::int64_t index = 0; index < groups; ++index) {
            busy(dynamicGroup(1 / static_cast<double>(groups)));
        }
        return finish(groups * between(2, 6) - 1, "");
    }

    TroubledPool staticStarvation() {
        const Family family = staticFamily();
        const std::string victim = busy(dynamicGroup(percent(50, 100), family.parent));
        return finish(std::llround(family.threshold * percent(60, 98)), victim);
    }

    TroubledPool cliff() {
        const Family family = staticFamily();
        set("GROUP_ACCEPT_SURPLUS_" + family.staticChild, "false");
        const double small = percent(5, 30);
        busy(dynamicGroup(1 - small, family.parent));
        const std::string victim = busy(dynamicGroup(small, family.parent));
        return finish(std::llround(family.threshold * percent(85, 125)), victim);
    }

    /// The only child of the first parent is allocated twice its quota, and the victim, with none, goes last.
    TroubledPool oversubscribed() {
        const double fraction = percent(55, 80);
        busy(dynamicGroup(1, dynamicGroup(fraction)));
        const std::string victim = busy(dynamicGroup(0, dynamicGroup(1 - fraction)));
        set("GROUP_ACCEPT_SURPLUS", "true");
        return finish(between(50, 400), victim);
    }

    TroubledPool overlap() {
        const double fraction = percent(35, 65);
        for (const double part : {fraction, 1 - fraction}) {
            busy(dynamicGroup(part), forEver);
            m_scenario.jobs.back().requirements = "TARGET.HasTape =?= true";
        }
        m_scenario.machines.push_back({.name = "tape", .count = between(8, 30), .attributes = {{"HasTape", "true"}}});
        return finish(between(90, 400), "");
    }

    TroubledPool multicore() {
        const double fraction = percent(30, 60);
        set("GROUP_ACCEPT_SURPLUS", "true");
        busy(dynamicGroup(1 - fraction));
        for (int index = 0; index < 10; ++index) {
            m_scenario.jobs.back().runtimes.push_back(static_cast<Seconds>(between(300, 2500)));
        }
        m_scenario.jobs.back().runtimeDistribution = RuntimeDistribution::Uniform;
        const std::string victim = busy(dynamicGroup(fraction), 600);
        m_scenario.jobs.back().cpus = between(8, 12);
        m_scenario.jobs.back().submitAt = static_cast<Seconds>(between(15, 25) * 60);
        m_scenario.cycles = 120;
        return finishPartitionable(between(6, 20), between(16, 24), victim);
    }

    TroubledPool unmatchable() {
        const double fraction = percent(20, 70);
        set("GROUP_ACCEPT_SURPLUS", "true");
        set("GROUP_QUOTA_MAX_ALLOCATION_ROUNDS", "1");
        busy(dynamicGroup(1 - fraction));
        const std::string culprit = busy(dynamicGroup(fraction));
        m_scenario.jobs.back().memory = between(5, 99) * 1024;
        return finish(between(50, 500), culprit);
    }

    TroubledPool stale() {
        const double fraction = percent(30, 70);
        for (const double part : {fraction, 1 - fraction}) {
            busy(dynamicGroup(part), static_cast<Seconds>(between(60, 300)));
        }
        m_scenario.stale.slotAds = static_cast<Seconds>(between(90, 300));
        return finish(between(50, 500), "");
    }

    /// A quota that ends in the middle of a machine.
    TroubledPool overQuota() {
        const std::int64_t machines = between(6, 12);
        const double fraction = (static_cast<double>(between(1, 3)) + percent(20, 60)) / static_cast<double>(machines);
        const std::string culprit = busy(dynamicGroup(fraction), forEver);
        busy(dynamicGroup(1 - fraction), forEver);
        m_scenario.jobs.back().submitAt = 60;
        return finishPartitionable(machines, between(16, 64), culprit);
    }

    TroubledPool ungrouped() {
        const double fraction = percent(20, 80);
        set("GROUP_ACCEPT_SURPLUS", "true");
        busy(dynamicGroup(fraction));
        dynamicGroup(1 - fraction);
        busy("");
        return finish(between(50, 500), std::string(rootGroupName));
    }

    TroubledPool slowReclaim() {
        const double fraction = percent(30, 70);
        const auto runtime = static_cast<Seconds>(between(200, 500));
        set("GROUP_ACCEPT_SURPLUS", "true");
        set("CLAIM_WORKLIFE", std::to_string(between(1200, 2400)));
        busy(dynamicGroup(1 - fraction), runtime);
        const std::string victim = busy(dynamicGroup(fraction), runtime);
        m_scenario.jobs.back().submitAt = static_cast<Seconds>(between(1, 5) * 60);
        m_scenario.cycles = 60;
        return finish(between(30, 200), victim);
    }

    Scenario healthy() {
        set("GROUP_ACCEPT_SURPLUS", between(0, 1) == 0 ? "true" : "false");
        set("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", "false");
        const double fraction = percent(30, 70);
        busy(dynamicGroup(fraction), static_cast<Seconds>(between(1, 15) * 60));
        const std::string parent = dynamicGroup(1 - fraction);
        const double inner = percent(30, 70);
        for (const double part : {inner, 1 - inner}) {
            busy(dynamicGroup(part, parent), static_cast<Seconds>(between(1, 15) * 60));
        }
        return finish(between(300, 600), "").scenario;
    }

private:
    struct Family {
        std::string parent;
        std::string staticChild;
        double threshold = 0; ///< The pool size at which the static child's quota is all of its parent's.
    };

    std::int64_t between(std::int64_t least, std::int64_t most) { return least + m_random.below(most - least + 1); }
    double percent(std::int64_t least, std::int64_t most) { return static_cast<double>(between(least, most)) / 100; }
    void set(const std::string& knob, const std::string& value) {
        m_scenario.config.text += knob + " = " + value + "\n";
    }

    std::string addGroup(const std::string& knob, double quota, const std::string& parent) {
        constexpr std::array names{"atlas", "Zoology", "group_7", "LIGO", "bio", "x", "chem_lab", "Ops", "t2", "main"};
        m_nextName = (m_nextName + 3) % names.size();
        std::string name = (parent.empty() ? "" : parent + ".") + names.at(m_nextName);
        m_names += " " + name;
        set(knob + name, numberText(quota));
        return name;
    }

    std::string dynamicGroup(double fraction, const std::string& parent = "") {
        return addGroup("GROUP_QUOTA_DYNAMIC_", fraction, parent);
    }

    std::string busy(std::string group, Seconds runtime = 60) {
        m_scenario.jobs.push_back({.user = "pat", .group = group, .count = 100'000, .runtimes = {runtime}});
        return group;
    }

    Family staticFamily() {
        const double fraction = percent(15, 40);
        const auto quota = static_cast<double>(between(30, 200));
        set("GROUP_ACCEPT_SURPLUS", "true");
        set("NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", "false");
        dynamicGroup(1 - fraction);
        const std::string parent = dynamicGroup(fraction);
        m_scenario.cycles = 4;
        return {parent, busy(addGroup("GROUP_QUOTA_", quota, parent)), quota / fraction};
    }

    TroubledPool finish(std::int64_t machines, std::string group) {
        set("GROUP_NAMES", m_names);
        m_scenario.machines.push_back({.name = "worker", .count = machines});
        return {std::move(m_scenario), std::move(group)};
    }

    TroubledPool finishPartitionable(std::int64_t machines, std::int64_t cores, std::string group) {
        TroubledPool pool = finish(machines, std::move(group));
        MachineClass& workers = pool.scenario.machines.back();
        workers.slot = SlotKind::Partitionable;
        workers.cpus = cores;
        workers.memory = cores * 4096;
        return pool;
    }

    static Scenario blank() {
        Scenario scenario;
        scenario.config.text = "CLAIM_WORKLIFE = 0\n";
        scenario.cycles = 20;
        return scenario;
    }

    Random m_random;
    std::size_t m_nextName;
    std::string m_names;
    Scenario m_scenario = blank();
};

} // namespace

TroubledPool troubledPool(FindingKind kind, std::uint64_t seed) {
    // In the order of FindingKind.
    constexpr std::array makers{&PoolMaker::remainder,   &PoolMaker::stranded,    &PoolMaker::staticStarvation,
                                &PoolMaker::cliff,       &PoolMaker::overlap,     &PoolMaker::multicore,
                                &PoolMaker::unmatchable, &PoolMaker::stale,       &PoolMaker::overQuota,
                                &PoolMaker::ungrouped,   &PoolMaker::slowReclaim, &PoolMaker::oversubscribed};
    PoolMaker maker(seed);
    return (maker.*makers.at(static_cast<std::size_t>(kind)))();
}

Scenario healthyPool(std::uint64_t seed) {
    return PoolMaker(seed).healthy();
}

} // namespace quotalab::test
