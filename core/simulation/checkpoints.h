#pragma once

#include "core/simulation/runner.h"

#include <deque>

namespace quotalab {

/// Copies of a run's state at even steps, from which any of its cycles can soon be run again. Once the run has ended,
/// any thread may use them. The scenario must outlive them.
class Checkpoints final : public Observer {
public:
    explicit Checkpoints(Model model) : m_model(std::move(model)) {}

    void afterInterval(const State& state, Seconds length) override;

    const Model& model() const { return m_model; }
    /// Returns the latest state from which this cycle is still to come, or null if there is none.
    const State* before(std::int64_t cycle) const;

private:
    Model m_model;
    std::deque<State> m_states;
};

} // namespace quotalab
