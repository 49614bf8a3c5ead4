// Quotas that do not come to what they seem to say.

#include "core/base/text.h"
#include "core/config/edit.h"
#include "core/quota/share.h"
#include "core/quota/targets.h"
#include "core/scenario/plain.h"
#include "core/validation/subject.h"

#include <algorithm>
#include <cmath>

namespace quotalab::validation {
namespace {

constexpr double negligible = 1e-6;

Remedy settingQuotas(std::string label, std::vector<QuotaSetting> quotas) {
    return {std::move(label),
            [quotas = std::move(quotas)](Config config) { return withGroupQuotas(std::move(config), quotas); }};
}

class QuotaChecker {
public:
    QuotaChecker(const Subject& subject, Diagnoses& found)
        : m_subject(subject), m_tree(subject.tree), m_found(found),
          m_poolSize(subject.pool ? subject.pool->poolSize(subject.settings)
                                  : static_cast<double>(plainPool(subject.settings, {}).count)),
          m_planner(m_tree, m_poolSize, subject.settings.negotiator.allowOversubscription) {}

    void checkAll() {
        checkMissingQuotas();
        for (const GroupId id : m_tree.ids()) {
            checkBothKinds(id);
            checkFractions(id);
            checkStaticChildren(id);
        }
        checkCountedTwice();
        checkJobGroups();
    }

private:
    const std::string& nameOf(GroupId id) const { return m_tree[id].settings.name; }
    bool has(GroupId id, QuotaKind kind) const { return m_subject.knob(quotaKnobName(nameOf(id), kind)) != nullptr; }

    std::vector<GroupId> childrenOf(GroupId parent, QuotaKind kind) const {
        std::vector<GroupId> children = m_tree[parent].children;
        std::erase_if(children, [&](GroupId child) {
            return m_tree[child].settings.quotaKind != kind || m_tree[child].settings.quota == 0;
        });
        return children;
    }

    double sumOf(const std::vector<GroupId>& groups) const {
        double sum = 0;
        for (const GroupId id : groups) {
            sum += m_tree[id].settings.quota;
        }
        return sum;
    }

    std::vector<std::string> namesOf(const std::vector<GroupId>& groups) const {
        std::vector<std::string> names;
        names.reserve(groups.size());
        for (const GroupId id : groups) {
            names.push_back(nameOf(id));
        }
        return names;
    }

    void add(std::string code, Location where, std::string message, std::vector<std::string> groups,
             std::optional<Remedy> remedy) {
        m_found.push_back(warning(std::move(code), std::move(where), std::move(message)));
        m_found.back().groups = std::move(groups);
        m_found.back().remedy = std::move(remedy);
    }

    void checkMissingQuotas() {
        std::vector<std::string> names;
        std::vector<QuotaSetting> shares;
        for (const GroupId parent : m_tree.ids()) {
            std::vector<GroupId> bare = m_tree[parent].children;
            std::erase_if(bare, [&](GroupId id) {
                return has(id, QuotaKind::Static) || has(id, QuotaKind::Dynamic) || !isKnobName(nameOf(id));
            });
            const double left = 1 - sumOf(childrenOf(parent, QuotaKind::Dynamic));
            for (const GroupId id : bare) {
                names.push_back(nameOf(id));
                if (const double share = std::floor(1e4 * left / static_cast<double>(bare.size()) + negligible);
                    share > 0) {
                    shares.push_back({nameOf(id), QuotaKind::Dynamic, share / 1e4});
                }
            }
        }
        if (names.empty()) {
            return;
        }
        const bool one = names.size() == 1;
        add("no-quota", m_subject.placeOfNames(),
            counted(std::ssize(names), "group has", "groups have") + " no quota: " + listed(names) + ". " +
                (one ? "Its" : "Their") +
                " jobs run only on surplus that no sibling with a quota wants, or by autoregroup. Where that is "
                "meant, write a quota of 0.",
            names,
            shares.empty() ? std::nullopt
                           : std::optional(settingQuotas(one ? "Give it what its siblings leave"
                                                             : "Share out what their siblings leave, evenly",
                                                         shares)));
    }

