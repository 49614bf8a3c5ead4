#pragma once

#include <QJsonObject>

namespace quotalab {

struct Backtest;

QJsonObject toJson(const Backtest& test);

} // namespace quotalab
