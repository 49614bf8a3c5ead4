#pragma once

#include "core/base/meter.h"
#include "core/base/progress.h"
#include "core/match/match_plan.h"
#include "core/scenario/config_changes.h"

namespace quotalab {

/// One config, compiled against the scenario's ads. A run has a new one after each config change.
struct Policy {
    Settings settings;
    MatchPlan plan; ///< This is the shown negotiator's, and the pool goes by it too.
    std::vector<MatchPlan> otherPlans{};

    const MatchPlan& planAt(std::size_t negotiator) const {
        return negotiator == 0 ? plan : otherPlans[negotiator - 1];
    }
    const Catalogue& catalogue() const { return *plan.catalogue; }
};

/// A scenario that has been checked, and whose ads and config have been parsed and analysed. It never changes and is
/// cheap to copy, so any number of runs can share one. The scenario must outlive it and all that is made from it.
class Model {
public:
    /// Gives no model if the scenario or its config has errors, or if the work is cancelled.
    static Outcome<Model> compile(const Scenario& scenario, const Progress& progress = {},
                                  MatchStrategy strategy = MatchStrategy::Classes);
    /// Compiles a scenario that has passed checkScenario() under these settings alone, in place of its own config.
    Model(const Scenario& scenario, const Settings& settings);

    /// Returns the same pool and load under another config and changes to it, which costs no parsing of ads.
    Outcome<Model> withConfig(const Config& config, const std::vector<ConfigChange>& changes) const;

    const Scenario& scenario() const { return *m_scenario; }
    const SettingsByCycle& settings() const { return *m_settings; }
    const std::shared_ptr<const Policy>& firstPolicy() const { return m_firstPolicy; }
    const Catalogue& catalogue() const { return m_firstPolicy->catalogue(); }

    /// Returns the policy that takes over from `before` in this cycle, or null if there is no config change there.
    std::shared_ptr<const Policy> changeIn(std::int64_t cycle, const Policy& before, Meter& meter) const;

private:
    Model(const Scenario& scenario, SettingsByCycle settings, MatchStrategy strategy, const Policy* like, Meter& meter);
    std::shared_ptr<const Policy> policyFor(Settings settings, const Policy* like, Meter& meter) const;

    const Scenario* m_scenario;
    std::shared_ptr<const SettingsByCycle> m_settings;
    MatchStrategy m_strategy;
    std::shared_ptr<const Policy> m_firstPolicy;
};

} // namespace quotalab
