#pragma once

#include "core/accountant/store.h"

#include <string_view>

// The accountant's keys and values in LevelDB. docs/accountant.md has the layout.
namespace quotalab::records {

inline constexpr std::string_view formatKey = "format";
inline constexpr std::string_view formatPrefix = "quotalab-accountant ";
inline constexpr int formatVersion = 2;

struct Record {
    std::string key;
    std::string value;
};

// These reuse the strings of `record`, because a cycle writes many.

/// All the accounts in one record, which LevelDB writes many times faster than one for each.
void encode(std::span<const Account* const> accounts, Record& record);
/// A single account, which counts in place of the one of its name among all.
void encode(const Account& account, Record& record);
void encode(const MatchChange& change, Record& record);

/// Gathers a database's records, in any order.
class Decoder {
public:
    /// False if it is none of the above.
    bool add(std::string_view key, std::string_view value);

    StoredAccountant stored() const;
    const std::vector<std::string>& keysOfSingleAccounts() const { return m_singleKeys; }

private:
    bool addAccounts(std::string_view value);
    bool addMatch(std::string_view slot, std::string_view value);

    std::map<std::string, Account> m_accounts;
    std::map<SlotId, MatchRecord> m_matches;
    std::vector<std::string> m_singleKeys;
};

} // namespace quotalab::records
