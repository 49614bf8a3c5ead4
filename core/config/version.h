#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace quotalab {

/// The release of HTCondor that a pool runs. docs/fidelity.md says what depends on it.
struct HTCondorVersion {
    std::array<int, 3> parts{25, 7, 2};

    /// Reads "24.0.19", or "24.0" as 24.0.0.
    static std::optional<HTCondorVersion> parse(std::string_view text);
    std::string text() const;

    bool isAtLeast(int first, int second, int third) const { return parts >= std::array{first, second, third}; }
    auto operator<=>(const HTCondorVersion&) const = default;
};

// The rules of these releases, and of all between them, are known.
inline constexpr HTCondorVersion oldestKnownVersion{{10, 2, 0}};
inline constexpr HTCondorVersion newestKnownVersion{{25, 13, 2}};

} // namespace quotalab
