#pragma once

#include "core/promises/pool_sizes.h"
#include "core/solver/solve.h"

#include <QJsonObject>

namespace quotalab {

QJsonObject toJson(const Matrix& matrix, const PoolSizes& sizes);
QJsonObject toJson(const Answer& answer);

} // namespace quotalab
