#include "core/simulation/simulation.h"

#include "core/simulation/continuation.h"

#include <algorithm>

namespace quotalab {
namespace {

/// The batches' submitters come first, so that their ids agree with the ads'. The rest only age.
Accountant startingAccountant(const Scenario& scenario, const Settings& settings, const GroupTree& tree,
                              const ScenarioAds& ads, const StoredAccountant& stored) {
    std::map<std::string, Account> known;
    for (const SubmitterStart& start : scenario.submitters) {
        const Account account = startingAccount(start, settings.schedd.uidDomain);
        known[account.name] = account;
    }
    for (const Account& account : stored.accounts) {
        known[account.name] = account;
    }
    Accountant accountant(settings, tree);
    for (const std::string& name : ads.submitters) {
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

bool claimsRankAsTheirSlots(const Scenario& scenario) {
    return std::ranges::none_of(scenario.claims, [](const Claims& claims) { return claims.currentRank.has_value(); });
}

} // namespace

Simulation::Simulation(const Scenario& scenario, Settings settings, const StoredAccountant& stored,
                       MatchStrategy strategy)
    : m_scenario(scenario), m_strategy(strategy), m_settings(std::move(settings)), m_tree(m_settings.negotiator.groups),
      m_ads(adsOf(scenario, m_settings)),
      m_classifier(m_ads.catalogue, m_settings, strategy, claimsRankAsTheirSlots(scenario)),
      m_accountant(startingAccountant(scenario, m_settings, m_tree, m_ads, stored)),
      m_moment(m_accountant, m_tree, scenario.startTime.sinceEpoch, scenario.startTime.utcOffset, scenario.seed),
      m_slots(m_ads.catalogue, m_settings, m_classifier, m_moment),
      m_matcher(m_ads.catalogue, m_settings, m_classifier, m_slots, m_moment),
      m_queues(m_ads.owners, m_ads.submitters.size()),
      m_market{m_settings, m_tree, m_ads.catalogue, m_classifier, m_moment, m_accountant, m_slots, m_matcher, m_queues},
      m_pool(scenario, m_ads, m_market), m_negotiator(m_market, scenario.experiments.rules()) {}

void Simulation::reconfigure(Settings settings) {
    settings.schedd.uidDomain = m_settings.schedd.uidDomain;
    m_settings = std::move(settings);
    const GroupTree oldTree = std::exchange(m_tree, GroupTree(m_settings.negotiator.groups));
    Table<GroupId, GroupId> newIds;
    for (const GroupId group : oldTree.ids()) {
        newIds.add(m_tree.deepestOn(oldTree[group].settings.name));
    }
    m_ads = adsOf(m_scenario, m_settings);
    m_classifier = Classifier(m_ads.catalogue, m_settings, m_strategy, claimsRankAsTheirSlots(m_scenario));
    m_accountant.regroup();
    m_slots.reclassify(newIds);
    m_matcher.forget();
    m_negotiator.reconfigure(newIds);
    m_pool.reconfigure();
}

std::span<const SubmitterAd> Simulation::advance() {
    m_moment.meter.enter(Phase::Pool);
    for (; !m_crashes.empty() && *m_crashes.begin() <= m_nextCycleTime; m_crashes.erase(m_crashes.begin())) {
        m_negotiator.restart(m_scenario.syncEveryRecord);
    }
    m_pool.advanceTo(m_nextCycleTime);
    m_nextCycleTime += static_cast<Seconds>(m_settings.negotiator.interval);
    return m_pool.advertise();
}

CycleOutcome Simulation::negotiate(std::span<const SubmitterAd> ads, NegotiationTrace* trace) {
    CycleOutcome outcome = m_negotiator.negotiate(ads, trace);
    m_pool.start(outcome.matches);
    return outcome;
}

} // namespace quotalab
