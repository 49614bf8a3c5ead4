#include "ui/runs/slot_replay.h"

#include "core/prose/prose.h"
#include "ui/common/wording.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>

namespace quotalab {
namespace {

std::size_t cellCount(const TracedSlot& slot) {
    return slot.partitionable || slot.position.dynamic > 0 ? static_cast<std::size_t>(slot.cpus) : 1;
}

/// The pool's cells, and where each slot's own begin.
class CellPool {
public:
    CellPool(const std::vector<TracedSlot>& pool, bool isCoarse) : m_places(pool.size()), m_isCoarse(isCoarse) {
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
            cells[index] = {
                .holder = holder, .isFresh = true, .isDraining = cells[index].isDraining, .cores = cells[index].cores};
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
        const std::size_t count = m_isCoarse ? 1 : cellCount(slot);
        cells.insert(cells.end(), count,
                     {.holder = slot.holder,
                      .isUnused = slot.holder.valid() && !slot.running,
                      .isDraining = slot.draining,
                      .cores = count == 1 ? slot.cpus : 1});
    }

    std::vector<std::pair<std::size_t, std::size_t>> m_places;
    bool m_isCoarse;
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

std::int64_t MachineCells::cores() const {
    return std::transform_reduce(cells.begin(), cells.end(), std::int64_t{0}, std::plus(),
                                 std::mem_fn(&SlotCell::cores));
}

std::int64_t MachineCells::unclaimedCores() const {
    return std::transform_reduce(cells.begin(), cells.end(), std::int64_t{0}, std::plus(),
                                 [](const SlotCell& cell) { return cell.holder.valid() ? 0 : cell.cores; });
}

std::vector<ReplayFrame> replayOf(const CycleTrace& trace, const Scenario& scenario) {
    constexpr std::size_t mostCellsInAFrame = 30'000;
    constexpr std::size_t mostCellsInAll = 500'000;
    std::size_t cells = 1;
    for (const TracedSlot& slot : trace.slotsBefore) {
        cells += cellCount(slot);
    }
    const bool isCoarse = cells > mostCellsInAFrame;
    const std::size_t mostTurns = std::min<std::size_t>(500, mostCellsInAll / cells);
    CellPool pool(trace.slotsBefore, isCoarse);
    std::vector<ReplayFrame> frames{
        {QObject::tr("The pool as cycle %1 finds it.").arg(trace.cycle), pool.machines, isCoarse}};
    for (const TurnTrace& turn : trace.negotiation.turns) {
        if (isCoarse || frames.size() >= mostTurns) {
            break;
        }
        for (const TracedMatch& match : std::span(trace.matches).subspan(turn.firstMatch, turn.matchCount)) {
            replayMatch(match, trace, static_cast<std::size_t>(scenario.jobs[match.batch].cpus), pool);
        }
        // Later rounds mostly repeat the first, to no effect.
        if (turn.matchCount > 0 || turn.round == 0) {
            frames.push_back({captionOf(turn, trace), pool.machines});
            for (MachineCells& machine : pool.machines) {
                for (SlotCell& cell : machine.cells) {
                    cell.isFresh = false;
                }
            }
        }
    }
    frames.push_back({QObject::tr("The matched jobs have started, and cycle %1 is over.").arg(trace.cycle),
                      CellPool(trace.slotsAfter, isCoarse).machines, isCoarse});
    return frames;
}

} // namespace quotalab
