#include "core/lessons/scenario_parts.h"

#include "core/base/text.h"
#include "core/promises/promise_words.h"
#include "core/prose/prose.h"
#include "core/scenario/scenario_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

using PartFields = std::map<std::string, std::string>;

/// Rounding would hide a small change, and mislead whoever makes it by hand.
std::string exactDuration(Seconds seconds) {
    const bool isRound = std::fmod(seconds, seconds < 7200 ? 60 : 1800) == 0 && seconds <= 86400;
    return isRound ? prose::duration(seconds) : prose::rounded(seconds, 3) + " seconds";
}

std::string valueInWords(const QJsonValue& value, bool isTime) {
    if (value.isDouble()) {
        return isTime ? exactDuration(value.toDouble()) : prose::rounded(value.toDouble(), 6);
    }
    if (!value.isArray()) {
        return value.isObject() ? QJsonDocument(value.toObject()).toJson(QJsonDocument::Compact).toStdString()
                                : value.toVariant().toString().toStdString();
    }
    std::string text;
    for (const auto& entry : value.toArray()) {
        text += (text.empty() ? "" : ", ") + valueInWords(entry, isTime);
    }
    return text;
}

/// The fields come from the file's keys, so that none can be forgotten here.
void addFields(const QJsonObject& object, PartFields& fields) {
    static const QStringList times{"runtime",       "submit_at",   "remove_at",   "waited", "slot_ads",
                                   "submitter_ads", "start_delay", "reuse_delay", "until",  "warm_up"};
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
        const QString key = entry.key();
        const std::string name = (key == key.toLower() ? QString(key).replace('_', ' ') : key).toStdString();
        if (entry.value().isObject()) {
            PartFields nested;
            addFields(entry.value().toObject(), nested);
            for (auto& [inner, value] : nested) {
                fields[std::string(name).append(" ").append(inner)] = std::move(value);
            }
        } else {
            fields[name] = valueInWords(entry.value(), times.contains(entry.key()));
        }
    }
}

PartFields fieldsOf(const QJsonValue& object) {
    PartFields fields;
    addFields(object.toObject(), fields);
    return fields;
}

std::string countOf(std::int64_t count, const std::string& noun) {
    return prose::figure(static_cast<double>(count)) + " " + noun + (count == 1 ? "" : "s");
}

std::string memoryText(std::int64_t mebibytes) {
    return prose::figure(static_cast<double>(mebibytes) / 1024) + " GiB";
}

/// Returns those of the fields that a sentence has left out.
std::string remainingFields(const PartFields& fields, const std::vector<std::string_view>& said) {
    std::string text;
    for (const auto& [name, value] : fields) {
        if (std::ranges::count(said, name) == 0) {
            text.append("; ").append(name).append(" = ").append(value);
        }
    }
    return text + ".";
}

ScenarioPart partOf(const MachineClass& machines, PartFields fields) {
    const std::string sentence = "Machines " + machines.name + ": " + countOf(machines.count, "machine") + " of " +
                                 countOf(machines.cpus, "core") + " and " + memoryText(machines.memory) +
                                 remainingFields(fields, {"name", "count", "cpus", "memory"});
    return {"machines", machines.name, sentence, std::move(fields)};
}

ScenarioPart partOf(const Batch& batch, PartFields fields) {
    const std::string name = "of " + batch.user + (batch.group.empty() ? "" : " in " + batch.group);
    const auto [least, most] = std::ranges::minmax_element(batch.runtimes);
    std::string sentence = "Jobs " + name + ": " + countOf(batch.count, "job") + " of " + countOf(batch.cpus, "core");
    sentence += fields.contains("memory") ? " and " + memoryText(batch.memory) : "";
    if (!batch.runtimes.empty()) {
        sentence += ", each " + prose::duration(*least) + (*most > *least ? " to " + prose::duration(*most) : "");
    }
    sentence += batch.submitAt > 0 ? ", submitted after " + exactDuration(batch.submitAt) : "";
    sentence += batch.removeAt ? ", removed after " + exactDuration(*batch.removeAt) : "";
    sentence +=
        remainingFields(fields, {"user", "group", "count", "cpus", "memory", "runtime", "submit at", "remove at"});
    return {"jobs", name, sentence, std::move(fields)};
}

ScenarioPart partOf(const SubmitterStart& submitter, PartFields fields) {
    const std::string sentence = "User " + submitter.name + ":" + remainingFields(fields, {"name"}).substr(1);
    return {"user", submitter.name, sentence, std::move(fields)};
}

template <typename Entry>
void addParts(const std::vector<Entry>& entries, const QJsonValue& written, std::vector<ScenarioPart>& parts) {
    for (std::size_t index = 0; index < entries.size(); ++index) {
        parts.push_back(partOf(entries[index], fieldsOf(written[static_cast<qsizetype>(index)])));
    }
}

} // namespace

std::vector<ScenarioPart> partsOf(const Scenario& scenario) {
    QJsonObject file = QJsonDocument::fromJson(QByteArray::fromStdString(scenarioJson(scenario))).object();
    std::vector<ScenarioPart> parts;
    addParts(scenario.machines, file.take("machines"), parts);
    addParts(scenario.jobs, file.take("jobs"), parts);
    addParts(scenario.submitters, file.take("submitters"), parts);

    const auto addWhole = [&](const std::string& sentence) { parts.push_back({"", sentence, sentence}); };
    for (const PoolEvent& event : scenario.events) {
        addWhole("After " + exactDuration(event.at) + ", " + event.machines + " has " +
                 countOf(event.count, "machine") + ".");
    }
    for (const ConfigChange& change : scenario.configChanges) {
        for (const std::string& line : change.lines) {
            addWhole("A config change in cycle " + std::to_string(change.cycle) + " adds " + line);
        }
    }
    for (const Seconds crash : scenario.negotiatorCrashes) {
        addWhole("The negotiator crashes after " + exactDuration(crash) + ".");
    }
    if (scenario.syncEveryRecord) {
        addWhole("The accountant syncs every record by itself.");
    }
    for (const Promise& promise : scenario.promises) {
        addWhole("Promise: " + sentenceOf(promise) + ".");
    }
    for (const char* said : {"title", "config", "config_final_newline", "config_imported_text", "events",
                             "config_changes", "negotiator_crashes", "sync_every_record", "promises"}) {
        file.remove(said);
    }
    parts.push_back({"the run", "", "", fieldsOf(file)});
    return parts;
}

} // namespace quotalab
