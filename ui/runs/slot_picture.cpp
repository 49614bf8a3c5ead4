#include "ui/runs/slot_picture.h"

#include "ui/common/theme.h"
#include "ui/common/wording.h"
#include "ui/pictures/widget_picture.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <map>
#include <utility>

namespace quotalab {
namespace {

class SlotsAsPicture final : public WidgetPicture {
public:
    explicit SlotsAsPicture(SlotPicture& view) : WidgetPicture(view), m_view(view) {}

    bool exists() const override { return m_view.hasFrame(); }

private:
    const SlotPicture& m_view;
};

QString coresText(std::int64_t cores) {
    return amountText(static_cast<double>(cores));
}

/// A pale edge lets the cross show on every group's colour.
void markDraining(QPainter& painter, const QRectF& square, const QPalette& palette) {
    const double width = std::max(1.0, square.width() / 12);
    const QRectF inner = square.adjusted(width, width, -width, -width);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QPen& pen : {QPen(palette.base(), 2 * width), QPen(GroupColours::draining(), width)}) {
        painter.setPen(pen);
        painter.drawLine(inner.topLeft(), inner.bottomRight());
        painter.drawLine(inner.topRight(), inner.bottomLeft());
    }
    painter.restore();
}

} // namespace

SlotPicture::SlotPicture() {
    setAccessibleName(tr("The machines' cores, coloured by group"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setMinimumHeight(100);
    new SlotsAsPicture(*this);
}

void SlotPicture::setSubject(Subject subject) {
    m_subject = std::move(subject);
    constexpr std::size_t mostGroups = 25;
    m_showsTopGroups = hasFrame() && m_subject.tree->size() > mostGroups;
    m_places.clear();
    setAccessibleDescription(headings().join(". "));
    update();
}

void SlotPicture::setMessage(const QString& message) {
    m_message = message;
    setSubject({});
}

QStringList SlotPicture::headings() const {
    QStringList texts;
    for (const MachineSection section :
         hasFrame() ? sectionsOf(m_subject.frame->machines) : std::vector<MachineSection>()) {
        texts.append(headingOf(section));
    }
    return texts;
}

QString SlotPicture::nameOf(const MachineCells& machine) const {
    const MachineClass& machines = m_subject.scenario->machines[machine.position.machineClass.index()];
    const std::size_t number = machine.position.machine;
    return number < machines.slotNames.size() ? toQString(machines.slotNames[number]).section('@', -1)
                                              : toQString(machines.name) + '-' + QString::number(number + 1);
}

QString SlotPicture::headingOf(MachineSection section) const {
    std::int64_t cores = 0;
    std::int64_t unclaimed = 0;
    std::int64_t mostTogether = 0;
    for (const MachineCells& machine : section) {
        cores += machine.cores();
        unclaimed += machine.unclaimedCores();
        mostTogether = std::max(mostTogether, machine.unclaimedCores());
    }
    const auto first = section.front().position.machineClass;
    const QString name = first == section.back().position.machineClass
                             ? toQString(m_subject.scenario->machines[first.index()].name)
                             : tr("All");
    return tr("%1: %2, with %3 of %4 unclaimed")
               .arg(name, countText(static_cast<double>(section.size()), "machine"), coresText(unclaimed),
                    countText(static_cast<double>(cores), "core")) +
           (unclaimed > 0 && cores > std::ssize(section)
                ? tr(", at most %1 on one machine").arg(coresText(mostTogether))
                : QString());
}

GroupId SlotPicture::shownAs(GroupId holder) const {
    const GroupTree& tree = *m_subject.tree;
    while (m_showsTopGroups && holder.valid() && holder != GroupTree::root && tree[holder].parent != GroupTree::root) {
        holder = tree[holder].parent;
    }
    return holder;
}

QColor SlotPicture::colourOf(GroupId holder) const {
    return holder.valid() ? (*m_subject.colours)((*m_subject.tree)[shownAs(holder)].settings.name)
                          : blend(toQColor(unclaimedColour), palette().color(QPalette::Base), 0.65F);
}

int SlotPicture::paintKey(QPainter& painter, const QRect& area) const {
    struct Entry {
        QString text;
        GroupId holder{};
        bool isDraining = false;
        QPoint place{};
    };
    std::map<GroupId, std::int64_t> counts;
    std::int64_t draining = 0;
    for (const MachineCells& machine : m_subject.frame->machines) {
        for (const SlotCell& cell : machine.cells) {
            counts[shownAs(cell.holder)] += cell.cores;
            draining += cell.isDraining ? cell.cores : 0;
        }
    }
    std::vector<Entry> entries{{tr("Unclaimed %1").arg(coresText(counts[GroupId()]))}};
    if (draining > 0) {
        entries.push_back({tr("Draining %1").arg(coresText(draining)), {}, true});
    }
    counts.erase(GroupId());
    std::vector<std::pair<GroupId, std::int64_t>> holders(counts.begin(), counts.end());
    std::ranges::stable_sort(holders, std::greater(), &std::pair<GroupId, std::int64_t>::second);
    for (const auto& [group, cores] : holders) {
        entries.push_back({groupLabel((*m_subject.tree)[group].settings.name) + ' ' + coresText(cores), group});
    }

    // It takes two lines at most, and the end of the second says how many groups it leaves out.
    const int line = fontMetrics().height() + 2;
    const int roomForRest = fontMetrics().horizontalAdvance(tr("and %1 more").arg(entries.size()));
    QPoint at;
    std::size_t shown = 0;
    for (; shown < entries.size(); ++shown) {
        const int width = 2 * line + fontMetrics().horizontalAdvance(entries[shown].text);
        if (at.y() == 0 && at.x() + width > area.width()) {
            at = {0, line};
        }
        if (at.y() > 0 && at.x() + width + (shown + 1 < entries.size() ? roomForRest : 0) > area.width()) {
            break;
        }
        entries[shown].place = std::exchange(at, at + QPoint(width, 0));
    }
    const QPoint corner(area.left(), area.bottom() - at.y() - line);
    const auto write = [&](QPoint place, const QString& text) {
        painter.drawText(QRect(corner + place, QSize(area.width(), line)), Qt::AlignVCenter | Qt::TextSingleLine, text);
    };
    painter.setPen(palette().color(QPalette::Text));
    for (const Entry& entry : std::span(entries).first(shown)) {
        const QRect swatch(corner + entry.place + QPoint(0, line / 6), QSize(2 * line / 3, 2 * line / 3));
        painter.fillRect(swatch, colourOf(entry.holder));
        if (entry.isDraining) {
            markDraining(painter, swatch, palette());
        }
        write(entry.place + QPoint(line, 0), entry.text);
    }
    if (shown < entries.size()) {
        painter.setPen(mutedColour(palette()));
        write(at, tr("and %1 more").arg(entries.size() - shown));
    }
    return at.y() + line;
}

void SlotPicture::paintTiles(QPainter& painter, const MachineTiles& tiles) {
    const int rim = tiles.side / 14 + 1;
    const QColor outline = toQColor(unclaimedColour);
    painter.setPen(mutedColour(palette()));
    for (const MachineTiles::Tile& tile : tiles.tiles) {
        const MachineCells& machine = *tile.machine;
        m_places.emplace_back(tile.place, &machine);
        if (tiles.nameHeight > 0) {
            const QString name = nameOf(machine);
            const QString withFree = tr("%1: %2 free").arg(name, coresText(machine.unclaimedCores()));
            const bool saysFree = machine.cells.size() > 1 && machine.unclaimedCores() > 0 &&
                                  fontMetrics().horizontalAdvance(withFree) < tile.place.width();
            painter.drawText(tile.place, Qt::TextSingleLine,
                             saysFree ? withFree : fontMetrics().elidedText(name, Qt::ElideRight, tile.place.width()));
        }
        for (std::size_t index = 0; index < machine.cells.size(); ++index) {
            const SlotCell& cell = machine.cells[index];
            QRect square = tiles.squareOf(tile, index).adjusted(0, 0, -rim, -rim);
            if (const int edge = cell.isFresh ? rim : !cell.holder.valid() && tiles.side >= 8 ? 1 : 0; edge > 0) {
                painter.fillRect(square, cell.isFresh ? palette().color(QPalette::Text) : outline);
                square.adjust(edge, edge, -edge, -edge);
            }
            painter.fillRect(square, colourOf(cell.isUnused ? GroupId() : cell.holder));
            if (cell.isUnused) {
                painter.fillRect(square, QBrush(colourOf(cell.holder), Qt::DiagCrossPattern));
            }
            if (cell.isDraining) {
                markDraining(painter, square, palette());
            }
        }
    }
}

void SlotPicture::paintColumns(QPainter& painter, MachineSection section, const QRect& area) {
    std::vector<std::tuple<std::int64_t, GroupId, const MachineCells*>> sorted;
    for (const MachineCells& machine : section) {
        sorted.emplace_back(machine.unclaimedCores(),
                            machine.cells.empty() ? GroupId() : shownAs(machine.cells.front().holder), &machine);
    }
    std::ranges::sort(sorted);
    const std::size_t columns = std::min(sorted.size(), static_cast<std::size_t>(std::max(1, area.width() / 2)));
    const auto edgeOf = [&](std::size_t column) {
        return area.left() + static_cast<int>(static_cast<std::size_t>(area.width()) * column / columns);
    };
    for (std::size_t column = 0; column < columns; ++column) {
        // A column stands for several machines where there are more of those than pixels.
        std::map<GroupId, std::int64_t> held;
        std::int64_t cores = 0;
        const std::size_t end = (column + 1) * sorted.size() / columns;
        for (std::size_t index = column * sorted.size() / columns; index < end; ++index) {
            for (const SlotCell& cell : std::get<const MachineCells*>(sorted[index])->cells) {
                held[shownAs(cell.holder)] += cell.holder.valid() ? cell.cores : 0;
                cores += cell.cores;
            }
        }
        const int width = edgeOf(column + 1) - edgeOf(column);
        const QRect whole(edgeOf(column), area.top(), width - (width > 3 ? 1 : 0), area.height());
        m_places.emplace_back(whole, std::get<const MachineCells*>(sorted[end - 1]));
        painter.fillRect(whole, colourOf({}));
        std::int64_t below = 0;
        const auto heightOf = [&](std::int64_t part) {
            return static_cast<int>(area.height() * part / std::max<std::int64_t>(1, cores));
        };
        for (const auto& [holder, part] : held) {
            painter.fillRect(whole.left(), whole.bottom() + 1 - heightOf(below + part), whole.width(),
                             heightOf(below + part) - heightOf(below), colourOf(holder));
            below += part;
        }
    }
}

void SlotPicture::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    m_places.clear();
    if (!hasFrame() || m_subject.frame->machines.empty()) {
        painter.setPen(mutedColour(palette()));
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         hasFrame() ? tr("The pool has no machines.") : m_message);
        return;
    }
    const int line = fontMetrics().height();
    QRect area = rect().adjusted(line / 2, 0, -line / 2, -2);
    area.setBottom(area.bottom() - paintKey(painter, area) - line / 3);
    const std::vector<MachineSection> sections = sectionsOf(m_subject.frame->machines);
    QSize name(0, line);
    for (const MachineSection section : sections) {
        name.rwidth() =
            std::clamp(fontMetrics().horizontalAdvance(nameOf(section.back()) + ' '), name.width(), 8 * line);
    }
    const auto tiles = m_subject.frame->isCoarse ? std::nullopt : fitTiles(sections, area, name);
    if (tiles) {
        paintTiles(painter, *tiles);
    }
    const int share = area.height() / static_cast<int>(sections.size());
    painter.setPen(palette().color(QPalette::Text));
    for (std::size_t section = 0; section < sections.size(); ++section) {
        const QRect heading =
            tiles ? tiles->headings[section]
                  : QRect(area.left(), area.top() + static_cast<int>(section) * share, area.width(), line * 3 / 2);
        const QString text = headingOf(sections[section]) + (tiles ? "" : tr(". Each is a column, the fullest first."));
        painter.drawText(heading, Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(text, Qt::ElideRight, heading.width()));
        if (!tiles) {
            paintColumns(painter, sections[section],
                         {area.left(), heading.bottom() + 1, area.width(), std::max(2, share - heading.height())});
        }
    }
}

bool SlotPicture::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto place =
        std::ranges::find_if(m_places, [&](const auto& each) { return each.first.contains(help->pos()); });
    if (place == m_places.end()) {
        QToolTip::hideText();
        return true;
    }
    const MachineCells& machine = *place->second;
    QToolTip::showText(help->globalPos(),
                       plainToolTip(tr("%1: %2 of %3 unclaimed")
                                        .arg(nameOf(machine), coresText(machine.unclaimedCores()),
                                             countText(static_cast<double>(machine.cores()), "core"))),
                       this, place->first);
    return true;
}

} // namespace quotalab
