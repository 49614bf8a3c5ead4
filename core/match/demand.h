#pragma once

#include "core/match/pairing.h"

namespace quotalab {

/// What a job takes of a slot, if the slot holds enough. A static or dynamic slot is taken whole.
std::optional<Resources> demandOn(const Slot& slot, Pairing& pairing, const Catalogue& catalogue);

/// The cores and memory that a job asks of any slot: 0 where it is not a plain number.
Resources leastRequestOf(const classad::Ad& job);

} // namespace quotalab
