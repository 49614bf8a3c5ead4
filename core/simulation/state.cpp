#include "core/simulation/state.h"

#include "core/model/continuation.h"

namespace quotalab {
namespace {

/// The batches' submitters come first, so that their ids agree with the catalogue's. The rest only age.
Accountant startingAccountant(const Model& model, const MatchPlan& plan, const StoredAccountant& stored) {
    const Policy& policy = *model.firstPolicy();
    std::map<std::string, Account> known;
    for (const SubmitterStart& start : model.scenario().submitters) {
        const Account account = startingAccount(start, policy.settings.schedd.accountingDomain);
        known[account.name] = account;
    }
    for (const Account& account : stored.accounts) {
        known[account.name] = account;
    }
    Accountant accountant(plan.settings, plan.tree);
    for (const std::string& name : model.catalogue().submitters) {
        const auto entry = known.extract(name);
        accountant.open(entry ? entry.mapped() : Account{name});
    }
    for (const auto& [name, account] : known) {
        accountant.meet(accountant.open(account));
    }
    for (const auto& [slot, record] : stored.matches) {
        accountant.forgetStoredMatch(slot);
    }
    return accountant;
}

} // namespace

State::State(const Model& model, const StoredAccountant& stored, Meter& meter)
    : policy(model.firstPolicy()), pool(model) {
    for (std::size_t index = 0; index < policy->settings.negotiatorCount(); ++index) {
        const MatchPlan& plan = policy->planAt(index);
        negotiators.emplace_back(plan, startingAccountant(model, plan, index == 0 ? stored : StoredAccountant()),
                                 model.scenario().experiments.rules());
    }
    Matcher matcher(policy->plan, meter);
    Pool(model.scenario(), *policy, pool, matcher).populate();
    for (const Seconds time : model.scenario().negotiatorCrashes) {
        pool.events.push({.time = time, .kind = EventKind::NegotiatorCrash});
    }
}

} // namespace quotalab
