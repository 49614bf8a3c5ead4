#pragma once

#include "core/base/progress.h"
#include "core/promises/judge.h"

namespace quotalab {

/// Keeps a fix from breaking a promise that the scenario's own run does not break. It runs nothing if there are no
/// promises. Other situations are left to verify().
class PromiseGuard {
public:
    /// The scenario must outlive it.
    PromiseGuard(const Scenario& scenario, const Progress& progress);

    /// It may be called on several threads. It also objects if the run is refused or cancelled.
    bool objectsTo(const Config& config, const std::vector<ConfigChange>& changes, const Progress& progress) const;

private:
    const Scenario& m_scenario;
    std::vector<Reading> m_before;
};

} // namespace quotalab
