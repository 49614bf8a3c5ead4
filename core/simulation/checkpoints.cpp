#include "core/simulation/checkpoints.h"

#include <algorithm>

namespace quotalab {

void Checkpoints::afterInterval(const State& state, Seconds /*length*/) {
    constexpr std::int64_t mostStates = 24;
    constexpr std::int64_t fewestCyclesApart = 8;
    // A slot or a request takes about 250 bytes of a state, so this keeps the checkpoints near 300 MiB.
    constexpr std::int64_t mostSlotsAndRequests = 1'300'000;
    const auto size = static_cast<std::int64_t>(state.pool.startds.capacity() + m_model.catalogue().requests.size());
    const std::int64_t states = std::min(mostStates, mostSlotsAndRequests / (size + 1));
    const std::int64_t cycles = m_model.scenario().cycles;
    const std::int64_t since = state.cyclesDone - (m_taken.empty() ? 0 : m_taken.back().state.cyclesDone);
    if (since >= std::max(fewestCyclesApart, cycles / (states + 1) + 1) && state.cyclesDone < cycles) {
        m_taken.push_back({state, *m_bookkeeper});
    }
}

const Checkpoints::Checkpoint* Checkpoints::before(std::int64_t cycle) const {
    const auto after =
        std::ranges::upper_bound(m_taken, cycle, {}, [](const Checkpoint& each) { return each.state.cyclesDone; });
    return after == m_taken.begin() ? nullptr : &*std::prev(after);
}

} // namespace quotalab
