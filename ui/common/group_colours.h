#pragma once

#include "core/charts/palette.h"

#include <QColor>

namespace quotalab {

inline QColor toQColor(Colour colour) {
    return {QRgb{colour.rgb}};
}

/// GroupColours gives the core's palette to the views, as QColors.
class GroupColours {
public:
    explicit GroupColours(const GroupTree& tree) : m_palette(tree) {}

    /// Grey for the root, and for a name that is not in the tree.
    QColor operator()(const std::string& name) const { return toQColor(m_palette(name)); }
    const GroupPalette& palette() const { return m_palette; }

    /// For things other than groups that must be told apart.
    static QColor nth(std::size_t number) { return toQColor(nthColour(number)); }
    /// Of what a pinned run did. No group has it.
    static QColor baseline() { return toQColor(baselineColour); }
    /// This marks what draining and eviction cost. No group has it either.
    static QColor draining() { return toQColor(harmColour); }

private:
    GroupPalette m_palette;
};

} // namespace quotalab
