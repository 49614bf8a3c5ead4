#include "core/anonymous/unlisted_groups.h"

#include "core/anonymous/aliases.h"
#include "core/scenario/history.h"
#include "core/scenario/named_values.h"
#include "core/scenario/submitter_names.h"

namespace quotalab {
namespace {

/// They are in lower case, and the empty one stands for no group.
std::set<std::string> listedGroupsOf(const Settings& settings) {
    std::set<std::string> listed{""};
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        for (const GroupSettings& group : settings.negotiatorAt(index).groups) {
            listed.insert(lowerCase(group.name));
        }
    }
    return listed;
}

void giveWholeUserNames(std::vector<Batch>& jobs, const std::set<std::string>& listed) {
    for (Batch& batch : jobs) {
        const std::string user = plainStringIn(valueNamed(batch.attributes, "User").value_or("")).value_or("");
        const std::string owner = user.substr(0, user.find('@'));
        const std::string account = accountOf(batch);
        if (!listed.contains(lowerCase(batch.group)) && owner.size() > batch.user.size() &&
            (account == owner || account.ends_with("." + owner))) {
            batch.group = account == owner ? "" : account.substr(0, account.size() - owner.size() - 1);
            batch.user = owner;
        }
    }
}

} // namespace

Scenario withWholeUserNames(Scenario scenario, const Settings& settings) {
    const std::set<std::string> listed = listedGroupsOf(settings);
    giveWholeUserNames(scenario.jobs, listed);
    if (scenario.history) {
        History history = *scenario.history;
        giveWholeUserNames(history.jobs, listed);
        scenario.history = SharedHistory(std::move(history));
    }
    return scenario;
}

std::set<std::string> unlistedGroupsOf(const Scenario& scenario, const Settings& settings) {
    const std::set<std::string> listed = listedGroupsOf(settings);
    std::set<std::string> unlisted;
    const auto lookAt = [&](const std::vector<Batch>& jobs) {
        for (const Batch& batch : jobs) {
            if (!listed.contains(lowerCase(batch.group))) {
                unlisted.insert(batch.group);
            }
        }
    };
    lookAt(scenario.jobs);
    if (scenario.history) {
        lookAt(scenario.history->jobs);
    }
    return unlisted;
}

} // namespace quotalab
