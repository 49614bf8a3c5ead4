#include "ui/hierarchy/icicle_layout.h"

#include "ui/hierarchy/group_order.h"

#include <algorithm>

namespace quotalab {
namespace {

constexpr double speck = 1e-6;

std::size_t levelsBelow(const GroupTree& tree, GroupId top) {
    std::size_t levels = 0;
    for (std::vector row = tree[top].children; !row.empty(); ++levels) {
        for (const GroupId id : std::exchange(row, {})) {
            row.insert(row.end(), tree[id].children.begin(), tree[id].children.end());
        }
    }
    return levels;
}

std::vector<IcicleCell> partsOf(const IcicleCell& parent, const GroupTree& tree,
                                const Table<GroupId, GroupQuota>& quotas) {
    double claimed = 0;
    double fractions = 0;
    for (const GroupId child : tree[parent.group].children) {
        claimed += quotas[child].subtree;
        fractions += tree[child].settings.quotaKind == QuotaKind::Dynamic ? tree[child].settings.quota : 0;
    }
    std::vector<IcicleCell> parts;
    for (const GroupId child : childrenInOrder(tree, parent.group)) {
        const GroupSettings& settings = tree[child].settings;
        const double amount = quotas[child].subtree;
        const bool isStatic = settings.quotaKind == QuotaKind::Static;
        const bool isCut = isStatic ? amount < settings.quota - speck : fractions > 1 + speck;
        const bool isOver = isStatic && claimed > parent.amount + speck;
        parts.push_back({child, false, {}, amount, isOver ? Fit::Oversubscribed : isCut ? Fit::Rescaled : Fit::AsSet});
    }
    if (claimed < parent.amount - speck) {
        parts.push_back({parent.group, true, {}, parent.amount - claimed});
    }
    return parts;
}

void divide(const IcicleCell& parent, std::vector<IcicleCell> parts, double height, Icicle& icicle) {
    constexpr double grip = 4;
    double total = 0;
    for (const IcicleCell& part : parts) {
        total += part.amount;
        if (part.amount <= 0) {
            icicle.withoutQuota.push_back(part.group);
        }
    }
    std::erase_if(parts, [](const IcicleCell& part) { return part.amount <= 0; });
    const double scale = total > 0 ? parent.rect.width() / total : 0;
    double x = parent.rect.left();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        IcicleCell& part = parts[index];
        part.rect = {x, parent.rect.bottom(), part.amount * scale, height};
        x = part.rect.right();
        icicle.cells.push_back(part);
        if (!part.isRemainder) {
            const bool hasSibling = index + 1 < parts.size() && !parts[index + 1].isRemainder;
            // A narrow cell keeps a middle that can be clicked.
            const double reach = std::min(grip, part.rect.width() / 3);
            icicle.borders.push_back({part.group,
                                      hasSibling ? parts[index + 1].group : GroupId(),
                                      {x - reach, part.rect.top(), 2 * reach, height},
                                      1 / scale});
        }
    }
}

} // namespace

const IcicleCell* Icicle::cellAt(QPointF point) const {
    const auto found = std::ranges::find_if(cells, [&](const IcicleCell& cell) { return cell.rect.contains(point); });
    return found == cells.end() ? nullptr : &*found;
}

const IcicleBorder* Icicle::borderAt(QPointF point) const {
    const auto found =
        std::ranges::find_if(borders, [&](const IcicleBorder& border) { return border.handle.contains(point); });
    return found == borders.end() ? nullptr : &*found;
}

Icicle layOutIcicle(const GroupTree& tree, const Table<GroupId, GroupQuota>& quotas, GroupId focus, QRectF area,
                    double lineHeight) {
    std::vector<GroupId> path;
    for (GroupId id = focus; id.valid(); id = tree[id].parent) {
        path.insert(path.begin(), id);
    }
    Icicle icicle;
    const double thin = std::min(lineHeight + 8, area.height() / 2 / static_cast<double>(path.size()));
    for (const GroupId id : path) {
        icicle.cells.push_back({id, false, {area.topLeft(), QSizeF(area.width(), thin)}, quotas[id].subtree});
        area.setTop(area.top() + thin);
    }
    const auto levels = static_cast<double>(std::max<std::size_t>(1, levelsBelow(tree, focus)));
    const double height = std::min(area.height() / levels, lineHeight * 6);
    for (std::size_t next = icicle.cells.size() - 1; next < icicle.cells.size(); ++next) {
        const IcicleCell parent = icicle.cells[next];
        const bool divides = !tree[parent.group].children.empty() || parent.group == GroupTree::root;
        if (!parent.isRemainder && divides && parent.rect.width() >= 1) {
            divide(parent, partsOf(parent, tree, quotas), height, icicle);
        }
    }
    return icicle;
}

} // namespace quotalab
