#include "ui/common/group_colours.h"

#include "ui/common/theme.h"

#include <QRgb>

#include <array>
#include <cmath>

namespace quotalab {
namespace {

constexpr std::array<QRgb, 7> okabeIto{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0xF0E442, 0xD55E00, 0x56B4E9};
constexpr QRgb ungroupedGrey = 0x8C8C8C;

/// Shade 0 is the colour itself. The others are lighter and darker in turn, so that neighbours differ.
QColor shade(const QColor& colour, std::size_t number) {
    constexpr std::array<float, 7> towardsWhite{0, 0.35F, -0.25F, 0.55F, -0.42F, 0.18F, -0.13F};
    const float amount = towardsWhite[number % towardsWhite.size()];
    return blend(colour, amount > 0 ? Qt::white : Qt::black, std::abs(amount));
}

/// Shades alone are hard to tell apart as thin lines, so the hue turns a little too.
QColor relativeOf(const QColor& colour, std::size_t number) {
    constexpr std::array degrees{0, -20, 10, 28, -16, 16, -8};
    const QColor shaded = shade(colour, number);
    // A blue stays a blue over a wider turn than an orange stays an orange.
    const bool isBlue = colour.hsvHue() > 180 && colour.hsvHue() < 240;
    const int turn = degrees[number % degrees.size()] / (isBlue ? 1 : 3);
    return QColor::fromHsv((shaded.hsvHue() + turn + 360) % 360, shaded.hsvSaturation(), shaded.value()).toRgb();
}

} // namespace

GroupColours::GroupColours(const GroupTree& tree) {
    const auto& tops = tree[GroupTree::root].children;
    for (std::size_t top = 0; top < tops.size(); ++top) {
        std::vector<GroupId> family{tops[top]};
        for (std::size_t member = 0; member < family.size(); ++member) {
            const Group& group = tree[family[member]];
            m_byName[group.settings.name] = member == 0 ? nth(top) : relativeOf(nth(top), member);
            family.insert(family.end(), group.children.begin(), group.children.end());
        }
    }
}

QColor GroupColours::nth(std::size_t number) {
    // When the colours run out they come round again, first in their darkest shade.
    return shade(QColor(okabeIto[number % okabeIto.size()]), 4 * (number / okabeIto.size()));
}

QColor GroupColours::operator()(const std::string& name) const {
    const auto found = m_byName.find(name);
    return found == m_byName.end() ? QColor(ungroupedGrey) : found->second;
}

} // namespace quotalab
