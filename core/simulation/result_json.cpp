#include "core/simulation/result_json.h"

#include "core/base/text.h"
#include "core/scenario/experiments.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace quotalab {
namespace {

std::string jsonString(const std::string& text) {
    const QByteArray array = QJsonDocument(QJsonArray{QString::fromStdString(text)}).toJson(QJsonDocument::Compact);
    return array.sliced(1, array.size() - 2).toStdString();
}

std::string member(std::string_view key, const Series& series) {
    std::string text = "\"" + std::string(key) + "\": [";
    std::string figure;
    for (std::size_t i = 0; i < series.size(); ++i) {
        if (i == 0 || series[i] != series[i - 1]) {
            figure = numberText(series[i]);
        }
        text.append(i == 0 ? "" : ",").append(figure);
    }
    return text + "]";
}

std::string members(const GroupResult& group) {
    return member("quota", group.quota) + ", " + member("requested", group.requested) + ", " +
           member("allocated", group.allocated) + ", " + member("usage", group.usage) + ", " +
           member("demand", group.demand) + ", " + member("fair_share", group.fairShare) + ", " +
           member("idle_jobs", group.idleJobs) + ", " + member("waiting_time", group.waitingTime) + ", " +
           member("mean_usage", group.meanUsage) + ", " + member("lost_work", group.lostWork);
}

std::string members(const SubmitterResult& submitter) {
    return member("matches", submitter.matches) + ", " + member("usage", submitter.usage) + ", " +
           member("priority", submitter.priority) + ", " + member("mean_usage", submitter.meanUsage) + ", " +
           member("finished", submitter.finished) + ", " + member("evicted", submitter.evicted);
}

template <typename Row>
void writeByName(std::string_view key, const std::vector<Row>& rows,
                 const std::function<void(std::string_view)>& write) {
    write(",\n  \"" + std::string(key) + "\": {");
    for (const Row& row : rows) {
        write((&row == rows.data() ? "\n    " : ",\n    ") + jsonString(row.name) + ": {" + members(row) + "}");
    }
    write("\n  }");
}

} // namespace

void writeResultJson(const Result& result, const std::function<void(std::string_view)>& write,
                     const std::map<std::string, std::string>& moreKeys) {
    write("{\n  \"format\": \"quotalab-result\",\n  \"version\": 1,\n  \"accountant_syncs\": " +
          std::to_string(result.accountantSyncs));
    write(",\n  \"accountant\": {" + member("syncs", result.accountant.syncs) + ", " +
          member("match_records_written", result.accountant.matchRecordsWritten) + ", " +
          member("match_records_lost", result.accountant.matchRecordsLost) + "}");
    if (result.cyclesPerEntry > 1) {
        write(",\n  \"cycles_per_entry\": " + std::to_string(result.cyclesPerEntry));
    }
    write(",\n  " + member("time", result.time));
    write(",\n  " + member("pool_size", result.poolSize));
    write(",\n  " + member("idle", result.idle));
    write(",\n  " + member("draining", result.draining));
    if (const std::string notice = experimentNotice(result.rules); !notice.empty()) {
        write(",\n  \"experiment\": " + jsonString(notice));
    }
    if (result.groups.size() > 1) {
        writeByName("groups", result.groups, write);
    }
    writeByName("submitters", result.submitters, write);
    for (const auto& [key, json] : moreKeys) {
        write(",\n  " + jsonString(key) + ": " + json);
    }
    write("\n}\n");
}

} // namespace quotalab
