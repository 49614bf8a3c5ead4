#include "core/accountant/records.h"

#include <QtEndian>

#include <array>
#include <cmath>

namespace quotalab::records {
namespace {

constexpr std::string_view accountPrefix = "account/";
constexpr std::string_view matchPrefix = "match/";
constexpr std::array accountFields = {&Account::priority,         &Account::priorityFactor, &Account::usage,
                                      &Account::accumulatedUsage, &Account::floor,          &Account::ceiling};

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

bool decodeAccount(std::string_view name, std::string_view value, StoredAccountant& stored) {
    if (value.size() != accountFields.size() * sizeof(double)) {
        return false;
    }
    Account& account = stored.accounts.emplace_back(Account{std::string(name)});
    for (const auto field : accountFields) {
        account.*field = takeNumber<double>(value);
    }
    return account.priority >= bestPriority && account.priorityFactor >= 1 &&
           std::isfinite(account.effectivePriority());
}

bool decodeMatch(std::string_view slot, std::string_view value, StoredAccountant& stored) {
    if (slot.size() != sizeof(quint32) || value.size() < sizeof(double)) {
        return false;
    }
    const auto weight = takeNumber<double>(value);
    stored.matches[SlotId(takeNumber<quint32>(slot))] = {std::string(value), weight};
    return true;
}

} // namespace

void encode(const Account& account, Record& record) {
    record.key.assign(accountPrefix).append(account.name);
    record.value.clear();
    for (const auto field : accountFields) {
        appendNumber(record.value, account.*field);
    }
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

bool decode(std::string_view key, std::string_view value, StoredAccountant& stored) {
    if (key.starts_with(accountPrefix)) {
        return decodeAccount(key.substr(accountPrefix.size()), value, stored);
    }
    return key.starts_with(matchPrefix) && decodeMatch(key.substr(matchPrefix.size()), value, stored);
}

} // namespace quotalab::records
