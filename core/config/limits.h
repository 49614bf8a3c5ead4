#pragma once

#include <cstddef>

namespace quotalab::config {

inline constexpr std::size_t maxFileBytes = std::size_t{16} << 20;
/// Of all the files together, counting a file each time that it is included.
inline constexpr std::size_t maxTotalBytes = std::size_t{32} << 20;
inline constexpr std::size_t maxStatements = 500'000;
inline constexpr std::size_t maxSyntaxErrors = 1000;
inline constexpr std::size_t maxIncludes = 1000;
inline constexpr int maxIncludeDepth = 20;
inline constexpr std::size_t maxValueBytes = std::size_t{4} << 20;
inline constexpr int maxMacroDepth = 200;
/// All the text that the macros of one config may produce.
inline constexpr std::size_t maxExpansionBytes = std::size_t{64} << 20;
inline constexpr std::size_t maxGroups = 10'000;
// The config is read once more for each of these.
inline constexpr std::size_t maxNegotiators = 16;
inline constexpr std::size_t maxNamedSchedds = 200;

} // namespace quotalab::config
