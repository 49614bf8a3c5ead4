#pragma once

#include "core/simulation/group_rows.h"
#include "core/simulation/result.h"
#include "core/simulation/state.h"

namespace quotalab {

/// Sums what each group's jobs did after the warm-up, for Result::totals.
class TotalsRecorder {
public:
    explicit TotalsRecorder(const Model& model);

    /// Adds the interval that has just ended, in which the pool had this size.
    void addInterval(const State& state, const GroupRows& rows, Seconds length, double poolSize);
    /// The state is that in which the run ended, if it has one. Its jobs that have yet to start are counted too.
    RunTotals take(const std::optional<State>& state, const GroupRows& rows);

private:
    void makeRoomFor(const GroupRows& rows);

    Seconds m_warmUp;
    bool m_isWarm = false;
    RunTotals m_totals;
};

} // namespace quotalab
