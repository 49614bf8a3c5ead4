#include "core/model/model.h"

#include "core/model/ads.h"
#include "core/scenario/scenario_check.h"

namespace quotalab {

Outcome<Model> Model::compile(const Scenario& scenario, const Progress& progress, MatchStrategy strategy) {
    auto [settings, problems] = readSettingsByCycle(scenario);
    append(problems, checkScenario(scenario));
    Outcome<Model> compiled{{}, std::move(problems)};
    if (!hasErrors(compiled.problems)) {
        Meter meter;
        meter.untilStopped([&] { return !progress || progress(0, scenario.cycles); },
                           [&] { compiled.value = Model(scenario, std::move(*settings), strategy, nullptr, meter); });
    }
    return compiled;
}

Model::Model(const Scenario& scenario, const Settings& settings)
    : m_scenario(&scenario), m_settings(std::make_shared<SettingsByCycle>(SettingsByCycle{{0, settings}})),
      m_strategy(MatchStrategy::Classes) {
    Meter meter;
    m_firstPolicy = policyFor(settings, nullptr, meter);
}

Model::Model(const Scenario& scenario, SettingsByCycle settings, MatchStrategy strategy, const Policy* like,
             Meter& meter)
    : m_scenario(&scenario), m_settings(std::make_shared<SettingsByCycle>(std::move(settings))), m_strategy(strategy),
      m_firstPolicy(policyFor(m_settings->at(0), like, meter)) {}

Outcome<Model> Model::withConfig(const Config& config, const std::vector<ConfigChange>& changes) const {
    Scenario configs;
    configs.config = config;
    configs.timing = m_scenario->timing;
    configs.configChanges = changes;
    auto [settings, problems] = readSettingsByCycle(configs);
    if (!settings) {
        return {{}, std::move(problems)};
    }
    Meter meter;
    return {Model(*m_scenario, std::move(*settings), m_strategy, m_firstPolicy.get(), meter), std::move(problems)};
}

std::shared_ptr<const Policy> Model::changeIn(std::int64_t cycle, const Policy& before, Meter& meter) const {
    const auto change = m_settings->find(cycle);
    if (cycle == 0 || change == m_settings->end()) {
        return nullptr;
    }
    // Jobs that are in the queue keep their submitters.
    Settings settings = change->second;
    settings.schedd.uidDomain = before.settings.schedd.uidDomain;
    settings.schedd.accountingDomain = before.settings.schedd.accountingDomain;
    return policyFor(std::move(settings), &before, meter);
}

std::shared_ptr<const Policy> Model::policyFor(Settings settings, const Policy* like, Meter& meter) const {
    auto catalogue = like != nullptr && giveTheSameAds(like->settings, settings)
                         ? like->plan.catalogue
                         : std::make_shared<const Catalogue>(catalogueOf(*m_scenario, settings, meter));
    followTiming(*m_scenario, settings);
    const auto policy =
        std::make_shared<Policy>(Policy{settings, MatchPlan(catalogue, settings, 0, m_strategy, meter)});
    for (std::size_t negotiator = 1; negotiator < settings.negotiatorCount(); ++negotiator) {
        policy->otherPlans.emplace_back(catalogue, settings, negotiator, m_strategy, meter);
    }
    return policy;
}

} // namespace quotalab
