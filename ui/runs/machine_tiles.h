#pragma once

#include "ui/runs/slot_replay.h"

#include <QRect>

#include <span>

namespace quotalab {

/// A section is the machines of one class, or all of them, under a heading.
using MachineSection = std::span<const MachineCells>;

/// Returns one for each class of machines, or one for all if there are many classes.
std::vector<MachineSection> sectionsOf(const std::vector<MachineCells>& machines);

/// MachineTiles places each machine as a block of square cells.
struct MachineTiles {
    struct Tile {
        const MachineCells* machine = nullptr;
        QRect place; ///< It includes the line for the name.
        int columns = 1;
    };

    int side = 0;
    int nameHeight = 0;            ///< It is 0 where the machines have no room for names.
    std::vector<QRect> headings{}; ///< There is one for each section.
    std::vector<Tile> tiles{};

    QRect squareOf(const Tile& tile, std::size_t cell) const;
};

/// Returns the largest tiles that fit, with names of this size if they leave the cells large enough. There is no value
/// if even the smallest cells that can be seen do not fit.
std::optional<MachineTiles> fitTiles(const std::vector<MachineSection>& sections, const QRect& area, QSize name);

} // namespace quotalab
