#include "core/quota/targets.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

constexpr double crumb = 1e-9;

double roundedTo(double number, int decimals) {
    const double scale = std::pow(10.0, decimals);
    return std::round(number * scale) / scale;
}

/// The shortest decimal that gives `amount` of `whole` to within a thousandth, and no less than its whole cores,
/// because the negotiator cuts 4.9999999 to 4.
double fractionFor(double amount, double whole) {
    const double exact = std::clamp(amount / whole, 0.0, 1.0);
    const double wholeCores = std::floor(amount + crumb);
    for (int decimals = 1; decimals <= 12; ++decimals) {
        const double nearest = roundedTo(exact, decimals);
        for (const double fraction : {nearest, roundedTo(nearest + std::pow(10.0, -decimals), decimals)}) {
            if (fraction <= 1 && std::abs(fraction * whole - amount) < 1e-3 && fraction * whole >= wholeCores) {
                return fraction;
            }
        }
    }
    return exact;
}

/// Rounding must not take fractions past 1, which would rescale them all. The largest gives way.
void keepWithinOne(std::vector<QuotaSetting>& settings) {
    const auto fractionOf = [](const QuotaSetting& setting) {
        return setting.kind == QuotaKind::Dynamic ? setting.quota : 0;
    };
    double sum = 0;
    for (const QuotaSetting& setting : settings) {
        sum += fractionOf(setting);
    }
    if (sum > 1 + crumb) {
        double& largest = std::ranges::max_element(settings, {}, fractionOf)->quota;
        largest = std::max(0.0, roundedTo(largest - (sum - 1), 12));
    }
}

std::vector<QuotaSetting> onlyChanged(std::vector<QuotaSetting> settings, const GroupTree& tree) {
    std::erase_if(settings, [&](const QuotaSetting& setting) {
        const GroupSettings& now = tree[tree.at(setting.group)].settings;
        return now.quotaKind == setting.kind && now.quota == setting.quota;
    });
    return settings;
}

} // namespace

QuotaPlanner::QuotaPlanner(const GroupTree& tree, double poolSize, bool oversubscribed)
    : m_tree(tree), m_quotas(assignQuotas(tree, poolSize, oversubscribed)) {}

double QuotaPlanner::remainderOf(GroupId parent) const {
    double rest = amountOf(parent);
    for (const GroupId child : m_tree[parent].children) {
        rest -= amountOf(child);
    }
    return rest > crumb ? rest : 0;
}

std::vector<QuotaPlanner::Wish> QuotaPlanner::childrenAsTheyAre(GroupId parent) const {
    std::vector<Wish> wishes;
    for (const GroupId child : m_tree[parent].children) {
        wishes.push_back({child, m_tree[child].settings.quotaKind, amountOf(child)});
    }
    return wishes;
}

std::vector<QuotaSetting> QuotaPlanner::settingsFor(GroupId parent, const std::vector<Wish>& wishes) const {
    double forDynamic = amountOf(parent);
    for (const Wish& wish : wishes) {
        forDynamic -= wish.kind == QuotaKind::Static ? roundedTo(wish.amount, 3) : 0;
    }
    std::vector<QuotaSetting> settings;
    for (const auto& [group, kind, amount] : wishes) {
        const GroupSettings& now = m_tree[group].settings;
        const bool sameKind = kind == now.quotaKind;
        QuotaSetting& setting = settings.emplace_back(QuotaSetting{now.name, kind, sameKind ? now.quota : 0});
        // With nothing to divide, every fraction gives the same.
        const bool holds = kind == QuotaKind::Static
                               ? std::abs(setting.quota - amount) < crumb
                               : forDynamic <= crumb || std::abs(setting.quota * forDynamic - amount) < crumb;
        if (!holds && amountOf(parent) > 0) {
            setting.quota = kind == QuotaKind::Static ? roundedTo(amount, 3) : fractionFor(amount, forDynamic);
        }
    }
    if (forDynamic > crumb) {
        keepWithinOne(settings);
    }
    return onlyChanged(std::move(settings), m_tree);
}

