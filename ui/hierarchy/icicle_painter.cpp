#include "ui/hierarchy/icicle_painter.h"

#include "core/config/group_edit.h"
#include "ui/common/look.h"
#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/document/workspace.h"
#include "ui/hierarchy/quota_text.h"

#include <QPainter>
#include <QPalette>

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

constexpr double markHeight = 6;

QString nameOfCell(const IcicleCell& cell, const GroupTree& tree) {
    if (cell.group == GroupTree::root) {
        return cell.isRemainder ? groupLabel(rootGroupName) : QObject::tr("Quotas of the pool");
    }
    return cell.isRemainder ? QObject::tr("its own users") : toQString(leafName(tree[cell.group].settings.name));
}

void paintRemainder(QPainter& painter, const QRectF& rect, const QPalette& palette) {
    QColor lines = mutedColour(palette);
    painter.setPen(QPen(lines, 1, Qt::DashLine));
    lines.setAlpha(70);
    painter.setBrush(QBrush(lines, Qt::BDiagPattern));
    painter.drawRect(rect.adjusted(0, 0, -1, -1));
}

void paintStaticMark(QPainter& painter, const QRectF& rect, const QColor& ink) {
    // Clamps at both ends: it does not stretch with the pool.
    const double width = std::min(3.0, rect.width() / 3);
    const double lip = std::min(8.0, rect.width() / 3);
    for (const bool isLeft : {true, false}) {
        painter.fillRect(QRectF(isLeft ? rect.left() : rect.right() - width, rect.top(), width, rect.height()), ink);
        for (const double top : {rect.top(), rect.bottom() - 2}) {
            painter.fillRect(QRectF(isLeft ? rect.left() : rect.right() - lip, top, lip, 2), ink);
        }
    }
}

void paintFitMark(QPainter& painter, const QRectF& rect, Fit fit) {
    const QRectF strip(rect.topLeft(), QSizeF(rect.width(), std::min(markHeight, rect.height())));
    if (fit != Fit::AsSet) {
        painter.fillRect(strip, fit == Fit::Rescaled ? QColor(0xFFE9A8) : QColor(0xD5382C));
        painter.fillRect(strip, fit == Fit::Rescaled ? QBrush(Qt::black, Qt::VerPattern)
                                                     : QBrush(Qt::white, Qt::DiagCrossPattern));
    }
}

void paintUsage(QPainter& painter, const QRectF& rect, double share, QColor ink) {
    QRectF bar(rect.left() + 5, rect.bottom() - 8, rect.width() - 10, 4);
    ink.setAlpha(50);
    painter.fillRect(bar, ink);
    ink.setAlpha(230);
    bar.setWidth(bar.width() * std::min(share, 1.0));
    painter.fillRect(bar, ink);
}

/// As many of the lines as fit, or all on one where the cell is low.
void paintLabel(QPainter& painter, const QRectF& rect, QStringList lines) {
    const QFontMetricsF metrics(painter.font());
    const auto room = static_cast<qsizetype>(rect.height() / metrics.height());
    const double width = rect.width() - 6;
    if (room < 2 && metrics.horizontalAdvance(lines.mid(0, 2).join("   ")) <= width) {
        lines = QStringList{lines.mid(0, 2).join("   ")};
    }
    if (metrics.horizontalAdvance(lines.front()) > width && rect.height() > width * 1.3) {
        if (rect.width() >= metrics.height() - 3) {
            painter.save();
            painter.translate(rect.bottomLeft());
            painter.rotate(-90);
            painter.drawText(QRectF(0, 0, rect.height(), rect.width()), Qt::AlignCenter | Qt::TextDontClip,
                             metrics.elidedText(lines.front(), Qt::ElideMiddle, rect.height() - 4));
            painter.restore();
        }
        return;
    }
    QString text = metrics.elidedText(lines.front(), Qt::ElideRight, width);
    for (qsizetype line = 1; line < std::min(room, lines.size()) && metrics.horizontalAdvance(lines[line]) <= width;
         ++line) {
        text += '\n' + lines[line];
    }
    if (room > 0 && text.size() > 1 - (lines.front().size() == 1 ? 1 : 0)) {
        painter.drawText(rect, Qt::AlignCenter, text);
    }
}

QStringList linesOf(const IcicleCell& cell, Workspace& workspace) {
    const GroupTree& tree = workspace.document().design()->tree;
    QStringList lines{nameOfCell(cell, tree), countText(cell.amount >= 100 ? std::round(cell.amount) : cell.amount,
                                                        workspace.sharesNow().unit)};
    if (const GroupSettings& group = tree[cell.group].settings; !cell.isRemainder && cell.group != GroupTree::root) {
        const GroupId parent = tree[cell.group].parent;
        const QString whole =
            parent == GroupTree::root ? QObject::tr("the pool") : toQString(leafName(tree[parent].settings.name));
        const QString setting = quotaText(rounded({group.quotaKind, group.quota}), workspace.sharesNow().unit);
        lines.append(cell.fit == Fit::Rescaled ? QObject::tr("set to %1").arg(setting)
                     : group.quotaKind == QuotaKind::Static
                         ? QObject::tr("static")
                         : QObject::tr("%1 of %2")
                               .arg(percentText(cell.amount, workspace.sharesNow().quotas[parent].subtree), whole));
    }
    return lines;
}

