#pragma once

#include "core/accountant/accountant.h"
#include "core/base/meter.h"

namespace quotalab {

/// What the accountant's store went through in one commit.
struct StoreTally {
    std::int64_t syncs = 0;               ///< The store's own housekeeping is left out.
    std::int64_t matchRecordsWritten = 0; ///< Dropped records count too.
    std::int64_t matchRecordsLost = 0;
};

/// Writes the match records that changed, without a sync, and then every account in one synced batch.
Outcome<StoreTally> commit(AccountantStore& store, const Accountant& accountant, const MatchChanges& changes);

/// Writes the same, one synced record at a time, as HTCondor once did.
Outcome<StoreTally> commitEachRecord(AccountantStore& store, const Accountant& accountant, const MatchChanges& changes,
                                     Meter& meter);

} // namespace quotalab
