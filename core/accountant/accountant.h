#pragma once

#include "core/accountant/store.h"
#include "core/base/meter.h"
#include "core/quota/group_tree.h"

namespace quotalab {

/// What the accountant's store went through from one commit to the next.
struct StoreTally {
    std::int64_t syncs = 0;               ///< Without the store's own housekeeping.
    std::int64_t matchRecordsWritten = 0; ///< Or dropped.
    std::int64_t matchRecordsLost = 0;
};

/// Priorities, and the match records that say who is charged for what. Every figure moves at once with every match.
/// It works in memory, and commit() brings a store up to date.
class Accountant {
public:
    /// Both must outlive it.
    Accountant(const Settings& settings, const GroupTree& tree);

    /// Opens an account with no usage. With a factor of 0, the settings give it one when it is first met.
    SubmitterId open(Account account);

    /// The negotiator has seen this submitter, so from now on its factor is fixed and its account is stored.
    void meet(SubmitterId submitter);

    /// The store holds a record of this slot from an earlier run, which the next commit drops or replaces.
    void forgetStoredMatch(SlotId slot) { m_changedSlots.push_back(slot); }

    /// After the tree has changed: finds every submitter's group again. Factors stay as they are.
    void regroup();

    /// Moves every priority toward its usage, by the half-life.
    void age(double seconds);

    /// Charges the slot to this submitter, in place of any other. A record of the same submitter stays as it is.
    void charge(SlotId slot, SubmitterId submitter, double weight);
    void discharge(SlotId slot);

    /// Charges for part of a slot, until dischargeParts().
    void chargePart(SubmitterId submitter, double weight);
    void dischargeParts();

    /// What a crash does to records that were not synced. Their usage stands until dischargeParts().
    void loseMatchRecords();

    /// Writes the match records that changed, without a sync, and then every account in one synced batch.
    Outcome<StoreTally> commit(AccountantStore& store);
    /// Writes the same, one synced record at a time, as HTCondor once did.
    Outcome<StoreTally> commitEachRecord(AccountantStore& store, Meter& meter);

    const Account& account(SubmitterId submitter) const { return m_submitters[submitter].account; }
    IdRange<SubmitterId> submitters() const { return m_submitters.ids(); }
    GroupId groupOf(SubmitterId submitter) const { return m_submitters[submitter].group; }
    double usage(SubmitterId submitter) const { return account(submitter).usage; }
    /// Of a submitter that has been met.
    double effectivePriority(SubmitterId submitter) const { return account(submitter).effectivePriority(); }

    /// Of the group's own submitters.
    double usage(GroupId group) const { return m_groups[group].own; }
    double subtreeUsage(GroupId group) const;

private:
    struct Submitter {
        Account account;
        GroupId group;
    };
    struct GroupUsage {
        double own = 0;
        mutable std::optional<double> subtree{};
    };
    struct Charge {
        SubmitterId submitter; ///< Not valid where there is no record.
        double weight = 0;
    };

    double firstFactor(const Submitter& submitter) const;
    void addUsage(SubmitterId submitter, double weight);
    std::vector<MatchChange> takeMatchChanges();
    std::vector<const Account*> accountsMet() const;

    const Settings& m_settings;
    const GroupTree& m_tree;
    Table<SubmitterId, Submitter> m_submitters;
    Table<GroupId, GroupUsage> m_groups;
    Table<SlotId, Charge> m_records;
    std::vector<Charge> m_parts;
    std::vector<SlotId> m_changedSlots;
    std::int64_t m_recordsLost = 0;
};

} // namespace quotalab
