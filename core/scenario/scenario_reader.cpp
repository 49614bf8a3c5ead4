#include "core/scenario/scenario_reader.h"

#include "core/base/text.h"
#include "core/scenario/scenario_keys.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <variant>

namespace quotalab {
namespace {

std::string inWords(const QJsonValue& json) {
    constexpr qsizetype longestQuote = 40;
    switch (json.type()) {
    case QJsonValue::Bool:
        return json.toBool() ? "true" : "false";
    case QJsonValue::Double:
        return numberText(json.toDouble());
    case QJsonValue::String:
        return "the text \"" + json.toString().left(longestQuote).toStdString() + "\"";
    case QJsonValue::Array:
        return "a list of " + std::to_string(json.toArray().size());
    case QJsonValue::Object:
        return "an object";
    default:
        return "null";
    }
}

/// A value in the file, which reads itself into each type.
struct JsonField {
    QJsonValue json;
    Problems& problems;
    // A large scenario has a million values, so the key is only put together for a problem. The parent and the name
    // must outlive the field.
    const JsonField* parent = nullptr;
    std::variant<std::string_view, qsizetype> nameOrIndex{};

    JsonField member(std::string_view name) const { return {json[QString::fromUtf8(name)], problems, this, name}; }
    JsonField entry(qsizetype index) const { return {json[index], problems, this, index}; }

    std::string key() const {
        const std::string above = parent != nullptr ? parent->key() : "";
        if (const auto* index = std::get_if<qsizetype>(&nameOrIndex)) {
            return above + "[" + std::to_string(*index) + "]";
        }
        return above + (above.empty() ? "" : ".") + std::string(std::get<std::string_view>(nameOrIndex));
    }

    bool expect(bool holds, std::string_view what) const {
        if (!holds) {
            problems.push_back({Severity::Error,
                                "wrong-type",
                                {"", 0, key()},
                                "It must be " + std::string(what) + ", not " + inWords(json) + "."});
        }
        return holds;
    }

    void read(bool& value) const {
        expect(json.isBool(), "true or false");
        value = json.toBool(value);
    }
    void read(double& value) const {
        expect(json.isDouble(), "a number");
        value = json.toDouble(value);
    }
    void read(std::int64_t& value) const {
        // Qt gives back the fallback for anything but a whole number.
        expect(json.toInteger(0) == json.toInteger(1), "a whole number of at most 18 digits");
        value = json.toInteger(value);
    }
    void read(std::uint64_t& value) const {
        if (expect(json.toInteger(-1) >= 0, "a whole number from 0, of at most 18 digits")) {
            value = static_cast<std::uint64_t>(json.toInteger());
        }
    }
    void read(std::string& value) const {
        if (expect(json.isString(), "text in double quotes")) {
            value = json.toString().toStdString();
        }
    }

    void readExpression(std::string& text) const {
        if (json.isBool() || json.isDouble()) {
            text = inWords(json);
        } else if (expect(json.isString(), "a ClassAd expression in double quotes")) {
            read(text);
        }
    }

    template <keys::Choice T>
    void read(T& choice) const {
        const auto names = keys::namesOf(choice);
        const auto* const name = std::ranges::find(names, lowerCase(json.toString().toStdString()));
        std::string listed;
        for (const std::string_view& each : names) {
            listed += (listed.empty() ? "\"" : &each == &names.back() ? " or \"" : ", \"") + std::string(each) + '"';
        }
        if (expect(name != names.end(), listed)) {
            choice = static_cast<T>(name - names.begin());
        }
    }

    void read(StartTime& start) const {
        const QDateTime time = QDateTime::fromString(json.toString(), Qt::ISODate);
        if (expect(time.isValid() && time.timeSpec() != Qt::LocalTime,
                   "a date and time with its offset from UTC, such as \"2026-01-05T09:00:00+01:00\"")) {
            start = {time.toSecsSinceEpoch(), time.offsetFromUtc()};
        }
    }

    void read(HTCondorVersion& version) const {
        const auto parsed = HTCondorVersion::parse(json.toString().toStdString());
        if (expect(parsed.has_value(), "a version in double quotes, such as \"24.0.19\"")) {
            version = *parsed;
        }
    }

    void read(SharedHistory& shared) const {
        History history;
        read(history);
        shared = SharedHistory(std::move(history));
    }

    void readTuple(std::string_view shape, auto&... values) const {
        if (expect(json.toArray().size() == sizeof...(values), shape)) {
            qsizetype index = 0;
            (entry(index++).read(values), ...);
        }
    }
    void read(ConfigFile& file) const { readTuple("[name, text]", file.name, file.text); }
    void read(Claims::Place& place) const {
        readTuple("[machine, claim age, job age]", place.machine, place.claimAge, place.jobAge);
    }

    template <typename T>
    void readOneOrMany(std::vector<T>& values, const std::string& what) const {
        if (json.isDouble()) {
            read(values.emplace_back());
        } else if (expect(json.isArray(), what + ", or a list of them")) {
            read<T>(values);
        }
    }
    void read(std::vector<Seconds>& times) const { readOneOrMany(times, "a number of seconds"); }
    void read(std::vector<std::int64_t>& amounts) const { readOneOrMany(amounts, "a whole number"); }

    template <typename T>
    void read(std::optional<T>& value) const {
        read(value.emplace());
    }

