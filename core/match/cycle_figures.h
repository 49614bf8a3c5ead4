#pragma once

#include "core/accountant/accountant.h"

namespace quotalab {

/// The submitter that the negotiator is serving, and in whose turn.
struct Serving {
    SubmitterId submitter;
    GroupId negotiatingGroup;
    bool autoregroup = false;
};

/// The figures that the negotiator adds to ads in the course of a cycle.
///
/// HTCondor judges every slot as a search begins. We judge a slot only when the search gets to it, which may be after
/// further matches, so this class can also show usage as it was when the search began.
class CycleFigures {
public:
    /// The accountant must outlive it.
    explicit CycleFigures(const Accountant& accountant) : accountant(accountant) {}

    const Accountant& accountant;
    Table<GroupId, double> quotas;         ///< It is empty without groups.
    Table<GroupId, double> previousQuotas; ///< They are as the last cycle left them, and empty in the first.
    std::optional<Serving> serving;
    /// It counts the cycle's servings, so that random() draws afresh in each.
    std::uint64_t servingNumber = 0;
    bool showsStartOfSearch = false;

    double usage(SubmitterId submitter) const { return shown(m_submittersAtStart, submitter); }
    double usage(GroupId group) const { return shown(m_groupsAtStart, group); }

    void beginSearch() { ++m_search; }
    /// Remembers the usage of a submitter whose usage is about to change.
    void remember(SubmitterId submitter) {
        remember(m_submittersAtStart, submitter);
        remember(m_groupsAtStart, accountant.groupOf(submitter));
    }

private:
    struct Remembered {
        std::uint64_t search = 0;
        double usage = 0;
    };

    template <typename Key>
    void remember(Table<Key, Remembered>& atStart, Key key) {
        if (Remembered& remembered = atStart.grownTo(key); remembered.search != m_search) {
            remembered = {m_search, accountant.usage(key)};
        }
    }
    template <typename Key>
    double shown(const Table<Key, Remembered>& atStart, Key key) const {
        const bool hasChanged = showsStartOfSearch && key.index() < atStart.size() && atStart[key].search == m_search;
        return hasChanged ? atStart[key].usage : accountant.usage(key);
    }

    std::uint64_t m_search = 1;
    Table<SubmitterId, Remembered> m_submittersAtStart;
    Table<GroupId, Remembered> m_groupsAtStart;
};

} // namespace quotalab
