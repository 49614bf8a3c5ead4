#include "core/fixes/promise_guard.h"

#include "core/promises/watched_run.h"

namespace quotalab {
namespace {

/// It is empty if there are no promises, or the run does not reach its end.
std::vector<Reading> readingsOf(const Scenario& scenario, const Progress& progress) {
    const std::optional<WatchedRun> run =
        scenario.promises.empty()
            ? std::nullopt
            : watchRun(scenario, scenario.promises, {.progress = progress, .withSubmitters = false}).value;
    return run ? judge(scenario.promises, *run) : std::vector<Reading>();
}

} // namespace

PromiseGuard::PromiseGuard(const Scenario& scenario, const Progress& progress)
    : m_scenario(scenario), m_before(readingsOf(scenario, progress)) {}

bool PromiseGuard::objectsTo(const Config& config, const std::vector<ConfigChange>& changes,
                             const Progress& progress) const {
    if (m_before.empty()) {
        return false;
    }
    Scenario changed = m_scenario;
    changed.config = config;
    changed.configChanges = changes;
    return !std::ranges::equal(
        m_before, readingsOf(changed, progress), [](const Reading& before, const Reading& after) {
            return before.status == PromiseStatus::Broken || after.status != PromiseStatus::Broken;
        });
}

} // namespace quotalab
