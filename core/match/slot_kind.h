#pragma once

namespace quotalab {

enum class SlotKind {
    Static,
    Partitionable,
    Consumption, ///< Partitionable, with a consumption policy.
};

} // namespace quotalab
