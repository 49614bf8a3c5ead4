#include "core/json/outlook_json.h"

#include "core/explanation/outlook.h"
#include "core/json/figures_json.h"

namespace quotalab {
namespace {

QJsonObject startTimesJson(const StartTimes& times) {
    const auto timeAt = [&](double fraction) {
        const std::optional<Seconds> time = times.quantile(fraction);
        return time ? QJsonValue(*time) : QJsonValue();
    };
    return {{"min", timeAt(0)},
            {"median", timeAt(0.5)},
            {"max", timeAt(1)},
            {"seeds_started", static_cast<qint64>(times.started())}};
}

} // namespace

QJsonObject toJson(const Outlook& outlook) {
    QJsonObject json{{"submitters", toJson(outlook.submitters)},
                     {"cycle", static_cast<qint64>(outlook.cycle)},
                     {"idle_jobs", static_cast<qint64>(outlook.idleJobs)},
                     {"headline", QString::fromStdString(outlook.headline)},
                     {"holdups", toJson(outlook.holdups)},
                     {"sentences", toJson(outlook.expectations)}};
    if (outlook.job) {
        json["job"] = QString::fromStdString(outlook.job->text());
    }
    if (const std::optional<StartForecast>& forecast = outlook.forecast) {
        json["seeds"] = static_cast<qint64>(forecast->first.bySeed.size());
        json["start"] = startTimesJson(forecast->first);
        json["last_start"] = startTimesJson(forecast->last);
    }
    return json;
}

} // namespace quotalab
