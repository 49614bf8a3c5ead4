#include "core/solver/sketch.h"

#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "core/fixes/recipes.h"
#include "core/model/model.h"
#include "core/scenario/situations.h"
#include "core/scenario/workload.h"
#include "core/solver/quota_plan.h"
#include "core/survey/machine_fits.h"

#include <numeric>
#include <ranges>

namespace quotalab {
namespace {

std::string switchText(bool isOn) {
    return isOn ? "true" : "false";
}

} // namespace

Drafter::Drafter(const Scenario& scenario, Settings settings, std::span<const Situation> situations,
                 std::vector<std::string> keep)
    : m_scenario(scenario), m_settings(std::move(settings)), m_keep(std::move(keep)),
      m_inEffect(config::knobsSetIn(scenario.config)), m_tree(m_settings.negotiator.groups),
      m_stages(poolStagesOf(scenario, situations)),
      m_poolSize(startingPoolSize(scenario, Model(scenario, m_settings).firstPolicy()->plan)),
      m_widestJobs(m_tree.size()),
      m_surplus(switchOf("GROUP_ACCEPT_SURPLUS", m_settings.negotiator.acceptSurplus, &GroupSettings::acceptSurplus)),
      m_autoregroup(switchOf("GROUP_AUTOREGROUP", m_settings.negotiator.autoregroup, &GroupSettings::autoregroup)) {
    for (const Batch& batch : scenario.jobs) {
        for (GroupId group = m_tree.deepestOn(batch.group); group.valid(); group = m_tree[group].parent) {
            m_widestJobs[group] = std::max(m_widestJobs[group], batch.cpus);
        }
    }
}

Drafter::Switch Drafter::switchOf(const std::string& knob, bool isOnForPool, bool GroupSettings::* flag) const {
    Switch found{knob, isOnForPool, {}};
    for (const bool isOn : {false, true}) {
        const GroupTree tree(
            readSettings(withKnob(m_scenario.config, knob, switchText(isOn))).settings.negotiator.groups);
        for (const GroupId id : tree.ids()) {
            found.withPoolKnob.at(isOn ? 1 : 0).push_back(tree[id].settings.*flag);
        }
    }
    return found;
}

bool Drafter::mustKeep(std::string_view knob) const {
    return std::ranges::any_of(m_keep, [&](std::string_view kept) {
        return kept.ends_with('*') ? startsWithIgnoringCase(knob, kept.substr(0, kept.size() - 1))
                                   : equalIgnoringCase(knob, kept);
    });
}

bool Drafter::isPromised(GroupId group, bool (*kind)(const Promise&)) const {
    return std::ranges::any_of(m_scenario.promises, [&](const Promise& promise) {
        return kind(promise) && equalIgnoringCase(promise.group, m_tree[group].settings.name);
    });
}

bool Drafter::mayBorrow(GroupId group, const Sketch& sketch) const {
    const bool isCapped = isPromised(group, [](const Promise& promise) { return promise.isCap(); });
    const bool isGuest = isPromised(group, [](const Promise& each) { return each.kind == PromiseKind::LeftoversOnly; });
    const bool isTop = m_tree[group].parent == GroupTree::root;
    const bool isNarrow = m_widestJobs[group] < m_widestJobs[GroupTree::root];
    const bool isBarred = (isCapped && (sketch.holdsToCaps || sketch.borrowing == Borrowing::All)) ||
                          (isGuest && sketch.shutsOutGuests) ||
                          (isTop && sketch.borrowing == Borrowing::WithinParents) ||
                          (isNarrow && sketch.borrowing == Borrowing::WideJobs);
    return !isBarred;
}

Promise Drafter::floorForStarts(const Promise& promise) const {
    const auto length = static_cast<Seconds>(m_scenario.cycles * m_settings.negotiator.interval);
    double busyCores = 0;
    for (const Batch& batch : m_scenario.jobs) {
        if (isInSubtree(batch.group, promise.group)) {
            const Seconds runtime =
                std::reduce(batch.runtimes.begin(), batch.runtimes.end()) / static_cast<double>(batch.runtimes.size());
            // The first jobs come together, and only so many can follow each other in the promised time.
            busyCores += static_cast<double>(batch.cpus) *
                         (expectedArrivals(batch, m_scenario.startTime, length) * runtime / length +
                          static_cast<double>(batch.count) / (1 + std::floor(promise.amount / runtime)));
        }
    }
    // Jobs that come at random bunch up by about the square root of their number.
    return {PromiseKind::Cores, promise.group, std::ceil(busyCores + 2 * std::sqrt(busyCores))};
}

void Drafter::addQuotas(const Sketch& sketch, ConfigEdits& edits) const {
    const double cores = poolTotalOf(m_scenario, "", 0);
    if (!sketch.quotasFor || cores <= 0 || m_poolSize <= 0) {
        return;
    }
    std::vector<Promise> wanted;
    for (std::size_t index = 0; index < m_scenario.promises.size(); ++index) {
        const Promise& promise = m_scenario.promises[index];
        if (const double factor = (*sketch.quotasFor)[index]; factor > 0) {
            wanted.push_back(promise.kind == PromiseKind::StartWithin ? floorForStarts(promise) : promise);
            wanted.back().amount *= factor;
        }
    }
    const auto isFixed = [&](GroupId group) {
        const std::string& name = m_tree[group].settings.name;
        return !isKnobName(name) || mustKeep(quotaKnobName(name, QuotaKind::Static)) ||
               mustKeep(quotaKnobName(name, QuotaKind::Dynamic));
    };
    for (const QuotaSetting& quota : planQuotas({m_tree, m_stages, m_poolSize / cores, wanted, isFixed})) {
        edits.push_back(quotaKnobs(quota, m_tree[m_tree.at(quota.group)].settings.quotaKind));
    }
}

/// It takes whichever value of the pool's knob needs fewer lines. A group for which nothing is wanted stays as it is.
void Drafter::addSwitch(const Switch& each, const std::function<std::optional<bool>(GroupId)>& wanted,
                        ConfigEdits& edits) const {
    const auto editsWith = [&](bool isOn) {
        ConfigEdits lines;
        if (isOn != each.isOnForPool) {
            lines.push_back({{each.knob, switchText(isOn)}});
        }
        for (std::size_t index = 1; index < m_tree.size(); ++index) {
            const bool flag = wanted(GroupId(index)).value_or(each.withPoolKnob.at(each.isOnForPool ? 1 : 0)[index]);
            if (flag != each.withPoolKnob.at(isOn ? 1 : 0)[index]) {
                lines.push_back({{each.knob + "_" + m_tree[GroupId(index)].settings.name, switchText(flag)}});
            }
        }
        return lines;
    };
    const ConfigEdits asToday = editsWith(each.isOnForPool);
    const ConfigEdits flipped = editsWith(!each.isOnForPool);
    const ConfigEdits& fewer = flipped.size() < asToday.size() && !mustKeep(each.knob) ? flipped : asToday;
    edits.insert(edits.end(), fewer.begin(), fewer.end());
}

ConfigEdits Drafter::editsOf(const Sketch& sketch) const {
    ConfigEdits edits;
    addQuotas(sketch, edits);
    const auto unlessBarred = [&](std::optional<bool> otherwise) {
        return [&, otherwise](GroupId group) { return mayBorrow(group, sketch) ? otherwise : false; };
    };
    addSwitch(m_surplus, unlessBarred(sketch.borrowing == Borrowing::All ? std::optional(true) : std::nullopt), edits);
    addSwitch(m_autoregroup, unlessBarred(sketch.regroups), edits);
    // A later lever has the last word on a knob that two of them set.
    std::set<std::string> seen;
    for (const auto& [lever, set] : std::views::reverse(sketch.knobs)) {
        KnobSet knobs = set;
        std::erase_if(knobs, [&](const KnobValue& knob) { return !seen.insert(knob.name).second; });
        edits.push_back(std::move(knobs));
    }
    const auto changesNothing = [&](const KnobValue& knob) {
        const auto set = m_inEffect.find(lowerCase(knob.name));
        const config::Knob* known = config::findKnob(knob.name);
        return set != m_inEffect.end()
                   ? equalIgnoringCase(set->second.value, knob.value)
                   : knob.value.empty() || (known != nullptr && equalIgnoringCase(known->defaultValue, knob.value));
    };
    for (KnobSet& knobs : edits) {
        std::erase_if(knobs, [&](const KnobValue& knob) {
            return changesNothing(knob) || mustKeep(knob.name) || !isKnobName(knob.name);
        });
    }
    std::erase_if(edits, [](const KnobSet& knobs) { return knobs.empty(); });
    return edits;
}

} // namespace quotalab
