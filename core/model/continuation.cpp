#include "core/model/continuation.h"

#include "core/config/settings.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace quotalab {

std::vector<SubmitterStart> submittersContinuing(const Scenario& scenario, std::span<const Account> accounts) {
    const auto whole = [](bool isSet, double number) {
        return isSet ? std::optional<std::int64_t>(std::llround(number)) : std::nullopt;
    };
    std::vector<SubmitterStart> submitters;
    std::set<std::string_view> stored;
    for (const Account& account : accounts) {
        stored.insert(account.name);
        submitters.push_back({.name = account.name,
                              .priority = account.priority,
                              .priorityFactor = account.priorityFactor,
                              .floor = whole(account.floor > 0, account.floor),
                              .ceiling = whole(account.ceiling >= 0, account.ceiling),
                              .accumulatedUsage = account.accumulatedUsage});
    }
    const std::string uidDomain = readSettings(scenario.config).settings.schedd.accountingDomain;
    std::ranges::copy_if(scenario.submitters, std::back_inserter(submitters), [&](const SubmitterStart& start) {
        return !stored.contains(startingAccount(start, uidDomain).name);
    });
    return submitters;
}

Account startingAccount(const SubmitterStart& start, const std::string& uidDomain) {
    Account account{start.name.find('@') == std::string::npos ? start.name + "@" + uidDomain : start.name};
    account.priority = start.priority.value_or(account.priority);
    account.priorityFactor = start.priorityFactor ? std::max(1.0, *start.priorityFactor) : 0;
    account.floor = static_cast<double>(start.floor.value_or(0));
    account.ceiling = static_cast<double>(start.ceiling.value_or(-1));
    account.accumulatedUsage = start.accumulatedUsage;
    return account;
}

} // namespace quotalab
