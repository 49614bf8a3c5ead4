#pragma once

namespace quotalab {

enum class MatchStrategy {
    Classes,   ///< Ads that no expression can tell apart are evaluated as one, and results are kept while they hold.
    EveryPair, ///< Every request meets every slot, every time, as in HTCondor. It is the reference for the other.
};

} // namespace quotalab
