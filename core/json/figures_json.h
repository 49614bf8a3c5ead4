#pragma once

#include "core/analysis/group_figures.h"

#include <QJsonArray>
#include <QJsonObject>

namespace quotalab {

/// Puts a value under the figure's key, which for waits and resources is in an object of their own.
void putFigure(QJsonObject& json, const FigureId& figure, const QJsonValue& value);

QJsonArray toJson(const std::vector<std::string>& sentences);
QJsonObject toJson(const Scatter& range);
/// A parent has its totals, and its own submitters' figures under "own".
QJsonObject toJson(const GroupFigures& group);
/// Returns each group under its name.
QJsonObject toJson(const std::vector<GroupFigures>& groups);

} // namespace quotalab
