#pragma once

#include "core/simulation/ledger/cycle_facts.h"

namespace quotalab {

/// What earlier cycles have left, for one group, that explains later shortfalls.
struct Backstory {
    /// It holds this beyond its fair share, by how it came to. What it got because another group could not use it
    /// stands as CauseKind::HeldQuota.
    Split excess;
    /// Since it last had its fair share, some of what it could not use has gone to others.
    bool wasPassedOver = false;
};

void followBackstories(const CycleFacts& facts, std::vector<Backstory>& stories);

/// Fills in what each waiting group is due, and splits what it lacks. The entry must have the unused capacity.
void splitShortfalls(const CycleFacts& facts, const std::vector<Backstory>& stories, LedgerEntry& entry);

/// Returns the idle batches, each with what holds it back.
std::vector<IdleBatch> withHoldups(const CycleFacts& facts, const std::vector<Backstory>& stories, LedgerEntry& entry);

} // namespace quotalab
