#include "core/solver/quota_plan.h"

#include "core/config/group_edit.h"
#include "core/quota/quotas.h"

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

/// It has an amount of slot weight for each stage.
using Amounts = std::vector<double>;

/// How round the quotas are.
struct Grain {
    double ofFraction;
    int digitsOfStatic;
};
constexpr std::array grains{Grain{0.01, 2}, Grain{0.001, 3}, Grain{finestFraction, 9}};

double roundedUpTo(double value, double step) {
    return -wholePart(-value / step) / (1 / step);
}

double roundedDownTo(double value, double step) {
    return wholePart(value / step) / (1 / step);
}

/// A child whose quota is being fitted.
struct Child {
    GroupId id;
    QuotaKind kind = QuotaKind::Dynamic;
    std::optional<double> today{}; ///< It has none if the kind is new.
    bool isFixed = false;
    Amounts least{};
    Amounts most{};
    double todaysAmount = 0; ///< This is at the first stage.
    double quota = 0;
};

/// Divides one parent's amounts among its children.
class Division {
public:
    Division(std::vector<Child> children, const Amounts& received)
        : m_children(std::move(children)), m_received(received) {}

    /// Finds the roundest quotas that cover the needs, and returns the part of the needs that they cover.
    double settle() {
        // Where the needs cannot be covered anyway, round numbers are worth a little of them.
        constexpr double priceOfRoundness = 0.98;
        const double best = highestLevel(grains.back());
        constexpr double allButRounding = 0.999;
        const double enough = best > allButRounding ? std::min(best, 1.0) : best * priceOfRoundness;
        const Grain grain = *std::ranges::find_if(grains, [&](Grain each) { return highestLevel(each) >= enough; });
        fitsAt(highestLevel(grain), grain);
        return std::min(best, 1.0);
    }

    const std::vector<Child>& children() const { return m_children; }

private:
    /// Up to a level of 1 the children get that part of their needs, and at 2 all that they have today.
    double highestLevel(Grain grain) {
        constexpr int halvings = 20;
        if (fitsAt(2, grain)) {
            return 2;
        }
        double low = fitsAt(1, grain) ? 1 : 0;
        double high = low + 1;
        for (int step = 0; step < halvings; ++step) {
            const double middle = (low + high) / 2;
            (fitsAt(middle, grain) ? low : high) = middle;
        }
        return low;
    }

    bool fitsAt(double level, Grain grain) {
        double statics = 0;
        double fractions = 0;
        for (Child& child : m_children) {
            statics +=
                child.kind == QuotaKind::Static ? setQuota(child, Amounts(m_received.size(), 1), level, grain) : 0;
        }
        Amounts rest;
        std::ranges::transform(m_received, std::back_inserter(rest),
                               [&](double amount) { return std::max(amount - statics, negligible); });
        for (Child& child : m_children) {
            fractions += child.kind == QuotaKind::Dynamic ? setQuota(child, rest, level, grain) : 0;
        }
        // Siblings among which nothing is promised may stay as oversubscribed as they are.
        const bool hasNeeds =
            std::ranges::any_of(m_children, [](const Child& child) { return std::ranges::max(child.least) > 0; });
        return !hasNeeds || (fractions <= 1 + negligible && statics <= std::ranges::min(m_received) + negligible);
    }

    /// `unit` is what a quota of 1 gives at each stage.
    static double setQuota(Child& child, const Amounts& unit, double level, Grain grain) {
        if (child.isFixed) {
            return child.quota = child.today.value_or(0);
        }
        double least = 0;
        double most = std::numeric_limits<double>::infinity();
        for (std::size_t stage = 0; stage < unit.size(); ++stage) {
            least = std::max(least, child.least[stage] / unit[stage] * std::min(level, 1.0));
            most = std::min(most, child.most[stage] / unit[stage]);
        }
        const double wish = std::min(child.today.value_or(least > 0 ? least : child.todaysAmount / unit.front()), most);
        const double exact = least + std::max(wish - least, 0.0) * std::max(level - 1, 0.0);
        if (child.today && std::abs(exact - *child.today) < negligible) {
            return child.quota = *child.today;
        }
        const bool isStatic = child.kind == QuotaKind::Static;
        const auto stepFor = [&](double value) {
            // A whole number of cores is most likely the promised one, and so is round already.
            const bool isWhole = std::abs(value - std::round(value)) < negligible;
            return !isStatic ? grain.ofFraction
                   : isWhole ? 1
                             : std::max(1.0, std::pow(10, std::ceil(std::log10(value)) - grain.digitsOfStatic));
        };
        const double roundLeast = std::min(roundedUpTo(least, stepFor(least)), std::max(least, most));
        const double fine = isStatic ? 1 : finestFraction;
        // A small quota that nobody was promised is still not to be rounded away.
        const double step =
            exact < 10 * stepFor(exact) && exact > least ? std::max(fine, stepFor(exact) / 10) : stepFor(exact);
        return child.quota = std::max(roundedUpTo(roundLeast, fine), roundedDownTo(exact, step));
    }

