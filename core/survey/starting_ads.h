#pragma once

#include "core/base/progress.h"
#include "core/classad/ad.h"
#include "core/config/settings.h"
#include "core/match/side.h"
#include "core/scenario/scenario.h"

namespace quotalab {

/// The ads of one side as a run starts: every slot in pool order, or one job of every batch. An ad is put together only
/// when it is asked for. For use by one thread at a time.
class StartingAds {
public:
    /// The scenario must have passed checkScenario().
    StartingAds(Scenario scenario, const Settings& settings, Side side);
    StartingAds(StartingAds&&) noexcept;
    StartingAds& operator=(StartingAds&&) noexcept;
    ~StartingAds();

    std::size_t size() const;
    classad::Ad ad(std::size_t index) const;
    /// With the ad as MY, and no TARGET.
    classad::Value evaluate(const classad::Expression& expression, std::size_t index) const;

    /// The ads for which the constraint is true. If it is cancelled, those found so far.
    std::vector<std::size_t> select(const classad::Expression& constraint, const Progress& progress = {}) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace quotalab
