#pragma once

#include "core/simulation/ledger/cycle_facts.h"

namespace quotalab {

/// Splits the free slots' size among its causes. It also notes in each group's entry what the group waited for, and
/// what quota it held without using it.
void splitFreeCapacity(const CycleFacts& facts, LedgerEntry& entry);

} // namespace quotalab
