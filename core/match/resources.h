#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

namespace quotalab {

/// The amounts that a slot has, or that a job asks for.
struct Resources {
    std::int64_t cpus = 0;
    std::int64_t memory = 0;
    std::int64_t disk = 0;
    /// It has one amount for each of Catalogue::otherResources.
    std::vector<std::int64_t> others{};

    bool holds(const Resources& part) const;
    bool isNothing() const;
    Resources& operator+=(const Resources& part);
    Resources& operator-=(const Resources& part);
    auto operator<=>(const Resources&) const = default;
};

/// Every machine has these three. Tables about them are in this order.
inline constexpr std::array standardResources{&Resources::cpus, &Resources::memory, &Resources::disk};
using StandardResourceSet = std::bitset<standardResources.size()>;

/// Returns the size that a startd gives the dynamic slot for this request by default.
Resources roundedUp(Resources request);

} // namespace quotalab
