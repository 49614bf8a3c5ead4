#pragma once

#include "core/simulation/ledger/ledger.h"

namespace quotalab {

/// Says in a sentence or two how much of the pool ran jobs, and where the rest went. It is empty for an empty pool.
std::string summaryOf(const Ledger& ledger);

} // namespace quotalab
