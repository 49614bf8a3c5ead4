#include "core/validation/pool_facts.h"

#include "core/base/text.h"
#include "core/validation/attributes.h"

#include <algorithm>
#include <limits>
#include <set>

namespace quotalab {
namespace {

AttributeNames attributesOf(const Scenario& scenario) {
    AttributeNames names = validation::builtInAttributes();
    const auto addKeys = [&](const auto& table) {
        for (const auto& [name, value] : table) {
            names.try_emplace(lowerCase(name), name);
        }
    };
    for (const MachineClass& machines : scenario.machines) {
        addKeys(machines.attributes);
        addKeys(machines.resources);
    }
    for (const Batch& batch : scenario.jobs) {
        addKeys(batch.attributes);
    }
    return names;
}

std::string keyOf(std::string_view list, std::size_t index, std::string_view member) {
    return std::string(list) + "[" + std::to_string(index) + "]." + std::string(member);
}

void checkAdExpressions(const Scenario& scenario, PoolFacts& facts) {
    constexpr std::size_t mostWarnings = 20;
    std::set<std::string_view> seen;
    const auto check = [&](const std::string& text, std::string_view list, std::size_t index, std::string_view member) {
        if (facts.problems.size() >= mostWarnings || !seen.insert(text).second) {
            return;
        }
        const auto expression = classad::parse(text).expression.value_or(classad::Expression());
        if (const auto unknown = validation::unknownAttributesIn(expression, facts.attributes); !unknown.empty()) {
            facts.problems.push_back({Severity::Warning,
                                      "unknown-attribute",
                                      {"", 0, keyOf(list, index, member)},
                                      "No slot or job has " + validation::inWords(unknown) +
                                          ", so what depends on it is undefined, which counts as false or as 0."});
        }
    };
    for (std::size_t index = 0; index < scenario.machines.size(); ++index) {
        check(scenario.machines[index].start, "machines", index, "start");
        check(scenario.machines[index].rank, "machines", index, "rank");
    }
    for (std::size_t index = 0; index < scenario.jobs.size(); ++index) {
        check(scenario.jobs[index].requirements, "jobs", index, "requirements");
        check(scenario.jobs[index].rank, "jobs", index, "rank");
    }
}

} // namespace

PoolFacts factsOf(const Scenario& scenario) {
    PoolFacts facts;
    for (const MachineClass& machines : scenario.machines) {
        const auto cores = static_cast<double>(machines.count) * static_cast<double>(machines.cpus);
        facts.cores += cores;
        facts.firstClassOfKind.try_emplace(machines.slot, machines.name);
        facts.slotCount += machines.slot == SlotKind::Static ? static_cast<double>(machines.count) : cores;
    }
    for (std::size_t index = 0; index < scenario.jobs.size(); ++index) {
        const Batch& batch = scenario.jobs[index];
        PoolFacts::Demand& demand = facts.demand.try_emplace(batch.group, PoolFacts::Demand{index}).first->second;
        // A stream may come to want the whole pool.
        const double jobs = std::max(static_cast<double>(batch.count), batch.arrivals ? facts.cores : 0);
        demand.jobs += jobs;
        facts.schedds.insert({lowerCase(batch.schedd), lowerCase(batch.schedd.substr(0, batch.schedd.find('@')))});
        demand.cores += jobs * static_cast<double>(batch.cpus);
    }
    facts.hasRealTiming = scenario.timing.has_value();
    facts.attributes = attributesOf(scenario);
    checkAdExpressions(scenario, facts);
    for (std::size_t index = 0; index < scenario.submitters.size(); ++index) {
        if (const SubmitterStart& submitter = scenario.submitters[index]; submitter.priorityFactor.value_or(1) < 1) {
            facts.problems.push_back({Severity::Warning,
                                      "factor-below-one",
                                      {"", 0, keyOf("submitters", index, "priority_factor")},
                                      "The factor of " + submitter.name + " is below 1, and HTCondor raises it to 1."});
        }
    }
    return facts;
}

} // namespace quotalab
