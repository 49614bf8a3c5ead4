#pragma once

#include "core/accountant/store.h"

#include <string_view>

// The accountant's keys and values in LevelDB. docs/accountant.md has the layout.
namespace quotalab::records {

inline constexpr std::string_view formatKey = "format";
inline constexpr std::string_view formatPrefix = "quotalab-accountant ";
inline constexpr int formatVersion = 1;

struct Record {
    std::string key;
    std::string value;
};

/// These reuse the strings of `record`, because a cycle writes one record for every submitter.
void encode(const Account& account, Record& record);
void encode(const MatchChange& change, Record& record);

/// Adds an account or a match record to `stored`. False if it is neither.
bool decode(std::string_view key, std::string_view value, StoredAccountant& stored);

} // namespace quotalab::records
