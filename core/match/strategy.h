#pragma once

namespace quotalab {

enum class MatchStrategy {
    Classes,   ///< Ads that no expression can tell apart are evaluated as one, and results are kept while they hold.
    EveryPair, ///< Every request against every slot, every time, as HTCondor does. The reference for the other.
};

} // namespace quotalab
