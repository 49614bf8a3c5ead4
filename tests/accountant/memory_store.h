#pragma once

#include "core/accountant/store.h"

namespace quotalab {

/// A plain store that never fails, against which the one on disk is checked.
class MemoryStore final : public AccountantStore {
public:
    Outcome<StoredAccountant> load() override;
    Problems writeMatches(std::span<const MatchChange> changes, Sync sync) override;
    Problems commitAccounts(std::span<const Account* const> accounts) override;
    Problems commitAccount(const Account& account) override;
    std::int64_t syncCount() const override { return m_syncs; }

private:
    std::vector<Account> m_accounts;
    std::map<std::string, Account> m_singleAccounts; ///< Newer than those.
    Table<SlotId, MatchRecord> m_matches;            ///< With no submitter where there is none.
    std::int64_t m_syncs = 0;
};

} // namespace quotalab
