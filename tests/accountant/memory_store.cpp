#include "tests/accountant/memory_store.h"

namespace quotalab {

Outcome<StoredAccountant> MemoryStore::load() {
    std::map<std::string, Account> byName = m_singleAccounts;
    for (const Account& account : m_accounts) {
        byName.try_emplace(account.name, account);
    }
    StoredAccountant stored;
    for (const auto& [name, account] : byName) {
        stored.accounts.push_back(account);
    }
    for (const SlotId slot : m_matches.ids()) {
        if (!m_matches[slot].submitter.empty()) {
            stored.matches.emplace(slot, m_matches[slot]);
        }
    }
    return {std::move(stored)};
}

Problems MemoryStore::writeMatches(std::span<const MatchChange> changes, Sync sync) {
    for (const MatchChange& change : changes) {
        MatchRecord& record = m_matches.grownTo(change.slot);
        record.submitter = change.account != nullptr ? std::string_view(change.account->name) : "";
        record.weight = change.weight;
    }
    m_syncs += sync == Sync::Yes ? 1 : 0;
    return {};
}

Problems MemoryStore::commitAccounts(std::span<const Account* const> accounts) {
    m_singleAccounts.clear();
    m_accounts.resize(accounts.size());
    for (std::size_t index = 0; index < accounts.size(); ++index) {
        m_accounts[index] = *accounts[index];
    }
    ++m_syncs;
    return {};
}

Problems MemoryStore::commitAccount(const Account& account) {
    m_singleAccounts[account.name] = account;
    ++m_syncs;
    return {};
}

} // namespace quotalab