    void checkBothKinds(GroupId id) {
        if (m_tree[id].settings.quotaKind != QuotaKind::Static || !has(id, QuotaKind::Dynamic)) {
            return;
        }
        const std::string dynamic = quotaKnobName(nameOf(id), QuotaKind::Dynamic);
        add("both-quotas", m_subject.knob(dynamic)->where,
            nameOf(id) + " has both kinds of quota. The static one of " + m_subject.amount(m_tree[id].settings.quota) +
                " wins, and " + dynamic + " is ignored.",
            {nameOf(id)}, Remedy{"Remove the dynamic quota", [dynamic](Config config) {
                                     return withoutKnob(std::move(config), dynamic);
                                 }});
    }

    void checkFractions(GroupId parent) {
        const std::vector<GroupId> children = childrenOf(parent, QuotaKind::Dynamic);
        const double sum = sumOf(children);
        if (sum <= 1 + negligible) {
            return;
        }
        std::vector<std::string> rescaled;
        rescaled.reserve(children.size());
        for (const GroupId id : children) {
            const double fraction = m_tree[id].settings.quota;
            rescaled.push_back(nameOf(id) + " from " + numberText(fraction) + " to " +
                               numberText(std::round(1e4 * fraction / sum) / 1e4));
        }
        add("fractions-above-one", m_subject.placeOfQuota(children.front()),
            "The dynamic quotas " + (parent == GroupTree::root ? "of the top groups" : "under " + nameOf(parent)) +
                " add up to " + numberText(std::round(1e6 * sum) / 1e6) + ", so HTCondor rescales " + listed(rescaled) +
                ".",
            namesOf(children), settingQuotas("Write the rescaled fractions", m_planner.normalise(parent)));
    }

    void checkStaticChildren(GroupId parent) {
        // Without a pool, only a static parent's size is known.
        const bool isKnown = m_subject.pool ? m_poolSize > 0 : m_tree[parent].settings.quotaKind == QuotaKind::Static;
        const std::vector<GroupId> children = childrenOf(parent, QuotaKind::Static);
        const double sum = sumOf(children);
        const double room = m_planner.amountOf(parent);
        if (!isKnown || (!m_subject.pool && parent == GroupTree::root) || sum <= room + negligible) {
            return;
        }
        const bool isRoot = parent == GroupTree::root;
        std::string message = "The static quotas of " + listed(namesOf(children)) + " come to " +
                              m_subject.amount(sum) + ", but " + (isRoot ? "the pool" : nameOf(parent)) + " has " +
                              m_subject.amount(room) + ". ";
        message += room <= 0 ? "So they get no quota at all."
                   : m_subject.settings.negotiator.allowOversubscription
                       ? "They stand as written, so whichever group is served first can leave the others short."
                       : "HTCondor rescales each to " + roundedText(100 * room / sum) + " % of its setting.";
        if (!childrenOf(parent, QuotaKind::Dynamic).empty()) {
            message += " Their dynamic siblings get nothing.";
        }
        std::vector<QuotaSetting> fitted;
        fitted.reserve(children.size());
        for (const GroupId id : children) {
            fitted.push_back(
                {nameOf(id), QuotaKind::Static, std::floor(m_tree[id].settings.quota * room / sum + negligible)});
        }
        add("static-beyond-parent", m_subject.placeOfQuota(children.front()), message, namesOf(children),
            room < 1 ? std::nullopt : std::optional(settingQuotas("Scale them down to fit", fitted)));
    }

