#include "core/ads/ad_generator.h"

#include "core/ads/ad_texts.h"
#include "core/base/random.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>

namespace quotalab {
namespace {

struct PaddedSize {
    std::int64_t attributes = 0;
    std::int64_t bytes = 0; ///< Of -long text, with the blank line.
};

/// By AdType, then by AdSize from Level0. The levels are as HTCondor's developers measured them in 2011, and today's
/// are from a pool of 25.7.2. Jobs have no levels.
constexpr std::array<std::array<PaddedSize, 4>, adTypeNames.size()> measuredSizes{{
    {{{103, 3691}, {133, 4347}, {259, 9232}, {190, 5552}}},
    {{{104, 2799}, {104, 2799}, {104, 2799}, {104, 2799}}},
    {{{48, 1468}, {67, 1555}, {207, 1555}, {38, 1295}}},
    {{{53, 1601}, {121, 3360}, {265, 9942}, {177, 6072}}},
    {{{95, 3625}, {117, 4218}, {190, 7449}, {65, 2567}}},
    {{{88, 4067}, {114, 5042}, {187, 8028}, {122, 3539}}},
    {{{38, 1212}, {58, 1753}, {139, 5370}, {43, 1611}}},
}};

constexpr std::int64_t bytesAroundAValue = 4; // " = " and the line break

std::int64_t longBytesOf(const AdText& ad) {
    std::int64_t bytes = 1;
    for (const auto& [name, value] : ad) {
        bytes += std::ssize(name) + std::ssize(value) + bytesAroundAValue;
    }
    return bytes;
}

/// Fills ads up with counters. As in a real pool, ads agree in the counters' names and in most of their values.
class Padding {
public:
    Padding(PaddedSize target, std::uint64_t seed) : m_target(target), m_random(seed) {}

    void pad(AdText& ad) {
        constexpr std::size_t oneInSoManyVaries = 8;
        std::vector<std::string>& names = m_namesByAttributeCount[ad.size()];
        if (names.empty()) {
            names = namesFor(ad);
        }
        for (std::size_t index = 0; index < names.size(); ++index) {
            const bool varies = index % oneInSoManyVaries == 0;
            ad.emplace_back(names[index], varies ? std::to_string(100'000 + m_random.below(900'000)) : "100000");
        }
        ad.emplace_back("Padding", "\"\"");
        const std::int64_t rest = std::max<std::int64_t>(m_target.bytes - longBytesOf(ad), 0);
        ad.back().second.insert(1, static_cast<std::size_t>(rest), '.');
    }

private:
    std::vector<std::string> namesFor(const AdText& ad) const {
        constexpr std::string_view stem = "StatisticOfRecentDaemonCoreActivityPerUpdateIntervalOnAverage";
        constexpr std::int64_t valueBytes = 6;
        constexpr std::int64_t roomForLongerNames = 70;
        const std::int64_t count = m_target.attributes - std::ssize(ad) - 1;
        std::int64_t bytes = m_target.bytes - longBytesOf(ad) - roomForLongerNames;
        std::vector<std::string> names;
        for (std::int64_t left = count; left > 0; --left) {
            const std::string number = std::to_string(left);
            const std::int64_t letters = bytes / left - valueBytes - bytesAroundAValue - std::ssize(number);
            names.push_back(std::string(stem.substr(0, static_cast<std::size_t>(std::max<std::int64_t>(letters, 1)))) +
                            number);
            bytes -= std::ssize(names.back()) + valueBytes + bytesAroundAValue;
        }
        return names;
    }

    PaddedSize m_target;
    Random m_random;
    std::map<std::size_t, std::vector<std::string>> m_namesByAttributeCount;
};

} // namespace

void generateAds(const AdOrder& order, const std::function<bool(std::string_view ad)>& write) {
    const bool padded = order.size != AdSize::Bare;
    const auto& sizes = measuredSizes[static_cast<std::size_t>(order.type)];
    Padding padding(padded ? sizes[static_cast<std::size_t>(order.size) - 1] : PaddedSize(), order.seed);
    for (std::int64_t number = 0; number < order.count; ++number) {
        AdText ad = bareAd(order, number);
        if (padded) {
            padding.pad(ad);
        }
        if (!write(inLongForm(ad))) {
            return;
        }
    }
}

} // namespace quotalab
