#include "core/config/policies.h"

#include "core/base/text.h"
#include "core/classad/clauses.h"

#include <algorithm>
#include <set>

namespace quotalab::config {
namespace {

Policy ordering(std::string label, const std::string& key) {
    return {
        std::move(label),
        {{"GROUP_SORT_EXPR", key.empty() ? "" : R"(ifThenElse(AccountingGroup =?= "<none>", 3.4e+38, )" + key + ")"}}};
}

Policy preempting(std::string label, std::string requirements, std::string considered = "") {
    return {std::move(label),
            {{"NEGOTIATOR_CONSIDER_PREEMPTION", std::move(considered)},
             {"PREEMPTION_REQUIREMENTS", std::move(requirements)}}};
}

/// Returns the clauses between "&&" in one order and spelling, so that a policy is known however it was written.
std::multiset<std::string> clausesOf(const std::string& value) {
    std::multiset<std::string> clauses;
    if (const std::optional<classad::Expression> expression = classad::parse(value).expression) {
        for (const classad::Clause& clause : classad::clausesOf(*expression)) {
            clauses.insert(lowerCase(clause.expression.text()));
        }
    }
    return clauses.empty() ? std::multiset{lowerCase(value)} : clauses;
}

} // namespace

std::vector<PolicyChoice> policyChoices() {
    const std::string reclaim =
        "SubmitterGroupResourcesInUse < SubmitterGroupQuota && RemoteGroupResourcesInUse > RemoteGroupQuota";
    return {
        {"Which group goes first",
         {ordering("The one using the least of its quota (default)", ""),
          ordering("The one furthest below its allocation", "GroupResourcesInUse - GroupResourcesAllocated"),
          ordering("The one with the smallest quota", "GroupQuota"),
          ordering("The one with the largest quota", "0 - GroupQuota")}},
        {"Preemption",
         {preempting("Only for a job that the machine ranks higher (default)", ""),
          preempting("Never, which also makes cycles faster", "", "False"),
          preempting("A group under its quota preempts one that is over", reclaim),
          preempting("The same, once a job has run for an hour", reclaim + " && TotalJobRunTime > 3600"),
          preempting("A user preempts one whose priority is 20 % worse", "RemoteUserPrio > SubmitterUserPrio * 1.2")}}};
}

Config withPolicy(Config config, const Policy& policy) {
    for (const auto& [name, value] : policy.knobs) {
        config = value.empty() ? withoutKnob(std::move(config), name) : withKnob(std::move(config), name, value);
    }
    return config;
}

bool follows(const SetKnobs& knobs, const Policy& policy) {
    return std::ranges::all_of(policy.knobs, [&](const KnobValue& wanted) {
        const auto set = knobs.find(lowerCase(wanted.name));
        return clausesOf(set == knobs.end() || set->second.isDefault ? "" : set->second.value) ==
               clausesOf(wanted.value);
    });
}

} // namespace quotalab::config