    std::vector<Child> m_children;
    const Amounts& m_received;
};

/// An amount that is the same at every size is best given by a static quota, and any other by a fraction.
QuotaKind naturalKindOf(const Child& child) {
    const Amounts& amounts = std::ranges::max(child.least) > 0 ? child.least : child.most;
    const auto [smallest, largest] = std::ranges::minmax(amounts);
    if (child.isFixed || amounts.size() < 2 || largest == 0 || !std::isfinite(largest)) {
        return child.kind;
    }
    return largest - smallest < negligible * largest ? QuotaKind::Static : QuotaKind::Dynamic;
}

/// Whether it has both a floor and a cap, between which a quota of its kind could not stay at every size.
bool isWedged(const Child& child) {
    return naturalKindOf(child) != child.kind && std::isfinite(child.most.front()) && std::ranges::max(child.least) > 0;
}

std::vector<Child> divided(std::vector<Child> children, const Amounts& received) {
    const auto makeNatural = [](Child& child) {
        if (const QuotaKind kind = naturalKindOf(child); kind != child.kind) {
            child.kind = kind;
            child.today.reset();
        }
    };
    for (Child& child : children) {
        if (isWedged(child)) {
            makeNatural(child);
        }
    }
    Division asTheyAre(children, received);
    const double covered = asTheyAre.settle();
    std::ranges::for_each(children, makeNatural);
    Division natural(std::move(children), received);
    return covered < 1 && natural.settle() > covered ? natural.children() : asTheyAre.children();
}

} // namespace

std::vector<QuotaSetting> planQuotas(const QuotaBrief& brief) {
    const GroupTree& tree = brief.tree;
    if (brief.stages.empty()) {
        return {};
    }
    Table<GroupId, Amounts> received(tree.size());
    std::vector<Table<GroupId, Need>> needs;
    for (const PoolStage& stage : brief.stages) {
        received[GroupTree::root].push_back(stage.totalOf("") * brief.weightPerCore);
        needs.push_back(needsOf(tree, brief.promises, stage));
    }
    const Amounts pool = received[GroupTree::root];
    const Table<GroupId, GroupQuota> today = assignQuotas(tree, pool.front(), false);
    std::vector<QuotaSetting> changed;
    for (const GroupId parent : tree.ids()) {
        std::vector<Child> children;
        for (const GroupId id : tree[parent].children) {
            const GroupSettings& own = tree[id].settings;
            Child& child = children.emplace_back(Child{id, own.quotaKind, own.quota, brief.isFixed(id)});
            child.todaysAmount = today[id].subtree;
            for (std::size_t stage = 0; stage < pool.size(); ++stage) {
                child.least.push_back(needs[stage][id].least * pool[stage]);
                child.most.push_back(needs[stage][id].most * pool[stage]);
            }
        }
        children = divided(std::move(children), received[parent]);
        std::vector<GroupSettings> siblings;
        for (const Child& child : children) {
            const GroupSettings& own = tree[child.id].settings;
            if (child.kind != own.quotaKind || child.quota != own.quota) {
                changed.push_back({own.name, child.kind, child.quota});
            }
            siblings.push_back({leafName(own.name), child.kind, child.quota});
        }
        const GroupTree family(siblings);
        for (const double amount : received[parent]) {
            const Table<GroupId, GroupQuota> quotas = assignQuotas(family, amount, false);
            for (std::size_t index = 0; index < children.size(); ++index) {
                received[children[index].id].push_back(quotas[family.at(siblings[index].name)].subtree);
            }
        }
    }
    return changed;
}

} // namespace quotalab
