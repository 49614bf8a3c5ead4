#pragma once

#include "core/config/knob_values.h"
#include "core/solver/needs.h"
#include "core/solver/prover.h"

#include <set>

namespace quotalab {

/// A lever is one decision about a config. A sketch has one position for each.
enum class Lever {
    Quotas,
    Caps,
    Borrowing,
    Guests,
    Regrouping,
    Oversubscription,
    Order,
    ClaimLife,
    Leftovers,
    Turns,
    Rounds,
    ScheddLimit,
    SlotWeight,
    Preemption,
    Victims,
    Retirement,
    Draining,
};

/// Says which groups may use quota that others leave unused.
enum class Borrowing {
    AsToday,
    All,
    WideJobs,      ///< Groups whose jobs are all narrower than the pool's widest may not.
    WithinParents, ///< Top groups may not.
};

/// A candidate config, as decisions. With none of them made, it is today's.
struct Sketch {
    /// If it has a value, the quotas are planned anew, for each promise's amount times its entry.
    std::optional<std::vector<double>> quotasFor{};
    Borrowing borrowing = Borrowing::AsToday;
    bool holdsToCaps = false;    ///< Groups with a cap borrow nothing.
    bool shutsOutGuests = false; ///< Nor do groups that are to get only leftovers.
    std::optional<bool> regroups{};
    std::set<std::string> favoured{}; ///< An order or a preemption policy may prefer these groups' subtrees.
    std::map<Lever, KnobSet> knobs{}; ///< The other levers have their knobs here.
};

/// What the solver knows of the site, and how it writes a sketch as changes to the site's config.
class Drafter {
public:
    /// The scenario must outlive it. `keep` is SolveOptions::keep.
    Drafter(const Scenario& scenario, Settings settings, std::span<const Situation> situations,
            std::vector<std::string> keep);

    const Scenario& scenario() const { return m_scenario; }
    const Settings& settings() const { return m_settings; }
    const GroupTree& tree() const { return m_tree; }
    const std::vector<PoolStage>& stages() const { return m_stages; }
    double poolSize() const { return m_poolSize; }
    /// Returns the most cores that a job of the group's subtree asks for.
    std::int64_t widestJobOf(GroupId group) const { return m_widestJobs[group]; }

    /// Returns only what differs from today and may be changed.
    ConfigEdits editsOf(const Sketch& sketch) const;

private:
    /// How the groups stand on one of the two switches by which they borrow, with the pool's own knob off and on.
    struct Switch {
        std::string knob;
        bool isOnForPool = false;
        std::array<std::vector<bool>, 2> withPoolKnob;
    };

    Switch switchOf(const std::string& knob, bool isOnForPool, bool GroupSettings::* flag) const;
    bool mustKeep(std::string_view knob) const;
    bool isPromised(GroupId group, bool (*kind)(const Promise&)) const;
    bool mayBorrow(GroupId group, const Sketch& sketch) const;
    void addQuotas(const Sketch& sketch, ConfigEdits& edits) const;
    void addSwitch(const Switch& each, const std::function<std::optional<bool>(GroupId)>& wanted,
                   ConfigEdits& edits) const;
    /// Returns a floor that lets the group's own load start at once.
    Promise floorForStarts(const Promise& promise) const;

    const Scenario& m_scenario;
    Settings m_settings;
    std::vector<std::string> m_keep;
    config::SetKnobs m_inEffect;
    GroupTree m_tree;
    std::vector<PoolStage> m_stages;
    double m_poolSize = 0;
    Table<GroupId, std::int64_t> m_widestJobs;
    Switch m_surplus;
    Switch m_autoregroup;
};

} // namespace quotalab