    /// Without a pool, every group that has no subgroups is taken to be busy.
    Shares requests() const {
        Shares shares(m_tree.size());
        if (!m_subject.pool) {
            for (const GroupId id : m_tree.ids()) {
                shares[id].request = m_tree[id].children.empty() ? m_poolSize : 0;
            }
            return shares;
        }
        for (const auto& [group, demand] : m_subject.pool->demand) {
            shares[m_tree.deepestOn(group)].request +=
                m_subject.settings.negotiator.useWeightedDemand ? demand.cores : demand.jobs;
        }
        return shares;
    }

    void checkCountedTwice() {
        if (!m_subject.settings.negotiator.allowOversubscription) {
            return;
        }
        const Table<GroupId, GroupQuota> quotas = assignQuotas(m_tree, m_poolSize, true);
        Shares twice = requests();
        Shares once = twice;
        for (const GroupId id : m_tree.ids()) {
            twice[id].quota = quotas[id];
            once[id].quota = {quotas[id].subtree, m_planner.remainderOf(id)};
        }
        shareQuotas(m_tree, twice);
        shareQuotas(m_tree, once);
        const auto gain = [&](GroupId id) { return twice[id].allocated - once[id].allocated; };
        std::vector<GroupId> gainers;
        for (const GroupId id : m_tree.ids()) {
            // The negotiator cuts a limit to a whole number.
            if (std::floor(twice[id].allocated + negligible) > std::floor(once[id].allocated + negligible)) {
                gainers.push_back(id);
            }
        }
        if (gainers.empty()) {
            return;
        }
        const GroupId most = *std::ranges::max_element(gainers, {}, gain);
        GroupId parent = most;
        while (parent != GroupTree::root && m_tree[parent].children.empty()) {
            parent = m_tree[parent].parent;
        }
        add("parent-counted-twice", m_subject.placeOfQuota(parent == GroupTree::root ? most : parent),
            "With NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION on, as it is by default, a parent keeps its whole quota on "
            "top of what it hands to its subgroups. " +
                (m_subject.pool ? "Here " : "On " + m_subject.amount(m_poolSize) + " with every group busy, ") +
                nameOf(most) + " is allocated " + m_subject.amount(twice[most].allocated) + " in place of " +
                roundedText(once[most].allocated) + ", so the groups can be promised more than the pool has.",
            namesOf(gainers),
            settingKnob("Turn oversubscription off", "NEGOTIATOR_ALLOW_QUOTA_OVERSUBSCRIPTION", "false"));
    }

    void checkJobGroups() {
        if (!m_subject.pool) {
            return;
        }
        std::vector<std::string> unknown;
        std::vector<std::string> fates;
        std::size_t firstBatch = SIZE_MAX;
        for (const auto& [group, demand] : m_subject.pool->demand) {
            if (const GroupId charged = m_tree.deepestOn(group);
                !group.empty() && !equalIgnoringCase(nameOf(charged), group)) {
                unknown.push_back(group);
                fates.push_back("those of " + group + " count as " +
                                (charged == GroupTree::root ? "ungrouped" : nameOf(charged) + "'s own"));
                firstBatch = std::min(firstBatch, demand.firstBatch);
            }
        }
        if (unknown.empty()) {
            return;
        }
        const Remedy listing{"Add " + listed(unknown) + " to GROUP_NAMES",
                             [unknown](Config config) { return withGroupsAndAncestors(std::move(config), unknown); }};
        add("unknown-job-group", {"", 0, "jobs[" + std::to_string(firstBatch) + "].group"},
            "Some jobs name a group that the config does not have: " + listed(fates) + ".", {},
            std::ranges::all_of(unknown, isKnobName) ? std::optional(listing) : std::nullopt);
    }

    const Subject& m_subject;
    const GroupTree& m_tree;
    Diagnoses& m_found;
    double m_poolSize;
    QuotaPlanner m_planner;
};

} // namespace

void checkQuotas(const Subject& subject, Diagnoses& found) {
    QuotaChecker(subject, found).checkAll();
}

} // namespace quotalab::validation
