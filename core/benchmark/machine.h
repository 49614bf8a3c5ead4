#pragma once

#include <cstdint>
#include <string>

namespace quotalab {

/// What a benchmark ran on.
struct Machine {
    std::string processor;
    int cores = 0;
    std::int64_t memoryBytes = 0;
    std::string system;
    std::string build; ///< The compiler, the build type and Qt.
};

Machine thisMachine();

/// Reads an amount from a line such as "MemTotal: 100 kB" in a file of /proc. Returns 0 if there is none.
std::int64_t kernelBytes(const std::string& path, const std::string& label);

} // namespace quotalab
