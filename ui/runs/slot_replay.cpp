#include "ui/runs/slot_replay.h"

#include "core/prose/prose.h"
#include "ui/common/wording.h"

#include <algorithm>
#include <span>

namespace quotalab {
namespace {

std::size_t cellCount(const TracedSlot& slot) {
    return slot.partitionable || slot.position.dynamic > 0 ? static_cast<std::size_t>(slot.cpus) : 1;
}

/// The pool's cells, and where each slot's own begin.
class CellPool {
public:
    explicit CellPool(const std::vector<TracedSlot>& pool) : m_places(pool.size()) {
        for (std::size_t first = 0; first < pool.size();) {
            std::size_t end = first + 1;
            while (end < pool.size() && pool[end].position.dynamic > 0) {
                ++end;
            }
            machines.push_back({pool[first].position});
            // What is left of a partitionable machine comes after its dynamic slots.
            for (std::size_t index = first + 1; index <= end; ++index) {
                append(pool, index == end ? first : index);
            }
            first = end;
        }
    }

    void give(std::size_t slot, std::size_t count, GroupId holder) {
        auto& [machine, cell] = m_places[slot];
        std::vector<SlotCell>& cells = machines[machine].cells;
        for (std::size_t index = cell; index < std::min(cell + count, cells.size()); ++index) {
            cells[index] = {.holder = holder, .isFresh = true, .isDraining = cells[index].isDraining};
        }
    }

    /// The next job on this partitionable slot takes the cores after these.
    void skip(std::size_t slot, std::size_t count) { m_places[slot].second += count; }

    std::vector<MachineCells> machines;

private:
    void append(const std::vector<TracedSlot>& pool, std::size_t index) {
        const TracedSlot& slot = pool[index];
        std::vector<SlotCell>& cells = machines.back().cells;
        m_places[index] = {machines.size() - 1, cells.size()};
        cells.insert(
            cells.end(), cellCount(slot),
            {.holder = slot.holder, .isUnused = slot.holder.valid() && !slot.running, .isDraining = slot.draining});
    }

    std::vector<std::pair<std::size_t, std::size_t>> m_places;
};

void replayMatch(const TracedMatch& match, const CycleTrace& trace, std::size_t cores, CellPool& pool) {
    const TracedSlot& slot = trace.slotsBefore[match.slot];
    if (match.awaitsRetirement) {
        return;
    }
    if (!slot.partitionable) {
        pool.give(match.slot, cellCount(slot), match.group);
        return;
    }
    for (const std::size_t victim : match.victims) {
        const std::size_t freed = cellCount(trace.slotsBefore[victim]);
        const std::size_t taken = std::min(freed, cores);
        pool.give(victim, freed, {});
        pool.give(victim, taken, match.group);
        cores -= taken;
    }
    pool.give(match.slot, cores, match.group);
    pool.skip(match.slot, cores);
}

QString captionOf(const TurnTrace& turn, const CycleTrace& trace) {
    const QString who = turn.autoregroup
                            ? QObject::tr("Autoregroup: anyone may take what is left")
                            : QObject::tr("%1 may hold up to %2")
                                  .arg(trace.tree.hasGroups() ? groupLabel(trace.tree[turn.group].settings.name)
                                                              : QObject::tr("Everyone together"),
                                       toQString(prose::Unit(trace.settings)(turn.limit)));
    const QString matches = turn.matchCount == 0 ? QObject::tr("no match")
                            : turn.matchCount == 1
                                ? QObject::tr("1 match")
                                : QObject::tr("%1 matches").arg(amountText(static_cast<double>(turn.matchCount)));
    return QObject::tr("Round %1. %2, and gets %3.").arg(QString::number(turn.round + 1), who, matches);
}

} // namespace

std::vector<ReplayFrame> replayOf(const CycleTrace& trace, const Scenario& scenario) {
    constexpr std::size_t mostTurns = 500;
    std::size_t cells = 0;
    for (const TracedSlot& slot : trace.slotsBefore) {
        cells += cellCount(slot);
    }
    if (std::cmp_greater(cells, mostReplayedCells)) {
        return {};
    }
    CellPool pool(trace.slotsBefore);
    std::vector<ReplayFrame> frames{{QObject::tr("The pool as cycle %1 finds it.").arg(trace.cycle), pool.machines}};
    for (const TurnTrace& turn : trace.negotiation.turns) {
        for (const TracedMatch& match : std::span(trace.matches).subspan(turn.firstMatch, turn.matchCount)) {
            replayMatch(match, trace, static_cast<std::size_t>(scenario.jobs[match.batch].cpus), pool);
        }
        // Later rounds mostly repeat the first, to no effect.
        if ((turn.matchCount > 0 || turn.round == 0) && frames.size() < mostTurns) {
            frames.push_back({captionOf(turn, trace), pool.machines});
            for (MachineCells& machine : pool.machines) {
                for (SlotCell& cell : machine.cells) {
                    cell.isFresh = false;
                }
            }
        }
    }
    frames.push_back({QObject::tr("The matched jobs have started, and cycle %1 is over.").arg(trace.cycle),
                      CellPool(trace.slotsAfter).machines});
    return frames;
}

} // namespace quotalab
