#include "core/solver/needs.h"

#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "core/promises/promise_words.h"
#include "core/prose/prose.h"
#include "core/quota/quotas.h"
#include "core/scenario/pool_edits.h"
#include "core/scenario/situations.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

double fractionOf(const Promise& promise, const PoolStage& stage) {
    const double total = stage.totalOf(promise.resource);
    return promise.isFraction() ? promise.amount : total > 0 ? promise.amount / total : 0;
}

/// Looks for floors that ask for more than a cap above them allows, or than the pool has.
class Overbooking {
public:
    Overbooking(const GroupTree& tree, std::span<const Promise> promises, const PoolStage& stage, double tolerance)
        : m_tree(tree), m_promises(promises), m_stage(stage), m_tolerance(tolerance) {}

    /// Without a cap, it is the pool's total of the resource that is overbooked.
    std::optional<Conflict> under(std::optional<std::size_t> cap, const std::string& resource) const {
        const GroupId top = cap ? m_tree.find(m_promises[*cap].group) : GroupTree::root;
        const double room = cap ? fractionOf(m_promises[*cap], m_stage) : 1;
        const auto isTooMuch = [&](const std::vector<std::size_t>& floors) {
            return needOf(floors, top) * (1 - m_tolerance) > room * (cap ? 1 + m_tolerance : 1) + negligible;
        };
        std::vector<std::size_t> floors = floorsOf(resource);
        if (!top.valid() || !isTooMuch(floors)) {
            return {};
        }
        // Dropping the smallest first leaves the fewest.
        std::ranges::stable_sort(floors, {}, [&](std::size_t each) { return fractionOf(m_promises[each], m_stage); });
        for (const std::size_t floor : std::vector(floors)) {
            std::vector<std::size_t> others = floors;
            std::erase(others, floor);
            floors = isTooMuch(others) ? others : floors;
        }
        const Promise unit{.kind = PromiseKind::Cores, .resource = m_promises[floors.front()].resource};
        const double total = m_stage.totalOf(resource);
        const std::string reason = "In the situation " + m_stage.situation + ", " +
                                   valueText(unit, needOf(floors, top) * total) + " are promised" +
                                   (cap ? " to groups that may hold " : ", and the pool has ") +
                                   prose::figure(room * total) + ".";
        if (cap) {
            floors.push_back(*cap);
        }
        std::ranges::sort(floors);
        return Conflict{floors, true, reason};
    }

private:
    std::vector<std::size_t> floorsOf(const std::string& resource) const {
        std::vector<std::size_t> floors;
        for (std::size_t index = 0; index < m_promises.size(); ++index) {
            const Promise& promise = m_promises[index];
            // Such a group keeps its own load, and so may never ask for its floor.
            const bool keepsItsLoad = std::ranges::any_of(m_promises, [&](const Promise& other) {
                return other.kind == PromiseKind::StartWithin && isInSubtree(promise.group, other.group);
            });
            if (promise.isFloor() && equalIgnoringCase(promise.resource, resource) && !keepsItsLoad) {
                floors.push_back(index);
            }
        }
        return floors;
    }

    double needOf(const std::vector<std::size_t>& floors, GroupId top) const {
        std::vector<Promise> chosen;
        std::ranges::transform(floors, std::back_inserter(chosen), [&](std::size_t each) { return m_promises[each]; });
        return needsOf(m_tree, chosen, m_stage)[top].least;
    }

    const GroupTree& m_tree;
    std::span<const Promise> m_promises;
    const PoolStage& m_stage;
    double m_tolerance;
};

} // namespace

double PoolStage::totalOf(const std::string& resource) const {
    return totals.at(lowerCase(resource));
}

std::vector<PoolStage> poolStagesOf(const Scenario& scenario, std::span<const Situation> situations) {
    std::set<std::string> resources{""};
    for (const Promise& promise : scenario.promises) {
        resources.insert(lowerCase(promise.resource));
    }
    std::vector<PoolStage> stages;
    for (const Situation& situation : situations) {
        Scenario pool;
        pool.machines = scenario.machines;
        pool.events = scenario.events;
        scalePool(pool, situation.pool);
        std::vector<Seconds> times{0};
        std::ranges::transform(pool.events, std::back_inserter(times), &PoolEvent::at);
        const auto [lowest, highest] =
            std::ranges::minmax(times, {}, [&](Seconds at) { return poolTotalOf(pool, "", at); });
        for (const Seconds time : {highest, lowest}) {
            PoolStage stage{situation.name, {}, situation.isBusy && situation.idle.empty() && time == highest};
            for (const std::string& resource : resources) {
                stage.totals[resource] = poolTotalOf(pool, resource, time);
            }
            const auto same = std::ranges::find(stages, stage.totals, &PoolStage::totals);
            if (same == stages.end() && stage.totalOf("") > 0) {
                stages.push_back(std::move(stage));
            } else if (same != stages.end() && stage.provesConflicts && !same->provesConflicts) {
                *same = std::move(stage);
            }
        }
    }
    return stages;
}

Table<GroupId, Need> needsOf(const GroupTree& tree, std::span<const Promise> promises, const PoolStage& stage) {
    Table<GroupId, Need> needs(tree.size());
    for (const Promise& promise : promises) {
        const GroupId group = promise.isOfGroup() ? tree.find(promise.group) : GroupId();
        if (group.valid() && promise.isFloor()) {
            needs[group].least = std::max(needs[group].least, fractionOf(promise, stage));
        } else if (group.valid() && promise.isCap()) {
            needs[group].most = std::min(needs[group].most, fractionOf(promise, stage));
        } else if (group.valid() && promise.kind == PromiseKind::LeftoversOnly) {
            needs[group].most = 0;
        }
    }
    Table<GroupId, double> below(tree.size());
    for (std::size_t index = tree.size(); index-- > 0;) {
        const GroupId group(index);
        needs[group].least = std::max(needs[group].least, below[group]);
        if (group != GroupTree::root) {
            below[tree[group].parent] += needs[group].least;
        }
    }
    return needs;
}

std::optional<Conflict> conflictOfAmounts(const GroupTree& tree, std::span<const Promise> promises,
                                          std::span<const PoolStage> stages, double tolerance) {
    std::optional<Conflict> smallest;
    const auto consider = [&](std::optional<Conflict> conflict) {
        if (conflict && (!smallest || conflict->promises.size() < smallest->promises.size())) {
            smallest = std::move(conflict);
        }
    };
    for (const PoolStage& stage : stages) {
        if (!stage.provesConflicts) {
            continue;
        }
        const Overbooking overbooking(tree, promises, stage, tolerance);
        for (const auto& [resource, total] : stage.totals) {
            consider(overbooking.under({}, resource));
        }
        for (std::size_t index = 0; index < promises.size(); ++index) {
            consider(promises[index].isCap() ? overbooking.under(index, promises[index].resource) : std::nullopt);
        }
    }
    return smallest;
}

} // namespace quotalab
