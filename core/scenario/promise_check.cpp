#include "core/scenario/promise_check.h"

#include "core/base/text.h"
#include "core/scenario/key_check.h"
#include "core/scenario/limits.h"
#include "core/scenario/scenario_keys.h"
#include "core/scenario/situations.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

void checkAmount(const KeyCheck& check, const Promise& promise) {
    const std::string key(keys::keyOf(promise.kind));
    if (promise.kind == PromiseKind::Holds) {
        check.expression(key, promise.condition);
    } else if (promise.isFraction() && promise.amount > 1) {
        check.fail(key, "out-of-range",
                   "It is a fraction, so it must be at most 1, not " + numberText(promise.amount) + "." +
                       (promise.amount <= 100 ? " For " + numberText(promise.amount) + " %, write " +
                                                    numberText(promise.amount / 100) + "."
                                              : ""));
    } else {
        const bool isTime = promise.kind == PromiseKind::StartWithin;
        check.number(key, promise.amount, 0, isTime ? limits::promisedSeconds : static_cast<double>(limits::amount));
    }
}

void checkPromise(const KeyCheck& check, const Promise& promise) {
    checkAmount(check, promise);
    const std::string kind = '"' + std::string(keys::keyOf(promise.kind)) + '"';
    if (promise.isOfGroup() && promise.group.empty()) {
        check.fail("group", "missing-key", "A promise of " + kind + " needs a group.");
    } else if (promise.isOfGroup()) {
        check.name("group", promise.group);
    } else if (!promise.group.empty()) {
        check.fail("group", "bad-promise", "A promise of " + kind + " is about the whole pool, and takes no group.");
    }
    if (promise.within && !promise.isFloor()) {
        check.fail("within", "bad-promise", R"(Only a promise of "share" or "cores" takes this key.)");
    }
    check.number("within", promise.within.value_or(0), 0, limits::promisedSeconds);
    if (!promise.resource.empty() && !promise.takesResource()) {
        check.fail("resource", "bad-promise", "A promise of " + kind + " takes no resource.");
    }
}

/// `what` completes "There is no".
void expectKnown(const KeyCheck& check, const std::string& key, const std::string& name,
                 const std::vector<std::string_view>& known, const std::string& what, const std::string& code) {
    if (std::ranges::none_of(known, [&](std::string_view each) { return equalIgnoringCase(each, name); })) {
        const auto near = nearestSpelling(name, known, 2);
        check.fail(key, code,
                   "There is no " + what + " named \"" + name + "\"." +
                       (near ? " Did you mean \"" + std::string(*near) + "\"?" : ""));
    }
}

} // namespace

Problems checkPromises(const Scenario& scenario) {
    Problems problems;
    const SituationChoices& choices = scenario.situations;
    const KeyCheck whole(problems, "");
    if (!whole.whole("promises", std::ssize(scenario.promises), 0, limits::promises) ||
        !whole.whole("situations.own", std::ssize(choices.own), 0, limits::ownSituations)) {
        return problems;
    }
    for (std::size_t index = 0; index < scenario.promises.size(); ++index) {
        checkPromise({problems, KeyCheck::entryKey("promises", index)}, scenario.promises[index]);
    }
    whole.number("situations.pool_down", choices.poolDown, 0, 1);
    whole.number("situations.pool_up", choices.poolUp, 1, limits::poolFactor);
    whole.whole("situations.seeds", choices.seeds, 1, limits::seeds);
    std::set<std::string> names{"idle", "return"};
    for (const Situation& usual : allSituationsOf({})) {
        names.insert(usual.name);
    }
    for (std::size_t index = 0; index < choices.own.size(); ++index) {
        const KeyCheck check(problems, KeyCheck::entryKey("situations.own", index));
        const Situation& own = choices.own[index];
        check.number("pool", own.pool, 0, limits::poolFactor);
        if (own.name.find(':') != std::string::npos) {
            check.fail("name", "bad-name", "It must not hold a colon, which marks the situations made for a group.");
        } else if (check.name("name", own.name) && !names.insert(lowerCase(own.name)).second) {
            check.fail("name", "duplicate-name", "Another situation is also named \"" + own.name + "\".");
        }
    }
    return problems;
}

Problems checkPromisedNames(const Scenario& scenario, const Settings& settings) {
    std::vector<std::string_view> groups;
    for (std::size_t index = 0; index < settings.negotiatorCount(); ++index) {
        for (const GroupSettings& group : settings.negotiatorAt(index).groups) {
            groups.emplace_back(group.name);
        }
    }
    std::vector<std::string_view> resources;
    for (const MachineClass& machines : scenario.machines) {
        for (const auto& [name, amount] : machines.resources) {
            resources.emplace_back(name);
        }
    }
    Problems problems;
    for (std::size_t index = 0; index < scenario.promises.size(); ++index) {
        const KeyCheck check(problems, KeyCheck::entryKey("promises", index));
        const Promise& promise = scenario.promises[index];
        if (promise.isOfGroup()) {
            expectKnown(check, "group", promise.group, groups, "group in GROUP_NAMES", "unknown-group");
        }
        if (!promise.resource.empty()) {
            expectKnown(check, "resource", promise.resource, resources,
                        "machine resource, besides cores, memory and disk,", "unknown-resource");
        }
    }
    const SituationChoices& choices = scenario.situations;
    for (std::size_t index = 0; index < choices.own.size(); ++index) {
        const KeyCheck check(problems, KeyCheck::entryKey("situations.own", index));
        for (const auto& [key, names] :
             {std::pair{"idle", &choices.own[index].idle}, std::pair{"return", &choices.own[index].returning}}) {
            for (const std::string& name : *names) {
                expectKnown(check, key, name, groups, "group in GROUP_NAMES", "unknown-group");
            }
        }
    }
    const std::vector<Situation> all = allSituationsOf(scenario);
    for (std::size_t index = 0; index < choices.off.size(); ++index) {
        const std::string& name = choices.off[index];
        const auto isMeant = [&](const Situation& each) { return isSwitchedOff(each, {.off = {name}}); };
        if (std::ranges::none_of(all, isMeant)) {
            KeyCheck(problems, "situations")
                .warn(KeyCheck::entryKey("off", index), "unknown-situation",
                      "There is no situation named \"" + name + "\", so this switches nothing off.");
        }
    }
    return problems;
}

} // namespace quotalab
