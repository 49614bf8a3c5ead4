#pragma once

#include "core/quota/quotas.h"

#include <QRectF>

namespace quotalab {

/// How a group's amount compares with what its setting says.
enum class Fit {
    AsSet,
    Rescaled,       ///< It and its siblings asked for too much, and were cut down.
    Oversubscribed, ///< It and its siblings have more between them than their parent.
};

/// IcicleCell is a group, or the part of a parent that no child claims.
struct IcicleCell {
    GroupId group; ///< For a remainder, the parent.
    bool isRemainder = false;
    QRectF rect{};
    double amount = 0;
    Fit fit = Fit::AsSet;
};

/// IcicleBorder says where quota can be traded: the right edge of a cell.
struct IcicleBorder {
    GroupId left;
    GroupId right; ///< Not valid for the remainder.
    QRectF handle{};
    double amountPerPixel = 0;
};

struct Icicle {
    std::vector<IcicleCell> cells; ///< A parent comes before its children.
    std::vector<IcicleBorder> borders;
    std::vector<GroupId> withoutQuota; ///< These have no cell, and nor have their subgroups.

    const IcicleCell* cellAt(QPointF point) const;
    const IcicleBorder* borderAt(QPointF point) const;
};

/// One row a level. `focus` fills the width, under a thin row for each of its ancestors.
Icicle layOutIcicle(const GroupTree& tree, const Table<GroupId, GroupQuota>& quotas, GroupId focus, QRectF area,
                    double lineHeight);

} // namespace quotalab
