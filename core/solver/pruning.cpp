#include "core/solver/pruning.h"

#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "core/config/knobs.h"
#include "core/quota/quotas.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

/// Returns the parents whose children's fractions add up to more than 1. HTCondor would rescale those, and then no
/// number in the config would mean what it says.
std::set<std::string> overbookedParentsIn(const Config& config) {
    std::map<std::string, double> sums;
    for (const GroupSettings& group : readSettings(config).settings.negotiator.groups) {
        sums[lowerCase(parentName(group.name))] += group.quotaKind == QuotaKind::Dynamic ? group.quota : 0;
    }
    std::set<std::string> parents;
    for (const auto& [parent, sum] : sums) {
        if (sum > 1 + negligible) {
            parents.insert(parent);
        }
    }
    return parents;
}

/// Returns the lower-case name of the parent, if the knobs set a quota.
std::optional<std::string> parentOfQuota(const KnobSet& knobs) {
    const config::KnobUse use = config::knobUsedBy(knobs.back().name);
    const bool isQuota = use.knob != nullptr && use.knob->isPerGroup() && use.knob->name.starts_with("GROUP_QUOTA_");
    return isQuota ? std::optional(lowerCase(parentName(use.variablePart))) : std::nullopt;
}

class Pruner {
public:
    Pruner(ConfigEdits edits, const Goal& goal, std::vector<Trial> trials, Prover& prover)
        : m_edits(std::move(edits)), m_goal(goal), m_trials(std::move(trials)), m_prover(prover) {}

    Pruned run() {
        // An edit that was needed only beside one that has gone since gets another look.
        for (std::size_t before = 0; std::exchange(before, m_edits.size()) != m_edits.size();) {
            m_neededBy.clear();
            for (const KnobSet& knobs : ConfigEdits(m_edits.rbegin(), m_edits.rend())) {
                tryWithoutSiblings(knobs);
            }
            for (const KnobSet& knobs : ConfigEdits(m_edits.rbegin(), m_edits.rend())) {
                tryWithout([&](const KnobSet& each) { return each.back().name == knobs.back().name; });
            }
        }
        Pruned pruned{m_edits};
        for (const KnobSet& knobs : m_edits) {
            for (const KnobValue& knob : knobs) {
                pruned.changes.push_back({knob, m_neededBy[knobs.back().name]});
            }
        }
        return pruned;
    }

private:
    /// A quota that only makes room for its siblings' is needed by whatever needs those.
    void tryWithoutSiblings(const KnobSet& knobs) {
        if (const auto parent = parentOfQuota(knobs); parent && !m_neededBy.contains(knobs.back().name)) {
            tryWithout([&](const KnobSet& each) { return parentOfQuota(each) == parent; }, true);
        }
    }

    void tryWithout(const std::function<bool(const KnobSet&)>& isLeftOut, bool areAllSiblings = false) {
        ConfigEdits fewer = m_edits;
        if (std::erase_if(fewer, isLeftOut) == 0 ||
            (!areAllSiblings && !std::ranges::includes(overbookedParentsIn(m_prover.configOf(m_edits)),
                                                       overbookedParentsIn(m_prover.configOf(fewer))))) {
            return;
        }
        const std::optional<std::size_t> miss = m_prover.firstMiss(fewer, m_trials, m_goal);
        if (!miss) {
            m_edits = std::move(fewer);
            return;
        }
        // A trial that shows one edit to be needed is likely to show the next.
        const auto telling = m_trials.begin() + static_cast<std::ptrdiff_t>(*miss);
        std::rotate(m_trials.begin(), telling, telling + 1);
        const std::vector<std::size_t> missed = m_goal.missedIn(m_prover.run(fewer, {m_trials.data(), 1}));
        for (const KnobSet& knobs : m_edits) {
            if (isLeftOut(knobs)) {
                m_neededBy[knobs.back().name] = missed;
            }
        }
    }

    ConfigEdits m_edits;
    const Goal& m_goal;
    std::vector<Trial> m_trials;
    Prover& m_prover;
    std::map<std::string, std::vector<std::size_t>> m_neededBy; ///< They are by the name of an edit's last knob.
};

} // namespace

Pruned prune(ConfigEdits edits, const Goal& goal, std::vector<Trial> trials, Prover& prover) {
    return Pruner(std::move(edits), goal, std::move(trials), prover).run();
}

} // namespace quotalab
