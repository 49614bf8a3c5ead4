#pragma once

#include "core/accountant/store.h"

#include <unordered_map>

namespace quotalab {

/// For previews and trials. It never fails and never syncs.
class MemoryStore final : public AccountantStore {
public:
    Outcome<StoredAccountant> load() override;
    Problems writeMatches(std::span<const MatchChange> changes) override;
    Problems commitAccounts(std::span<const Account* const> accounts) override;
    std::int64_t syncCount() const override { return 0; }

private:
    std::unordered_map<std::string, Account> m_accounts;
    Table<SlotId, std::optional<MatchRecord>> m_matches;
};

} // namespace quotalab
