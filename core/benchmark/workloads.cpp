#include "core/benchmark/workloads.h"

#include "core/base/random.h"
#include "core/import/import.h"
#include "core/scenario/scenario_file.h"

#include <cassert>
#include <utility>

namespace quotalab {

Scenario benchmarkScenario(const std::string& name) {
    return valueOrStop(loadScenario(":/benchmarks/" + name + ".scenario.json"));
}

Scenario grown(Scenario scenario, std::int64_t times) {
    for (MachineClass& machines : scenario.machines) {
        machines.count *= times;
    }
    for (Batch& batch : scenario.jobs) {
        batch.count *= times;
    }
    return scenario;
}

AdFile::AdFile(const AdOrder& order, const Progress& progress) {
    fill([&](const WritePiece& write) { generateAds(order, write); }, progress);
}

AdFile::AdFile(const SiteOrder& order, const Progress& progress) {
    fill([&](const WritePiece& write) { generateSite(order, write); }, progress);
}

void AdFile::fill(const std::function<void(const WritePiece&)>& generate, const Progress& progress) {
    bool written = m_file.open();
    generate([&](std::string_view ad) {
        if (progress && !progress(0, 1)) {
            throw BenchmarkStopped();
        }
        written = written && m_file.write(ad.data(), std::ssize(ad)) == std::ssize(ad);
        return written;
    });
    if (!written || !m_file.flush()) {
        throw BenchmarkStopped({{Severity::Error,
                                 "unwritable-file",
                                 {path()},
                                 "Cannot write the benchmark's ads: " + m_file.errorString().toStdString() + "."}});
    }
}

Scenario importedSite(const AdFile& ads, const Progress& progress) {
    Scenario configured;
    configured.config.text = siteTree.config();
    return valueOrStop(importFiles({ads.path()}, configured, progress)).scenario;
}

Scenario withConfigLine(Scenario scenario, const std::string& line) {
    scenario.config.text += "\n" + line + "\n";
    return scenario;
}

Scenario withRankedMachines(Scenario scenario, std::int64_t count) {
    assert(scenario.claims.empty() && scenario.machines.front().count >= count);
    MachineClass ranked = scenario.machines.front();
    ranked.name = "ranked";
    ranked.count = count;
    ranked.rank = "TARGET.AcctGroup =?= \"" + scenario.jobs.front().group + "\"";
    scenario.machines.front().count -= count;
    scenario.machines.push_back(std::move(ranked));
    return scenario;
}

Scenario withTree(Scenario scenario, const EvenTree& tree) {
    assert(scenario.claims.empty() && !scenario.jobs.empty());
    scenario.config.text = tree.config();
    const std::vector<Batch> batches = std::exchange(scenario.jobs, {});
    for (std::int64_t leaf = 0; leaf < tree.leafCount(); ++leaf) {
        Batch& batch = scenario.jobs.emplace_back(batches[static_cast<std::size_t>(leaf) % batches.size()]);
        batch.group = tree.leafName(leaf);
        batch.count = std::max<std::int64_t>(batch.count * std::ssize(batches) / tree.leafCount(), 1);
    }
    return scenario;
}

Scenario withLoadedAds(const Scenario& scenario) {
    const MachineClass& like = scenario.machines.front();
    const AdFile ads(
        {.count = like.count, .complex = true, .slot = like.slot, .cpus = like.cpus, .memory = like.memory});
    Scenario loaded = valueOrStop(importFiles({ads.path()}, scenario)).scenario;
    // In working hours, the ads' Start admits only these users.
    for (MachineClass& machines : loaded.machines) {
        machines.attributes["FavouredUsers"] = R"("u0,u2,u4")";
    }
    // The ads' Requirements match no job that lacks RequestDisk.
    for (Batch& batch : loaded.jobs) {
        batch.attributes["RequestDisk"] = "1024";
    }
    return loaded;
}

Scenario withUnlikeMachines(Scenario scenario) {
    MachineClass one = scenario.machines.front();
    const std::int64_t count = std::exchange(one.count, 1);
    one.start = "LoadAvg < 0.95 && (ClockMin < 8 * 60 || ClockMin >= 18 * 60 || TARGET.RequestCpus == 1)";
    scenario.machines.clear();
    Random random(1);
    for (std::int64_t number = 1; number <= count; ++number) {
        one.name = "node" + std::to_string(number);
        one.attributes = {{"LoadAvg", "0." + std::to_string(100'000 + random.below(900'000))},
                          {"KFlops", std::to_string(1'500'000 + random.below(200'000))}};
        scenario.machines.push_back(one);
    }
    return scenario;
}

} // namespace quotalab
