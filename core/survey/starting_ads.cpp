#include "core/survey/starting_ads.h"

#include "core/survey/starting_pool.h"

namespace quotalab {

struct StartingAds::State {
    State(Scenario source, const Settings& settings, Side side)
        : scenario(std::move(source)), pool(scenario, settings), side(side),
          inPoolOrder(pool.state.startds.inPoolOrder()) {}

    AdPair slot(std::size_t index) const { return pool.matcher.pair(pool.state.startds[inPoolOrder[index]]); }
    const classad::Ad& job(std::size_t index) const { return pool.model.catalogue().jobs[BatchId(index)].ad; }

    Scenario scenario;
    StartingPool pool;
    Side side;
    std::vector<SlotId> inPoolOrder;
};

StartingAds::StartingAds(Scenario scenario, const Settings& settings, Side side)
    : m_state(std::make_unique<State>(std::move(scenario), settings, side)) {}
StartingAds::StartingAds(StartingAds&&) noexcept = default;
StartingAds& StartingAds::operator=(StartingAds&&) noexcept = default;
StartingAds::~StartingAds() = default;

std::size_t StartingAds::size() const {
    return m_state->side == Side::Slot ? m_state->inPoolOrder.size() : m_state->scenario.jobs.size();
}

classad::Ad StartingAds::ad(std::size_t index) const {
    return m_state->side == Side::Slot ? m_state->slot(index).slotAd() : m_state->job(index);
}

classad::Value StartingAds::evaluate(const classad::Expression& expression, std::size_t index) const {
    if (m_state->side == Side::Slot) {
        return m_state->slot(index).evaluate(expression);
    }
    const StartTime& start = m_state->scenario.startTime;
    Random random = Random(m_state->scenario.seed).branch(index);
    classad::Environment environment{.now = start.sinceEpoch, .utcOffset = start.utcOffset, .random = &random};
    return classad::evaluate(expression, &m_state->job(index), nullptr, environment);
}

std::vector<std::size_t> StartingAds::select(const classad::Expression& constraint, const Progress& progress) const {
    std::vector<std::size_t> selected;
    const auto total = static_cast<std::int64_t>(size());
    for (std::size_t index = 0; index < size() && (!progress || progress(static_cast<std::int64_t>(index), total));
         ++index) {
        if (evaluate(constraint, index).isTrue()) {
            selected.push_back(index);
        }
    }
    return selected;
}

} // namespace quotalab
