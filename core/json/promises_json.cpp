#include "core/json/promises_json.h"

#include "core/promises/promise_words.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/situations.h"
#include "core/solver/answer_words.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace quotalab {
namespace {

QJsonValue keptJson(PromiseStatus status) {
    return status == PromiseStatus::NotTested ? QJsonValue() : QJsonValue(status == PromiseStatus::Kept);
}

QJsonArray indexesJson(const std::vector<std::size_t>& indexes) {
    QJsonArray json;
    for (const std::size_t index : indexes) {
        json.append(static_cast<qint64>(index));
    }
    return json;
}

QJsonObject cellJson(const Matrix& matrix, std::size_t promise, std::size_t situation) {
    const PromiseCell& cell = matrix.cells[promise][situation];
    const Promise& promised = matrix.promises[promise];
    const auto ifTested = [&](const QJsonValue& value) {
        return cell.worst.status == PromiseStatus::NotTested ? QJsonValue() : value;
    };
    const double needed = promised.kind == PromiseKind::LeftoversOnly ? leftoversShare
                          : promised.kind == PromiseKind::Holds       ? 1
                                                                      : promised.amount;
    return {{"promise", static_cast<qint64>(promise)},
            {"situation", QString::fromStdString(matrix.situations[situation].name)},
            {"kept", keptJson(cell.worst.status)},
            {"value", ifTested(cell.worst.value)},
            {"needed", needed},
            {"margin", ifTested(cell.worst.margin)},
            {"range", ifTested(QJsonObject{{"min", cell.least}, {"max", cell.most}})},
            {"seed", ifTested(static_cast<qint64>(cell.worstSeed))},
            {"cycles", ifTested(QJsonObject{{"first", static_cast<qint64>(cell.worst.cycles.first)},
                                            {"last", static_cast<qint64>(cell.worst.cycles.last)}})},
            {"cause", QString::fromStdString(cell.cause)},
            {"cause_code", QString::fromStdString(cell.causeCode)}};
}

QJsonArray cellsJson(const Matrix& matrix) {
    QJsonArray cells;
    for (std::size_t promise = 0; promise < matrix.promises.size(); ++promise) {
        for (std::size_t situation = 0; situation < matrix.situations.size(); ++situation) {
            cells.append(cellJson(matrix, promise, situation));
        }
    }
    return cells;
}

QJsonValue rangesJson(const std::optional<std::vector<SizeRange>>& ranges) {
    QJsonArray json;
    for (const auto [least, most] : ranges.value_or(std::vector<SizeRange>())) {
        json.append(QJsonObject{{"min", least}, {"max", most}});
    }
    return ranges ? json : QJsonValue();
}

/// Returns it as a file of promises has it.
QJsonValue promiseJson(const Promise& promise) {
    Scenario holder;
    holder.promises = {promise};
    return QJsonDocument::fromJson(QByteArray::fromStdString(promisesJson(holder)))["promises"][0];
}

QJsonObject solutionJson(const Solution& solution) {
    QJsonArray lines;
    QJsonArray changes;
    for (const ChangedKnob& change : solution.changes) {
        lines.append(QString::fromStdString(change.line()));
        changes.append(QJsonObject{{"knob", QString::fromStdString(change.knob.name)},
                                   {"value", QString::fromStdString(change.knob.value)},
                                   {"promises", indexesJson(change.neededBy)}});
    }
    return {{"title", QString::fromStdString(solution.title)},
            {"config", lines},
            {"changes", changes},
            {"idle", solution.waste.idle},
            {"lost_work", solution.waste.lostWork}};
}

} // namespace

QJsonObject toJson(const Matrix& matrix, const PoolSizes& sizes) {
    QJsonArray promises;
    for (std::size_t index = 0; index < matrix.promises.size(); ++index) {
        promises.append(QJsonObject{{"text", QString::fromStdString(sentenceOf(matrix.promises[index]))},
                                    {"kept", keptJson(matrix.statusOf(index))},
                                    {"pool_sizes", rangesJson(sizes.kept[index])}});
    }
    QJsonArray situations;
    for (const Situation& situation : matrix.situations) {
        situations.append(QJsonObject{{"name", QString::fromStdString(situation.name)},
                                      {"text", QString::fromStdString(describe(situation))}});
    }
    return {{"kept", matrix.isKept()},
            {"cells", cellsJson(matrix)},
            {"promises", promises},
            {"situations", situations},
            {"seeds", static_cast<qint64>(matrix.seeds)},
            {"pool_sizes_tried", QJsonObject{{"min", sizes.tried.least}, {"max", sizes.tried.most}}}};
}

QJsonObject toJson(const Answer& answer) {
    QJsonObject json = solutionJson(answer.solutions.front());
    QJsonArray alternatives;
    for (const Solution& other : std::span(answer.solutions).subspan(1)) {
        alternatives.append(solutionJson(other));
    }
    QJsonArray nearest;
    for (const std::optional<Promise>& promise : answer.nearest) {
        nearest.append(promise ? promiseJson(*promise) : QJsonValue());
    }
    json["kept"] = answer.isKept();
    json["summary"] = QString::fromStdString(summaryOf(answer));
    json["cells"] = cellsJson(answer.solutions.front().matrix);
    json["alternatives"] = alternatives;
    json["conflict"] = indexesJson(answer.conflict.promises);
    json["conflict_proven"] = answer.conflict.isProven;
    json["conflict_reason"] = QString::fromStdString(answer.conflict.reason);
    json["nearest"] = nearest;
    json["fresh_seeds"] = static_cast<qint64>(answer.freshSeeds);
    json["marginal"] = answer.isMarginal;
    json["stopped"] = answer.wasStopped;
    json["configs_tried"] = static_cast<qint64>(answer.configsTried);
    return json;
}

} // namespace quotalab
