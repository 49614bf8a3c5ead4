#include "core/accountant/memory_store.h"

#include <algorithm>

namespace quotalab {

Outcome<StoredAccountant> MemoryStore::load() {
    StoredAccountant stored;
    for (const auto& [name, account] : m_accounts) {
        stored.accounts.push_back(account);
    }
    std::ranges::sort(stored.accounts, {}, &Account::name);
    for (const SlotId slot : m_matches.ids()) {
        if (m_matches[slot]) {
            stored.matches.emplace(slot, *m_matches[slot]);
        }
    }
    return {std::move(stored)};
}

Problems MemoryStore::writeMatches(std::span<const MatchChange> changes) {
    for (const MatchChange& change : changes) {
        auto& record = m_matches.grownTo(change.slot);
        if (change.account == nullptr) {
            record.reset();
        } else {
            record = {change.account->name, change.weight};
        }
    }
    return {};
}

Problems MemoryStore::commitAccounts(std::span<const Account* const> accounts) {
    for (const Account* account : accounts) {
        m_accounts[account->name] = *account;
    }
    return {};
}

} // namespace quotalab
