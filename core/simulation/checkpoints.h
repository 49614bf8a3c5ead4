#pragma once

#include "core/simulation/ledger/bookkeeper.h"

#include <deque>

namespace quotalab {

/// Copies of a run's state at even steps, from which any of its cycles can soon be run again. Once the run has ended,
/// any thread may use them. The scenario must outlive them.
class Checkpoints final : public Observer {
public:
    struct Checkpoint {
        State state;
        Bookkeeper bookkeeper;
    };

    /// To observe a run it needs the run's bookkeeper, which must come before it among the observers.
    explicit Checkpoints(Model model, const Bookkeeper* bookkeeper = nullptr)
        : m_model(std::move(model)), m_bookkeeper(bookkeeper) {}

    void afterInterval(const State& state, Seconds length) override;

    const Model& model() const { return m_model; }
    /// Returns the latest from which this cycle is still to come, or null if there is none.
    const Checkpoint* before(std::int64_t cycle) const;

private:
    Model m_model;
    const Bookkeeper* m_bookkeeper;
    std::deque<Checkpoint> m_taken;
};

} // namespace quotalab