void paintCell(QPainter& painter, const IcicleCell& cell, const QPalette& palette, Workspace& workspace) {
    const Design& design = *workspace.document().design();
    const GroupSettings& group = design.tree[cell.group].settings;
    QRectF rect = QRectF(cell.rect.toAlignedRect()).adjusted(0, 0, cell.rect.width() > 4 ? -2 : 0, -2);
    QColor ink = palette.color(QPalette::Text);
    if (cell.isRemainder) {
        paintRemainder(painter, rect, palette);
    } else {
        const QColor fill = cell.group == GroupTree::root ? lineColour(palette) : design.colours(group.name);
        ink = textColourOn(fill);
        painter.fillRect(rect, fill);
        paintFitMark(painter, rect, cell.fit);
        if (group.quotaKind == QuotaKind::Static && cell.group != GroupTree::root) {
            paintStaticMark(painter, rect, palette.color(QPalette::Text));
        }
    }
    if (cell.isRemainder == (cell.group == GroupTree::root) && workspace.selection().contains(group.name)) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(palette.color(QPalette::Text), 2));
        painter.drawRect(rect.adjusted(1, 1, -1, -1));
        painter.setPen(palette.color(QPalette::Base));
        painter.drawRect(rect.adjusted(2, 2, -3, -3));
    }
    if (rect.width() < 10) {
        return;
    }
    if (const auto& usage = workspace.usageNow();
        !cell.isRemainder && usage && rect.height() > 34 && rect.width() > 24) {
        paintUsage(painter, rect, cell.amount > 0 ? (*usage)[cell.group].subtree / cell.amount : 0, ink);
        rect.setBottom(rect.bottom() - 8);
    }
    painter.setPen(ink);
    paintLabel(painter, rect.adjusted(0, cell.fit == Fit::AsSet ? 0 : markHeight, 0, 0), linesOf(cell, workspace));
}

/// It has only the marks that are in the diagram.
void paintKey(QPainter& painter, QRectF area, const QPalette& palette, const Icicle& icicle, const GroupTree& tree) {
    const auto entry = [&](const QString& text, const auto& paintSample) {
        const QRectF sample(area.left(), area.center().y() - 6, 24, 12);
        paintSample(sample);
        area.setLeft(sample.right() + 4);
        painter.setPen(mutedColour(palette));
        painter.drawText(area, Qt::AlignVCenter, text);
        area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(text) + 12);
    };
    const QColor ink = palette.color(QPalette::Text);
    entry(QObject::tr("quota in use"), [&](QRectF rect) { paintUsage(painter, rect.adjusted(-5, 0, 5, 0), 0.6, ink); });
    if (std::ranges::any_of(icicle.cells, [&](const IcicleCell& cell) {
            return cell.group != GroupTree::root && tree[cell.group].settings.quotaKind == QuotaKind::Static;
        })) {
        entry(QObject::tr("static"), [&](QRectF rect) { paintStaticMark(painter, rect, ink); });
    }
    for (const Fit fit : {Fit::Rescaled, Fit::Oversubscribed}) {
        if (std::ranges::count(icicle.cells, fit, &IcicleCell::fit) > 0) {
            entry(fit == Fit::Rescaled ? QObject::tr("rescaled") : QObject::tr("oversubscribed"),
                  [&](QRectF rect) { paintFitMark(painter, rect.translated(0, 3), fit); });
        }
    }
    if (!icicle.withoutQuota.empty()) {
        std::vector<std::string> names;
        std::ranges::transform(icicle.withoutQuota, std::back_inserter(names),
                               [&](GroupId group) { return tree[group].settings.name; });
        const QString text = QObject::tr("No quota: %1").arg(toQString(prose::listed(names)));
        painter.setPen(ink);
        painter.drawText(area, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(area.width())));
        area.setLeft(area.left() + painter.fontMetrics().horizontalAdvance(text) + space::wide);
        painter.setPen(mutedColour(palette));
    }
    const QString hint = QObject::tr("Drag a border to trade. Double-click to zoom.");
    if (painter.fontMetrics().horizontalAdvance(hint) <= area.width()) {
        painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight, hint);
    }
}

} // namespace

void paintIcicle(QPainter& painter, const Icicle& icicle, QRectF keyArea, const QPalette& palette,
                 Workspace& workspace) {
    for (const IcicleCell& cell : icicle.cells) {
        paintCell(painter, cell, palette, workspace);
    }
    paintKey(painter, keyArea, palette, icicle, workspace.document().design()->tree);
}

QString describeCell(const IcicleCell& cell, Workspace& workspace) {
    const GroupSettings& group = workspace.document().design()->tree[cell.group].settings;
    const PoolShares& shares = workspace.sharesNow();
    const QString amount = QObject::tr("%1, %2 of the pool")
                               .arg(countText(cell.amount, shares.unit), percentText(cell.amount, shares.poolSize));
    if (cell.group == GroupTree::root) {
        return (cell.isRemainder ? QObject::tr("Left for users in no group") : QObject::tr("The whole pool")) + '\n' +
               amount;
    }
    if (cell.isRemainder) {
        return QObject::tr("What the subgroups leave of %1, for its own users\n%2").arg(toQString(group.name), amount);
    }
    QStringList lines{toQString(group.name),
                      QObject::tr("Set to %1").arg(quotaText({group.quotaKind, group.quota}, shares.unit)), amount};
    if (cell.fit != Fit::AsSet) {
        lines.append(cell.fit == Fit::Rescaled
                         ? QObject::tr("Rescaled: it and its siblings ask for more than there is")
                         : QObject::tr("Oversubscribed: it and its siblings have more than their parent"));
    }
    if (const auto& usage = workspace.usageNow()) {
        lines.append(QObject::tr("Uses %1 at the cursor").arg(amountText((*usage)[cell.group].subtree)));
    }
    return lines.join('\n');
}

} // namespace quotalab
