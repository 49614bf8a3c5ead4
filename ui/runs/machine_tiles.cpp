#include "ui/runs/machine_tiles.h"

#include <algorithm>

namespace quotalab {
namespace {

/// All the machines of a section get the room of its largest.
struct TileShape {
    int cells = 1;
    int columns = 1;

    explicit TileShape(MachineSection section) {
        for (const MachineCells& machine : section) {
            cells = std::max(cells, static_cast<int>(machine.cells.size()));
        }
        while (columns * columns < 2 * cells) {
            columns *= 2;
        }
        columns = std::min(columns, cells);
    }
};

class TileFitter {
public:
    TileFitter(const std::vector<MachineSection>& sections, const QRect& area, int line)
        : m_sections(sections), m_shapes(sections.begin(), sections.end()), m_area(area), m_heading(line * 3 / 2) {}

    /// It is 0 if none fits.
    int largestSide(QSize name) const {
        constexpr int smallest = 4;
        int side = std::min(m_area.height(), 12 * m_heading);
        while (side >= smallest && !fits(side, name)) {
            --side;
        }
        return side >= smallest ? side : 0;
    }

    bool hasOnlySingleCells() const {
        return std::ranges::all_of(m_shapes, [](const TileShape& shape) { return shape.cells == 1; });
    }

    MachineTiles place(int side, QSize name) const {
        MachineTiles placed{side, name.height()};
        int top = m_area.top();
        for (std::size_t section = 0; section < m_sections.size(); ++section) {
            placed.headings.emplace_back(m_area.left(), top, m_area.width(), m_heading);
            top += m_heading;
            const QSize pitch = pitchOf(m_shapes[section], side, name);
            const int across = m_area.width() / pitch.width();
            int number = 0;
            for (const MachineCells& machine : m_sections[section]) {
                const QPoint corner(m_area.left() + number % across * pitch.width(),
                                    top + number / across * pitch.height());
                placed.tiles.push_back({&machine, {corner, pitch}, m_shapes[section].columns});
                ++number;
            }
            top += (number + across - 1) / across * pitch.height();
        }
        return placed;
    }

private:
    static QSize pitchOf(const TileShape& shape, int side, QSize name) {
        const int gap = shape.cells > 1 || !name.isEmpty() ? std::clamp(side / 3, 4, 16) : 0;
        const int rows = (shape.cells + shape.columns - 1) / shape.columns;
        return {std::max(shape.columns * side, name.width()) + gap, rows * side + name.height() + gap};
    }

    bool fits(int side, QSize name) const {
        std::int64_t height = 0;
        for (std::size_t section = 0; section < m_sections.size(); ++section) {
            const QSize pitch = pitchOf(m_shapes[section], side, name);
            const int across = m_area.width() / pitch.width();
            if (across <= 0) {
                return false;
            }
            height += m_heading + (std::ssize(m_sections[section]) + across - 1) / across * pitch.height();
        }
        return height <= m_area.height();
    }

    const std::vector<MachineSection>& m_sections;
    std::vector<TileShape> m_shapes;
    QRect m_area;
    int m_heading;
};

} // namespace

std::vector<MachineSection> sectionsOf(const std::vector<MachineCells>& machines) {
    constexpr std::size_t mostSections = 6;
    std::vector<MachineSection> sections;
    for (auto first = machines.begin(); first != machines.end();) {
        const auto end = std::find_if(first, machines.end(), [&](const MachineCells& machine) {
            return machine.position.machineClass != first->position.machineClass;
        });
        sections.emplace_back(first, end);
        first = end;
    }
    return sections.size() > mostSections ? std::vector{MachineSection(machines)} : sections;
}

QRect MachineTiles::squareOf(const Tile& tile, std::size_t cell) const {
    const auto number = static_cast<int>(cell);
    return {tile.place.left() + number % tile.columns * side,
            tile.place.top() + nameHeight + number / tile.columns * side, side, side};
}

std::optional<MachineTiles> fitTiles(const std::vector<MachineSection>& sections, const QRect& area, QSize name) {
    const TileFitter fitter(sections, area, name.height());
    const QSize noName(0, 0);
    const int plain = fitter.largestSide(noName);
    if (plain == 0) {
        return {};
    }
    const int named = fitter.largestSide(name);
    const bool isNamed = named >= (fitter.hasOnlySingleCells() ? name.width() : std::max(1, plain / 2));
    return isNamed ? fitter.place(named, name) : fitter.place(plain, noName);
}

} // namespace quotalab
