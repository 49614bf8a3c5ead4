#pragma once

#include "core/backtest/backtest.h"
#include "core/backtest/replay.h"

namespace quotalab {

class Model;

/// What a backtest was made from.
struct BacktestSources {
    const History& history;
    const Stretch& stretch;
    const Replay& replay;
    const Model& model; ///< It is the replay's.
};

/// Gives a backtest whose rows are done its caveats and, if its error is large, its reasons.
void explain(Backtest& test, const BacktestSources& sources);

} // namespace quotalab
