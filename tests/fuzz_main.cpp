#include "tests/fuzz/targets.h"

#include <cstdint>
#include <cstdlib>

// libFuzzer's entry. scripts/fuzz names the target.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const char* const name = std::getenv("QUOTALAB_FUZZ_TARGET");
    static const auto target = quotalab::test::fuzzTargets().at(name != nullptr ? name : "");
    target({reinterpret_cast<const char*>(data), size});
    return 0;
}