    template <typename T>
    void read(std::vector<T>& values) const {
        expect(json.isArray(), "a list in square brackets");
        for (qsizetype index = 0, size = json.toArray().size(); index < size; ++index) {
            entry(index).read(values.emplace_back());
        }
    }

    template <typename T>
    void read(std::map<std::string, T>& values) const {
        expect(json.isObject(), "an object in braces");
        for (const QString& qtName : json.toObject().keys()) {
            const std::string name = qtName.toStdString();
            if constexpr (std::is_same_v<T, std::string>) {
                member(name).readExpression(values[name]);
            } else {
                member(name).read(values[name]);
            }
        }
    }

    template <keys::Record T>
    void read(T& record) const;
};

Config restored(keys::StoredConfig stored) {
    Config config{"", std::move(stored.name), std::move(stored.earlierFiles), std::move(stored.includedFiles)};
    for (const std::string& line : stored.lines) {
        config.text += line + "\n";
    }
    if (!stored.finalNewline && !config.text.empty()) {
        config.text.pop_back();
    }
    config.importedText = stored.importedText.value_or(config.name.empty() ? "" : config.text);
    config.localName = std::move(stored.localName);
    config.negotiators = std::move(stored.negotiators);
    config.version = stored.version;
    return config;
}

void readPromised(const JsonField& field, Promise& promise) {
    if (promise.kind == PromiseKind::Holds) {
        field.readExpression(promise.condition);
    } else if (promise.kind == PromiseKind::LeftoversOnly) {
        field.expect(field.json.toBool(), "true");
    } else {
        field.read(promise.amount);
    }
}

template <typename T>
struct KeyReader {
    const JsonField& object;
    T& record;
    std::vector<std::string_view>& known;

    /// A null counts as left out.
    std::optional<JsonField> find(std::string_view key) {
        known.emplace_back(key);
        const QJsonValue json = object.json[QLatin1String(key.data(), std::ssize(key))];
        return json.isUndefined() || json.isNull() ? std::nullopt
                                                   : std::optional(JsonField{json, object.problems, &object, key});
    }

    void always(const char* key, auto member) { optional(key, member); }
    void optional(const char* key, auto member) {
        if (const auto field = find(key)) {
            field->read(record.*member);
        }
    }
    void required(const char* key, auto member) {
        if (const auto field = find(key)) {
            field->read(record.*member);
        } else {
            object.problems.push_back({Severity::Error,
                                       "missing-key",
                                       {"", 0, object.member(key).key()},
                                       std::string("This key is ") +
                                           (object.member(key).json.isNull() ? "null" : "missing") +
                                           ", and it has no default."});
        }
    }
    void expression(const char* key, auto member) {
        if (const auto field = find(key)) {
            field->readExpression(record.*member);
        }
    }
    void config(auto member) {
        keys::StoredConfig stored;
        KeyReader<keys::StoredConfig> reader{object, stored, known};
        keys::list(reader, stored);
        record.*member = restored(std::move(stored));
    }
    void promised() {
        std::string all;
        int found = 0;
        for (std::size_t kind = 0; kind < keys::promiseKeys.size(); ++kind) {
            all += (all.empty() ? "\"" : ", \"") + std::string(keys::promiseKeys[kind]) + '"';
            if (const auto field = find(keys::promiseKeys[kind]); field && ++found == 1) {
                record.kind = static_cast<PromiseKind>(kind);
                readPromised(*field, record);
            }
        }
        if (found != 1) {
            object.problems.push_back(
                {Severity::Error,
                 "bad-promise",
                 {"", 0, object.key()},
                 "A promise has exactly one of the keys " + all + ". This has " +
                     (found == 0 ? "none, or only a null." : "several, so make a promise of each.")});
        }
    }
};

UnknownKeys unknownKeysOf(const JsonField& object, const std::vector<std::string_view>& known) {
    QJsonObject unknown;
    for (const QString& qtName : object.json.toObject().keys()) {
        const std::string name = qtName.toStdString();
        if (std::ranges::find(known, name) != known.end()) {
            continue;
        }
        unknown.insert(qtName, object.json[qtName]);
        const auto near = nearestSpelling(name, known, 2);
        object.problems.push_back({Severity::Warning,
                                   "unknown-key",
                                   {"", 0, object.member(name).key()},
                                   "This key is unknown, so it has no effect. It is kept on saving." +
                                       (near ? " Did you mean \"" + std::string(*near) + "\"?" : "")});
    }
    return {unknown.isEmpty() ? "" : QJsonDocument(unknown).toJson(QJsonDocument::Compact).toStdString()};
}

template <keys::Record T>
void JsonField::read(T& record) const {
    if (expect(json.isObject(), "an object in braces")) {
        std::vector<std::string_view> known;
        KeyReader<T> reader{*this, record, known};
        keys::list(reader, record);
        record.unknown = unknownKeysOf(*this, known);
    }
}

} // namespace

Scenario readScenarioKeys(const QJsonObject& object, Problems& problems) {
    Scenario scenario;
    JsonField{object, problems}.read(scenario);
    return scenario;
}

keys::StoredPromises readPromisesKeys(const QJsonObject& object, Problems& problems) {
    keys::StoredPromises stored;
    JsonField{object, problems}.read(stored);
    return stored;
}

} // namespace quotalab
