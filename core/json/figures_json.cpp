#include "core/json/figures_json.h"

#include <algorithm>
#include <array>

namespace quotalab {
namespace {

constexpr std::array figureKeys{"share", "core_hours", "resource_hours", "median",  "p95",
                                "max",   "started",    "not_started",    "evicted", "lost_work"};
static_assert(figureKeys.size() == static_cast<std::size_t>(FigureKind::LostWork) + 1);

constexpr std::array waitKinds{FigureKind::MedianWait, FigureKind::P95Wait, FigureKind::LongestWait};

QJsonObject figuresJson(const Figures& figures) {
    QJsonObject json;
    for (const FigureKind kind : waitKinds) {
        putFigure(json, {kind}, QJsonValue::Null);
    }
    for (const auto& [figure, value] : figures) {
        putFigure(json, figure, value);
    }
    return json;
}

} // namespace

void putFigure(QJsonObject& json, const FigureId& figure, const QJsonValue& value) {
    const auto putWithin = [&](const QString& outerKey, const QString& innerKey) {
        QJsonObject inner = json.value(outerKey).toObject();
        inner[innerKey] = value;
        json[outerKey] = inner;
    };
    const QString key = figureKeys.at(static_cast<std::size_t>(figure.kind));
    if (figure.kind == FigureKind::ResourceHours) {
        putWithin(key, QString::fromStdString(figure.resource));
    } else if (std::ranges::count(waitKinds, figure.kind) > 0) {
        putWithin("wait", key);
    } else {
        json[key] = value;
    }
}

QJsonArray toJson(const std::vector<std::string>& sentences) {
    QJsonArray array;
    for (const std::string& sentence : sentences) {
        array.append(QString::fromStdString(sentence));
    }
    return array;
}

QJsonObject toJson(const Scatter& range) {
    return {{"min", range.least}, {"mean", range.mean}, {"max", range.most}};
}

QJsonObject toJson(const GroupFigures& group) {
    QJsonObject json = figuresJson(group.shown());
    if (group.isParent) {
        json["own"] = figuresJson(group.own);
    }
    QJsonObject ranges;
    for (const auto& [figure, range] : group.ranges) {
        putFigure(ranges, figure, toJson(range));
    }
    if (!ranges.isEmpty()) {
        json["range"] = ranges;
    }
    return json;
}

QJsonObject toJson(const std::vector<GroupFigures>& groups) {
    QJsonObject json;
    for (const GroupFigures& group : groups) {
        json[QString::fromStdString(group.name)] = toJson(group);
    }
    return json;
}

} // namespace quotalab
