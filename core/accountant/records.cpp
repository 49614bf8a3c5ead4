#include "core/accountant/records.h"

#include <QtEndian>

#include <algorithm>
#include <array>
#include <cmath>

namespace quotalab::records {
namespace {

constexpr std::string_view accountsKey = "accounts";
constexpr std::string_view accountPrefix = "account/";
constexpr std::string_view matchPrefix = "match/";
constexpr std::array accountFields = {&Account::priority,         &Account::priorityFactor, &Account::usage,
                                      &Account::accumulatedUsage, &Account::floor,          &Account::ceiling};
constexpr std::size_t figureBytes = accountFields.size() * sizeof(double);

template <typename Number>
void appendNumber(std::string& bytes, Number number) {
    std::array<char, sizeof number> encoded{};
    qToBigEndian(number, encoded.data());
    bytes.append(encoded.data(), encoded.size());
}

template <typename Number>
Number takeNumber(std::string_view& bytes) {
    const auto number = qFromBigEndian<Number>(bytes.data());
    bytes.remove_prefix(sizeof number);
    return number;
}

void appendFigures(std::string& bytes, const Account& account) {
    std::array<char, figureBytes> encoded{};
    for (std::size_t index = 0; index < accountFields.size(); ++index) {
        qToBigEndian(account.*accountFields[index], &encoded[index * sizeof(double)]);
    }
    bytes.append(encoded.data(), encoded.size());
}

std::optional<Account> accountOf(std::string_view name, std::string_view figures) {
    if (figures.size() != figureBytes) {
        return {};
    }
    Account account{std::string(name)};
    for (const auto field : accountFields) {
        account.*field = takeNumber<double>(figures);
    }
    const bool finite = std::ranges::all_of(accountFields, [&](auto field) { return std::isfinite(account.*field); });
    return finite && account.priority >= bestPriority && account.priorityFactor >= 1 ? std::optional(account)
                                                                                     : std::nullopt;
}

} // namespace

void encode(std::span<const Account* const> accounts, Record& record) {
    record.key = accountsKey;
    record.value.clear();
    for (const Account* account : accounts) {
        appendNumber(record.value, static_cast<quint32>(account->name.size()));
        record.value.append(account->name);
        appendFigures(record.value, *account);
    }
}

void encode(const Account& account, Record& record) {
    record.key.assign(accountPrefix).append(account.name);
    record.value.clear();
    appendFigures(record.value, account);
}

void encode(const MatchChange& change, Record& record) {
    record.key.assign(matchPrefix);
    appendNumber(record.key, static_cast<quint32>(change.slot.index()));
    record.value.clear();
    if (change.account != nullptr) {
        appendNumber(record.value, change.weight);
        record.value.append(change.account->name);
    }
}

bool Decoder::add(std::string_view key, std::string_view value) {
    if (key == accountsKey) {
        return addAccounts(value);
    }
    if (key.starts_with(matchPrefix)) {
        return addMatch(key.substr(matchPrefix.size()), value);
    }
    const auto single =
        key.starts_with(accountPrefix) ? accountOf(key.substr(accountPrefix.size()), value) : std::nullopt;
    if (single) {
        m_accounts[single->name] = *single;
        m_singleKeys.emplace_back(key);
    }
    return single.has_value();
}

bool Decoder::addAccounts(std::string_view value) {
    while (value.size() >= sizeof(quint32)) {
        const std::size_t nameBytes = takeNumber<quint32>(value);
        if (value.size() < nameBytes + figureBytes) {
            return false;
        }
        const std::optional<Account> account =
            accountOf(value.substr(0, nameBytes), value.substr(nameBytes, figureBytes));
        if (!account) {
            return false;
        }
        m_accounts.try_emplace(account->name, *account);
        value.remove_prefix(nameBytes + figureBytes);
    }
    return value.empty();
}

bool Decoder::addMatch(std::string_view slot, std::string_view value) {
    if (slot.size() != sizeof(quint32) || value.size() < sizeof(double)) {
        return false;
    }
    const auto weight = takeNumber<double>(value);
    m_matches[SlotId(takeNumber<quint32>(slot))] = {std::string(value), weight};
    return true;
}

StoredAccountant Decoder::stored() const {
    StoredAccountant stored{{}, m_matches};
    for (const auto& [name, account] : m_accounts) {
        stored.accounts.push_back(account);
    }
    return stored;
}

} // namespace quotalab::records
