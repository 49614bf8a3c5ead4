#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/scenario_keys.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace quotalab {
namespace {

using Members = std::vector<std::pair<QString, QJsonValue>>;

template <typename T>
Members membersOf(const T& record);

/// Turns each type of value into JSON.
struct ToJson {
    static QJsonValue of(bool value) { return value; }
    static QJsonValue of(double value) { return value; }
    static QJsonValue of(std::int64_t value) { return static_cast<qint64>(value); }
    static QJsonValue of(std::uint64_t value) { return static_cast<qint64>(value); }
    static QJsonValue of(std::string_view value) { return QString::fromUtf8(value); }
    static QJsonValue of(keys::Choice auto choice) {
        return of(keys::namesOf(choice).at(static_cast<std::size_t>(choice)));
    }
    static QJsonValue of(const HTCondorVersion& version) { return of(version.text()); }
    static QJsonValue of(const ConfigFile& file) { return QJsonArray{of(file.name), of(file.text)}; }
    static QJsonValue of(const Claims::Place& place) {
        return QJsonArray{of(place.machine), place.claimAge, place.jobAge};
    }
    static QJsonValue of(const SharedHistory& history) { return of(*history); }
    static QJsonValue of(const StartTime& time) {
        return QDateTime::fromSecsSinceEpoch(time.sinceEpoch, Qt::OffsetFromUTC, time.utcOffset).toString(Qt::ISODate);
    }
    static QJsonValue of(const std::vector<Seconds>& runtimes) {
        return runtimes.size() == 1 ? of(runtimes.front()) : of<Seconds>(runtimes);
    }
    static QJsonValue of(const std::vector<std::int64_t>& amounts) {
        return amounts.size() == 1 ? of(amounts.front()) : of<std::int64_t>(amounts);
    }

    template <typename T>
    static QJsonValue of(const std::optional<T>& value) {
        return value ? of(*value) : QJsonValue();
    }

    template <typename T>
    static QJsonValue of(const std::vector<T>& values) {
        QJsonArray array;
        for (const T& value : values) {
            array.append(of(value));
        }
        return array;
    }

    template <typename T>
    static QJsonValue of(const std::map<std::string, T>& values) {
        QJsonObject object;
        for (const auto& [name, value] : values) {
            object.insert(QString::fromStdString(name), of(value));
        }
        return object;
    }

    template <keys::Record T>
    static QJsonValue of(const T& record) {
        QJsonObject object;
        for (const auto& [key, value] : membersOf(record)) {
            object.insert(key, value);
        }
        return object;
    }
};

keys::StoredConfig stored(const Config& config) {
    const std::string& text = config.text;
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1) {
        lines.push_back(text.substr(start, text.find('\n', start) - start));
    }
    const bool isImplied = config.importedText == (config.name.empty() ? "" : text);
    return {lines,
            text.empty() || text.ends_with('\n'),
            config.name,
            config.earlierFiles,
            config.includedFiles,
            isImplied ? std::nullopt : std::optional(config.importedText),
            config.localName,
            config.negotiators,
            config.version};
}

template <typename T>
struct KeyWriter {
    const T& record;
    Members& members;
    T defaults{};

    void always(const char* key, auto member) { members.emplace_back(QLatin1String(key), ToJson::of(record.*member)); }
    void required(const char* key, auto member) { always(key, member); }
    void expression(const char* key, auto member) { optional(key, member); }
    void optional(const char* key, auto member) {
        if (record.*member != defaults.*member) {
            always(key, member);
        }
    }
    void config(auto member) {
        const Members more = membersOf(stored(record.*member));
        members.insert(members.end(), more.begin(), more.end());
    }
    void promised() {
        members.emplace_back(QString::fromUtf8(keys::keyOf(record.kind)),
                             record.kind == PromiseKind::Holds           ? ToJson::of(record.condition)
                             : record.kind == PromiseKind::LeftoversOnly ? ToJson::of(true)
                                                                         : ToJson::of(record.amount));
    }
};

template <typename T>
Members membersOf(const T& record) {
    Members members;
    KeyWriter<T> writer{record, members};
    keys::list(writer, record);
    if constexpr (keys::Record<T>) {
        const QJsonObject unknown = QJsonDocument::fromJson(QByteArray::fromStdString(record.unknown.json)).object();
        for (const QString& key : unknown.keys()) {
            members.emplace_back(key, unknown[key]);
        }
    }
    return members;
}

std::string onOneLine(const QJsonValue& value) {
    // A document is always a list or an object, so the brackets come off again.
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1).toStdString();
}

/// Puts each entry of a list on a line of its own, so that two saved files give a small diff.
std::string laidOut(const QJsonValue& value) {
    const QJsonArray entries = value.toArray();
    if (entries.isEmpty()) {
        return onOneLine(value);
    }
    std::string text;
    for (const auto& entry : entries) {
        text += (text.empty() ? "[\n    " : ",\n    ") + onOneLine(entry);
    }
    return text + "\n  ]";
}

std::string fileOf(std::string_view format, const Members& members) {
    std::string text =
        "{\n  \"format\": \"" + std::string(format) + "\",\n  \"version\": " + std::to_string(keys::formatVersion);
    for (const auto& [key, value] : members) {
        text += ",\n  " + onOneLine(key) + ": " + laidOut(value);
    }
    return text + "\n}\n";
}

} // namespace

std::string scenarioJson(const Scenario& scenario) {
    return fileOf(keys::formatName, membersOf(scenario));
}

std::string promisesJson(const Scenario& scenario) {
    const bool isUsual = scenario.situations == SituationChoices();
    return fileOf(keys::promisesFormatName,
                  membersOf(keys::StoredPromises{
                      scenario.promises, isUsual ? std::nullopt : std::optional(scenario.situations), {}}));
}

Problems saveScenario(const Scenario& scenario, const std::string& path) {
    return writeFile(path, scenarioJson(scenario));
}

} // namespace quotalab