std::vector<QuotaSetting> QuotaPlanner::target(GroupId group, double amount, bool siblingsFill) const {
    const GroupId parent = m_tree[group].parent;
    amount = std::clamp(amount, 0.0, amountOf(parent));
    std::vector<Wish> wishes = childrenAsTheyAre(parent);
    double others = 0;
    for (const Wish& wish : wishes) {
        others += wish.group == group ? 0 : wish.amount;
    }
    const double room = amountOf(parent) - amount;
    const double wanted = std::clamp(siblingsFill ? others + amountOf(group) - amount : others, 0.0, room);
    for (Wish& wish : wishes) {
        wish.amount = wish.group == group ? amount : others > 0 ? wish.amount * (wanted / others) : 0;
    }
    return settingsFor(parent, wishes);
}

std::vector<QuotaSetting> QuotaPlanner::trade(GroupId to, GroupId from, double amount) const {
    const GroupId parent = m_tree[to].parent;
    amount = std::clamp(amount, -amountOf(to), from.valid() ? amountOf(from) : remainderOf(parent));
    std::vector<Wish> wishes = childrenAsTheyAre(parent);
    for (Wish& wish : wishes) {
        wish.amount += wish.group == to ? amount : wish.group == from ? -amount : 0;
    }
    return amount == 0 ? std::vector<QuotaSetting>() : settingsFor(parent, wishes);
}

std::vector<QuotaSetting> QuotaPlanner::switchKind(GroupId group, QuotaKind kind) const {
    std::vector<Wish> wishes = childrenAsTheyAre(m_tree[group].parent);
    std::ranges::find(wishes, group, &Wish::group)->kind = kind;
    return settingsFor(m_tree[group].parent, wishes);
}

std::vector<QuotaSetting> QuotaPlanner::normalise(GroupId parent) const {
    const std::vector<GroupId>& children = m_tree[parent].children;
    const bool anyDynamic = std::ranges::any_of(
        children, [&](GroupId child) { return m_tree[child].settings.quotaKind == QuotaKind::Dynamic; });
    const QuotaKind kind = anyDynamic ? QuotaKind::Dynamic : QuotaKind::Static;
    std::vector<QuotaSetting> settings;
    double sum = 0;
    for (const GroupId child : children) {
        if (const GroupSettings& now = m_tree[child].settings; now.quotaKind == kind) {
            settings.push_back({now.name, kind, now.quota});
            sum += now.quota;
        }
    }
    const double whole = anyDynamic ? 1 : amountOf(parent);
    double rest = whole;
    for (QuotaSetting& setting : settings) {
        const double share = sum > 0 ? setting.quota / sum : 1 / static_cast<double>(settings.size());
        setting.quota = roundedTo(share * whole, anyDynamic ? 6 : 3);
        rest -= setting.quota;
    }
    if (!settings.empty()) {
        double& largest = std::ranges::max_element(settings, {}, &QuotaSetting::quota)->quota;
        largest = roundedTo(largest + rest, 6);
    }
    return onlyChanged(std::move(settings), m_tree);
}

std::vector<QuotaSetting> QuotaPlanner::shareEvenly(GroupId parent) const {
    std::vector<Wish> wishes = childrenAsTheyAre(parent);
    for (Wish& wish : wishes) {
        wish = {wish.group, QuotaKind::Dynamic, amountOf(parent) / static_cast<double>(wishes.size())};
    }
    return settingsFor(parent, wishes);
}

double QuotaPlanner::roundStep(GroupId group) const {
    const double whole = amountOf(m_tree[group].parent);
    const bool anyStatic = std::ranges::any_of(childrenAsTheyAre(m_tree[group].parent),
                                               [](const Wish& wish) { return wish.kind == QuotaKind::Static; });
    return anyStatic || whole <= 0 ? std::pow(10.0, std::floor(std::log10(std::max(whole / 100, 1.0)))) : whole / 100;
}

} // namespace quotalab
