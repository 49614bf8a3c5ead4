#pragma once

#include "core/quota/group_tree.h"
#include "core/simulation/ledger/ledger.h"

#include <cstdint>
#include <map>
#include <string>

namespace quotalab {

/// A colour in sRGB, as 0xRRGGBB.
struct Colour {
    std::uint32_t rgb = 0;

    /// Returns it as CSS has it, such as "#0072b2".
    std::string hex() const;
    /// Returns the relative luminance as WCAG defines it, from 0 for black to 1 for white.
    double luminance() const;
    bool operator==(const Colour&) const = default;
};

/// Returns the colour that is `share` of the way from one to the other.
Colour mixed(Colour from, Colour to, double share);
/// Returns black or white, whichever reads better on this ground.
Colour inkOn(Colour ground);

inline constexpr Colour ungroupedColour{0x7D838B};
// No group has any of these colours.
inline constexpr Colour unclaimedColour{0x9AA0A8};
inline constexpr Colour baselineColour{0xA05CE8};
inline constexpr Colour lostWorkColour{0xB0308C};
/// This marks what draining, eviction and starvation cost.
inline constexpr Colour harmColour{0xD93650};

/// Returns a colour for things other than groups that must be told apart. The top groups have these too.
Colour nthColour(std::size_t number);
/// Returns the colour of the capacity that a cause leaves unused. It is grey if no job wanted it, and else reddish.
Colour colourOfCause(const Ledger& ledger, Cause cause);

/// GroupPalette gives each group one colour, for the window and the report alike. Top groups take hues after Okabe and
/// Ito, which colour-blind people can tell apart, and their descendants differ from them in lightness. None is so dark
/// or so light that a dark or a white ground would hide it.
class GroupPalette {
public:
    explicit GroupPalette(const GroupTree& tree);

    /// It is grey for the root, and for a name that is not in the tree.
    Colour operator()(const std::string& name) const;

private:
    std::map<std::string, Colour> m_byName;
};

} // namespace quotalab
