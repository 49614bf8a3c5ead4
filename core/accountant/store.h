#pragma once

#include "core/accountant/ids.h"
#include "core/base/problem.h"

#include <map>
#include <span>

namespace quotalab {

inline constexpr double bestPriority = 0.5;

/// What the accountant must not forget about a submitter.
struct Account {
    std::string name;
    double priority = bestPriority; ///< Without its factor. Lower is better.
    double priorityFactor = 0;
    double usage = 0;            ///< The weight of its match records.
    double accumulatedUsage = 0; ///< In weight-seconds.
    double floor = 0;
    double ceiling = -1; ///< Negative for none.

    double effectivePriority() const { return priority * priorityFactor; }
    bool operator==(const Account&) const = default;
};

/// Who is charged for a slot.
struct MatchRecord {
    std::string submitter;
    double weight = 0;

    bool operator==(const MatchRecord&) const = default;
};

struct MatchChange {
    SlotId slot;
    const Account* account = nullptr; ///< Null where the record is dropped.
    double weight = 0;
};

struct StoredAccountant {
    std::vector<Account> accounts; ///< By name.
    std::map<SlotId, MatchRecord> matches;

    bool operator==(const StoredAccountant&) const = default;
};

/// Whether a write waits for the disk.
enum class Sync { No, Yes };

/// Where the accountant keeps its books. Not for use from two threads at once.
class AccountantStore {
public:
    virtual ~AccountantStore() = default;

    virtual Outcome<StoredAccountant> load() = 0;

    /// These need no sync: a lost match record is rebuilt from its slot in the next cycle.
    virtual Problems writeMatches(std::span<const MatchChange> changes, Sync sync) = 0;

    /// Replaces all the accounts or none, and waits for the disk once.
    virtual Problems commitAccounts(std::span<const Account* const> accounts) = 0;
    /// Replaces or adds one, and waits for the disk.
    virtual Problems commitAccount(const Account& account) = 0;

    /// How often it has waited for the disk, its own housekeeping included.
    virtual std::int64_t syncCount() const = 0;
};

} // namespace quotalab
