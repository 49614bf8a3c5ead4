#include "core/charts/palette.h"

#include <QString>

#include <algorithm>
#include <array>
#include <cmath>

namespace quotalab {
namespace {

constexpr Colour pureBlack{0x000000};
constexpr Colour pureWhite{0xFFFFFF};

/// Okabe and Ito's yellow is darkened, because it cannot be seen as a line on white.
constexpr std::array<Colour, 7> okabeIto{
    {{0x0072B2}, {0xE69F00}, {0x009E73}, {0xCC79A7}, {0x56B4E9}, {0xD55E00}, {0xD6C62E}}};

double channelOf(Colour colour, unsigned shift) {
    return static_cast<double>((colour.rgb >> shift) & 0xFFU) / 255;
}

/// Returns the same hue and saturation, as bright as the screen can show them.
Colour brightestOf(Colour colour) {
    const double strongest = std::max({channelOf(colour, 0), channelOf(colour, 8), channelOf(colour, 16)});
    return mixed(pureBlack, colour, 1 / strongest);
}

/// It adds white only once the colour is at its brightest, because a greyish band would look unclaimed.
Colour withLuminance(Colour colour, double luminance) {
    const Colour brightest = brightestOf(colour);
    const bool needsWhite = luminance > brightest.luminance();
    const Colour from = needsWhite ? brightest : pureBlack;
    const Colour to = needsWhite ? pureWhite : brightest;
    double share = 0;
    for (int halvings = 1; halvings <= 8; ++halvings) {
        const double more = share + std::ldexp(1.0, -halvings);
        share = mixed(from, to, more).luminance() < luminance ? more : share;
    }
    return mixed(from, to, share);
}

/// Swapping the channels round turns the hue by a third of the circle, one way or the other.
Colour turned(Colour colour, double thirds) {
    const std::uint32_t rgb = colour.rgb;
    const std::uint32_t swapped = thirds > 0 ? (rgb >> 8U) | (rgb << 16U) : (rgb << 8U) | (rgb >> 16U);
    return mixed(colour, {swapped & 0xFFFFFFU}, std::abs(thirds));
}

/// Everyone sees lightness, so relatives that follow each other are far apart in it. Relative 0 is the colour itself.
Colour relativeOf(Colour colour, std::size_t number) {
    if (number == 0) {
        return colour;
    }
    std::vector<double> rungs{0.40, 0.115, 0.58, 0.25, 0.17};
    rungs.erase(std::ranges::min_element(rungs, {},
                                         [&](double rung) { return std::abs(std::log(rung / colour.luminance())); }));
    // A touch of another hue tells apart those that are about as light.
    constexpr std::array turns{-0.08, 0.2, 0.14, -0.16, 0.0};
    return withLuminance(turned(colour, turns.at((number - 1) % turns.size())), rungs[(number - 1) % rungs.size()]);
}

} // namespace

std::string Colour::hex() const {
    return QString("#%1").arg(rgb, 6, 16, QChar('0')).toStdString();
}

double Colour::luminance() const {
    const auto linear = [this](unsigned shift) {
        const double channel = channelOf(*this, shift);
        return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
}

Colour mixed(Colour from, Colour to, double share) {
    Colour mix;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const double channel = std::lerp(channelOf(from, shift), channelOf(to, shift), share);
        mix.rgb |= static_cast<std::uint32_t>(std::lround(255 * channel)) << shift;
    }
    return mix;
}

Colour inkOn(Colour ground) {
    return ground.luminance() > 0.2 ? pureBlack : pureWhite;
}

Colour nthColour(std::size_t number) {
    // When the hues run out, they come round again as relatives. The first two are left to the subgroups.
    const std::size_t round = number / okabeIto.size();
    return relativeOf(okabeIto.at(number % okabeIto.size()), round == 0 ? 0 : round + 2);
}

Colour colourOfCause(const Ledger& ledger, Cause cause) {
    if (kindOf(cause) == CauseKind::NoJobs) {
        return unclaimedColour;
    }
    const auto hoursOf = [&](Cause each) {
        const auto found = ledger.unused.find(each);
        return std::pair(found == ledger.unused.end() ? 0 : found->second.hours, each);
    };
    const auto greater = std::ranges::count_if(ledger.unusedSeries, [&](const auto& other) {
        return kindOf(other.first) != CauseKind::NoJobs && hoursOf(other.first) > hoursOf(cause);
    });
    constexpr std::array<Colour, 5> reds{{harmColour, {0xF4A6A0}, {0x9E4468}, {0xE57F6B}, {0xA8705C}}};
    return reds.at(static_cast<std::size_t>(greater) % reds.size());
}

GroupPalette::GroupPalette(const GroupTree& tree) {
    const auto& tops = tree[GroupTree::root].children;
    for (std::size_t top = 0; top < tops.size(); ++top) {
        const Colour hue = nthColour(top);
        std::vector<GroupId> family{tops[top]};
        for (std::size_t member = 0; member < family.size(); ++member) {
            const Group& group = tree[family[member]];
            m_byName[group.settings.name] = relativeOf(hue, member);
            family.insert(family.end(), group.children.begin(), group.children.end());
        }
    }
}

Colour GroupPalette::operator()(const std::string& name) const {
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? ungroupedColour : found->second;
}

} // namespace quotalab
