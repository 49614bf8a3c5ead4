#include "core/scenario/sample_ads.h"

#include "core/base/random.h"
#include "core/classad/evaluate.h"
#include "core/scenario/submitter_names.h"

#include <algorithm>

namespace quotalab {
namespace {

using classad::Ad;
using classad::Expression;
using classad::Value;

/// Monday noon, so that a policy for working hours does not depend on when a run starts.
constexpr std::int64_t sampleTime = StartTime().sinceEpoch + std::int64_t{12} * 3600;

void setTexts(Ad& ad, const AttributeTexts& texts) {
    for (const auto& [name, text] : texts) {
        ad.set(name, classad::parse(text).expression.value_or(Expression(Value::error())));
    }
}

} // namespace

Ad sampleSlot(const MachineClass& machines) {
    const bool isCarved = machines.slot != SlotKind::Static;
    const std::string name = machines.slotNames.empty() ? "slot1@" + machines.name + "-1" : machines.slotNames.front();
    Ad ad;
    setTexts(ad, {{"MyType", R"("Machine")"},
                  {"SlotID", "1"},
                  {"Arch", R"("X86_64")"},
                  {"OpSys", R"("LINUX")"},
                  {"State", R"("Unclaimed")"},
                  {"Activity", R"("Idle")"},
                  {"Start", machines.start},
                  {"Requirements", "START"},
                  {"SlotWeight", "Cpus"},
                  {"SlotType", isCarved ? R"("Partitionable")" : R"("Static")"},
                  {"PartitionableSlot", isCarved ? "true" : "undefined"},
                  {"DynamicSlot", "undefined"},
                  {"RemoteUser", "undefined"},
                  {"RemoteOwner", "undefined"},
                  {"CurrentRank", "0.0"},
                  {"ClockDay", "1"},
                  {"ClockMin", "720"},
                  {"MyCurrentTime", "time()"},
                  {"EnteredCurrentState", "time()"},
                  {"EnteredCurrentActivity", "time()"},
                  {"Name", Value::string(name).text()},
                  {"Machine", Value::string(name.substr(name.find('@') + 1)).text()}});
    for (const std::string prefix : {"", "Total", "TotalSlot"}) {
        ad.set(prefix + "Cpus", Expression(Value::integer(machines.cpus)));
        ad.set(prefix + "Memory", Expression(Value::integer(machines.memory)));
        ad.set(prefix + "Disk", Expression(Value::integer(machines.disk)));
    }
    for (const auto& [resource, amount] : machines.resources) {
        ad.set(resource, Expression(Value::integer(amount)));
    }
    setTexts(ad, machines.attributes);
    return ad;
}

Ad sampleJob(const Batch& batch, const std::string& uidDomain) {
    const auto quoted = [](const std::string& text) { return Value::string(text).text(); };
    const auto ifGrouped = [&](const std::string& text) { return batch.group.empty() ? "undefined" : quoted(text); };
    Ad ad;
    setTexts(ad, {{"MyType", R"("Job")"},
                  {"Owner", quoted(batch.user)},
                  {"User", quoted(userOf(batch, uidDomain))},
                  {"AcctGroup", ifGrouped(batch.group)},
                  {"AcctGroupUser", ifGrouped(batch.user)},
                  {"AccountingGroup", ifGrouped(accountOf(batch))},
                  {"QDate", "time()"},
                  {"RequestCpus", std::to_string(batch.cpus)},
                  {"RequestMemory", std::to_string(batch.memory)},
                  {"Requirements", "(" + batch.requirements +
                                       "\n) && (TARGET.Cpus >= RequestCpus) && (TARGET.Memory >= RequestMemory)"}});
    setTexts(ad, batch.attributes);
    if (!batch.disks.empty()) {
        ad.set("RequestDisk", Expression(Value::integer(std::ranges::max(batch.disks))));
    }
    return ad;
}

Ad sampleSubmitter(const Batch& batch, const std::string& accountingDomain) {
    Ad ad;
    setTexts(ad, {{"MyType", R"("Submitter")"},
                  {"Name", Value::string(submitterOf(batch, accountingDomain)).text()},
                  {"ScheddName", Value::string(batch.schedd).text()},
                  {"Machine", Value::string(batch.schedd.substr(batch.schedd.find('@') + 1)).text()},
                  {"IdleJobs", std::to_string(batch.count)},
                  {"WeightedIdleJobs", std::to_string(batch.count * batch.cpus)},
                  {"RunningJobs", "0"},
                  {"WeightedRunningJobs", "0"}});
    return ad;
}

Value sampleValue(const Expression& expression, const Ad& my, const Ad* target) {
    Random random(0);
    classad::Environment environment{.now = sampleTime, .random = &random};
    return classad::evaluate(expression, &my, target, environment);
}

} // namespace quotalab
