#include "core/accountant/commit.h"

namespace quotalab {

Outcome<StoreTally> commit(AccountantStore& store, const Accountant& accountant, const MatchChanges& changes) {
    Problems problems = store.writeMatches(changes.records, Sync::No);
    if (problems.empty()) {
        problems = store.commitAccounts(accountant.accountsMet());
    }
    if (!problems.empty()) {
        return {{}, std::move(problems)};
    }
    return {
        StoreTally{.syncs = 1, .matchRecordsWritten = std::ssize(changes.records), .matchRecordsLost = changes.lost}};
}

Outcome<StoreTally> commitEachRecord(AccountantStore& store, const Accountant& accountant, const MatchChanges& changes,
                                     Meter& meter) {
    constexpr std::int64_t stepsOfASync = 1000;
    for (const MatchChange& change : changes.records) {
        meter.tick(stepsOfASync);
        if (Problems problems = store.writeMatches({&change, 1}, Sync::Yes); !problems.empty()) {
            return {{}, std::move(problems)};
        }
    }
    // This loop must not be stopped, or the accounts would be of two cycles.
    const std::vector<const Account*> accounts = accountant.accountsMet();
    for (const Account* account : accounts) {
        if (Problems problems = store.commitAccount(*account); !problems.empty()) {
            return {{}, std::move(problems)};
        }
    }
    const std::int64_t records = std::ssize(changes.records);
    return {StoreTally{.syncs = records + std::ssize(accounts), .matchRecordsWritten = records}};
}

} // namespace quotalab
