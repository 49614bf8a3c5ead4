#pragma once

#include "core/pool/pool.h"

namespace quotalab {

/// The slots that a run starts with, for questions that need no run. It is for use by one thread at a time.
struct StartingPool {
    /// The scenario must have passed checkScenario(), and must outlive it.
    StartingPool(const Scenario& scenario, const Settings& settings) : model(scenario, settings) {
        Pool(scenario, *model.firstPolicy(), state, matcher).populate();
    }
    StartingPool(const StartingPool&) = delete;
    StartingPool& operator=(const StartingPool&) = delete;

    const Model model;
    Meter meter;
    Matcher matcher{model.firstPolicy()->plan, meter};
    PoolState state{model};
};

} // namespace quotalab
