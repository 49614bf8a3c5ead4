#pragma once

#include "core/accountant/store.h"
#include "core/base/id_set.h"
#include "core/quota/group_tree.h"

#include <map>

namespace quotalab {

/// What has happened to the match records since they were last asked for.
struct MatchChanges {
    std::vector<MatchChange> records; ///< They point into the accountant.
    std::int64_t lost = 0;
};

/// The accountant keeps priorities, and the match records that say who is charged for what. Every figure moves at once
/// with every match. It is a value in memory; commit.h brings a store up to date with it.
class Accountant {
public:
    /// Both must outlive it and its copies, or last until reconfigure().
    Accountant(const NegotiatorSettings& settings, const GroupTree& tree);

    /// Opens an account with no usage. With a factor of 0, the settings give it one when it is first met.
    SubmitterId open(Account account);

    /// The negotiator has seen this submitter, so from now on its factor is fixed and its account is stored.
    void meet(SubmitterId submitter);

    /// The store holds a record of this slot from an earlier run, which the next commit drops or replaces.
    void forgetStoredMatch(SlotId slot) { m_storedSlots.push_back(slot); }

    /// Finds every submitter's group in a new tree. Factors stay as they are. Before 25.10.1, so does the usage under
    /// each group's name: a group that loses a submitter goes on being charged for the slots that it held.
    void reconfigure(const NegotiatorSettings& settings, const GroupTree& tree);
    /// Sets each group's usage to that of its submitters, as a negotiator does when it starts.
    void recountGroups();

    /// Moves every priority toward its usage, by the half-life.
    void age(double seconds);

    /// Charges the slot to this submitter, in place of any other. Before 25.10.1, a record of the same submitter
    /// keeps its old weight.
    void charge(SlotId slot, SubmitterId submitter, double weight);
    void discharge(SlotId slot);
    /// Charges for a match of this cycle. What becomes of a holder's charge depends on HTCondor's version.
    void chargeMatch(SlotId slot, SubmitterId submitter, double weight);

    /// Charges for part of a slot, until dischargeParts().
    void chargePart(SubmitterId submitter, double weight);
    void dischargeParts();

    /// Does what a crash does to records that were not synced. Their usage stands until dischargeParts().
    void loseMatchRecords();

    MatchChanges takeMatchChanges();
    /// Returns the accounts that a store must hold.
    std::vector<const Account*> accountsMet() const;

    /// Returns who is charged for the slot, if anyone is.
    SubmitterId chargedFor(SlotId slot) const {
        return slot.index() < m_records.size() ? m_records[slot].submitter : SubmitterId();
    }
    /// Says that the slot will soon be charged.
    void prefetch(SlotId slot) const { m_records.prefetch(slot); }

    const Account& account(SubmitterId submitter) const { return m_submitters[submitter].account; }
    IdRange<SubmitterId> submitters() const { return m_submitters.ids(); }
    GroupId groupOf(SubmitterId submitter) const { return m_submitters[submitter].group; }
    double usage(SubmitterId submitter) const { return account(submitter).usage; }
    /// The submitter must have been met.
    double effectivePriority(SubmitterId submitter) const { return account(submitter).effectivePriority(); }

    /// Returns the usage of the group's own submitters.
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

    /// Newer versions count all usage afresh in each cycle, and older ones only add and take away.
    bool recountsEachCycle() const { return !m_settings->dischargesPreempted; }
    double firstFactor(const Submitter& submitter) const;
    void addUsage(SubmitterId submitter, double weight);

    const NegotiatorSettings* m_settings;
    const GroupTree* m_tree;
    Table<SubmitterId, Submitter> m_submitters;
    Table<GroupId, GroupUsage> m_groups;
    std::map<std::string, double> m_usageAtReconfig; ///< It is by group name, and outlasts a group that is removed.
    Table<SlotId, Charge> m_records;
    std::vector<Charge> m_parts;
    IdCollector<SlotId> m_changedSlots;
    std::vector<SlotId> m_storedSlots;
    std::int64_t m_recordsLost = 0;
};

} // namespace quotalab
