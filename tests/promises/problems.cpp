#include "tests/promises/problems.h"

#include "core/scenario/scenario_file.h"
#include "tests/support/suite.h"

#include <stdexcept>

namespace quotalab::test {

Scenario scenarioOf(const std::string& keys) {
    auto [scenario, problems] =
        parseScenario(R"({"format": "quotalab-scenario", "version": 1, )" + keys + "}", "s.json");
    if (!scenario) {
        throw std::runtime_error(describe(problems.front()));
    }
    return std::move(*scenario);
}

Scenario problemNamed(const std::string& name) {
    return loadScenario(sourcePath("resources/benchmarks/" + name + ".scenario.json")).value.value();
}

const PromiseCell& cellOf(const Matrix& matrix, std::size_t promise, const std::string& situation) {
    const auto found = std::ranges::find(matrix.situations, situation, &Situation::name);
    return matrix.cells.at(promise).at(static_cast<std::size_t>(found - matrix.situations.begin()));
}

} // namespace quotalab::test
