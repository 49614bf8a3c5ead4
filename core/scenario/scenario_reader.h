#pragma once

#include "core/base/problem.h"
#include "core/scenario/scenario_keys.h"

class QJsonObject;

namespace quotalab {

/// Reads all keys but "format" and "version". A key that is missing or of the wrong type adds a problem and keeps its
/// default. Ranges are left to checkScenario().
Scenario readScenarioKeys(const QJsonObject& object, Problems& problems);
keys::StoredPromises readPromisesKeys(const QJsonObject& object, Problems& problems);

} // namespace quotalab
