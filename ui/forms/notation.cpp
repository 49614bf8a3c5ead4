#include "ui/forms/notation.h"

#include "core/scenario/limits.h"
#include "ui/common/wording.h"

#include <QDateTime>
#include <QLocale>
#include <QObject>
#include <QRegularExpression>
#include <QRegularExpressionMatch>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace quotalab::notation {
namespace {

struct Unit {
    const char* name;
    const char* spellings; ///< A regular expression.
    double factor;
};

// Each from the largest down.
constexpr std::array timeUnits{Unit{"d", "d|days?", 86'400}, Unit{"h", "h|hrs?|hours?", 3600},
                               Unit{"min", "m|mins?|minutes?", 60}, Unit{"s", "s|secs?|seconds?", 1}};
constexpr std::array sizeUnits{Unit{"TiB", "t|ti?b", 1 << 30}, Unit{"GiB", "g|gi?b", 1 << 20},
                               Unit{"MiB", "m|mi?b", 1 << 10}, Unit{"KiB", "k|ki?b", 1}};
constexpr std::array percentUnits{Unit{"%", "%", 1}};

QRegularExpressionMatch matchWhole(const QString& pattern, const QString& text) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern), QRegularExpression::CaseInsensitiveOption)
        .match(text.trimmed());
}

/// Not negative. A comma only parts thousands, so that "1,5" is never taken for 15.
std::optional<double> quantityIn(const QString& text, std::span<const Unit> units = {}, double bareFactor = 1) {
    const auto parts = matchWhole(R"((\d{1,3}(?:,\d{3})+(?:\.\d*)?|\d+\.?\d*|\.\d+)\s*(\S*))", text);
    const QString unitName = parts.captured(2);
    const auto unit = std::ranges::find_if(
        units, [&](const Unit& known) { return matchWhole(known.spellings, unitName).hasMatch(); });
    if (!parts.hasMatch() || (!unitName.isEmpty() && unit == units.end())) {
        return std::nullopt;
    }
    return parts.captured(1).remove(',').toDouble() * (unitName.isEmpty() ? bareFactor : unit->factor);
}

QString plainNumber(double value) {
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
}

/// The largest of which it is a whole number.
const Unit& unitFor(double value, std::span<const Unit> units) {
    const auto found = std::ranges::find_if(
        units, [value](const Unit& unit) { return value > 0 && std::fmod(value, unit.factor) == 0; });
    return found == units.end() ? units.back() : *found;
}

Typed<std::int64_t> wholeOf(std::optional<double> value, const QString& advice) {
    if (!value || *value != std::floor(*value)) {
        return {0, advice};
    }
    if (*value > static_cast<double>(limits::amount)) {
        return {0, QObject::tr("That is too large.")};
    }
    return {static_cast<std::int64_t>(*value)};
}

Typed<double> realOf(std::optional<double> value, const QString& advice) {
    return {value.value_or(0), value ? QString() : advice};
}

template <typename Value>
QString assignmentsText(const std::map<std::string, Value>& values, const Notation<Value>& each, const char* between) {
    QStringList parts;
    for (const auto& [name, value] : values) {
        parts.append(toQString(name) + " = " + each.text(value));
    }
    return parts.join(between);
}

template <typename Value>
Typed<std::map<std::string, Value>> assignmentsIn(const QStringList& parts, const Notation<Value>& each,
                                                  const QString& example) {
    std::map<std::string, Value> values;
    for (const QString& part : parts) {
        if (part.trimmed().isEmpty()) {
            continue;
        }
        // A submit file puts "+" or "MY." before a job's own attribute.
        const auto sides = matchWhole(R"((?:\+|MY\.)?([^=\s]+)\s*=\s*(.*))", part);
        if (!sides.hasMatch()) {
            return {{}, QObject::tr("Give a name and a value, such as %1.").arg(example)};
        }
        auto [value, fault] = each.read(sides.captured(2));
        if (!fault.isEmpty()) {
            return {{}, fault};
        }
        if (!values.emplace(sides.captured(1).toStdString(), std::move(value)).second) {
            return {{}, QObject::tr("%1 is given twice.").arg(sides.captured(1))};
        }
    }
    return {std::move(values)};
}

template <typename Value>
Notation<std::map<std::string, Value>> namedByLine(const Notation<Value>& each, const QString& example) {
    return {[=](const std::map<std::string, Value>& values) { return assignmentsText(values, each, "\n"); },
            [=](const QString& text) { return assignmentsIn(text.split('\n'), each, example); }};
}

template <typename Value>
Notation<std::optional<Value>> orNothing(const Notation<Value>& given) {
    return {[=](const std::optional<Value>& value) { return value ? given.text(*value) : QString(); },
            [=](const QString& text) -> Typed<std::optional<Value>> {
                if (text.trimmed().isEmpty()) {
                    return {};
                }
                auto [value, fault] = given.read(text);
                return {value, std::move(fault)};
            }};
}

QString rangesText(const std::vector<std::int64_t>& numbers) {
    QStringList parts;
    for (std::size_t first = 0; first < numbers.size();) {
        std::size_t last = first;
        while (last + 1 < numbers.size() && numbers[last + 1] - 1 == numbers[last]) {
            ++last;
        }
        parts.append(last == first ? QString::number(numbers[first])
                                   : QString("%1-%2").arg(numbers[first]).arg(numbers[last]));
        first = last + 1;
    }
    return parts.join(", ");
}

Typed<std::vector<std::int64_t>> rangesIn(const QString& text) {
    std::vector<std::int64_t> numbers;
    for (const QString& part : text.trimmed().split(',', Qt::SkipEmptyParts)) {
        // No number starts with 0, so that "1,002" is never taken for 1 and 2.
        const auto ends = matchWhole(R"(([1-9]\d{0,11})(?:\s*[-\x{2013}]\s*([1-9]\d{0,11}))?)", part);
        const std::int64_t first = ends.captured(1).toLongLong();
        const std::int64_t last = ends.captured(2).isEmpty() ? first : ends.captured(2).toLongLong();
        if (!ends.hasMatch() || last < first) {
            return {{}, QObject::tr("Type numbers from 1, or ranges of them, such as 1, 4-6.")};
        }
        if (std::ssize(numbers) + last - first >= limits::slotCount) {
            return {{}, QObject::tr("Those are too many.")};
        }
        for (std::int64_t each = first; each <= last; ++each) {
            numbers.push_back(each);
        }
    }
    std::ranges::sort(numbers);
    numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
    return {std::move(numbers)};
}

} // namespace

Notation<std::string> words() {
    return {toQString, [](const QString& text) { return Typed<std::string>{text.trimmed().toStdString()}; }};
}

Notation<std::vector<std::string>> names() {
    return {[](const std::vector<std::string>& values) { return lines().text(values).replace('\n', ", "); },
            [](const QString& text) {
                Typed<std::vector<std::string>> typed;
                for (const QString& name : text.split(QRegularExpression(R"([,\s])"), Qt::SkipEmptyParts)) {
                    typed.value.push_back(name.toStdString());
                }
                return typed;
            }};
}

Notation<HTCondorVersion> version() {
    return {[](const HTCondorVersion& value) { return toQString(value.text()); },
            [](const QString& text) {
                const auto value = HTCondorVersion::parse(text.toStdString());
                return Typed<HTCondorVersion>{value.value_or(HTCondorVersion()),
                                              value ? QString() : QObject::tr("Type a version, such as 24.0.19.")};
            }};
}

Notation<std::int64_t> whole() {
    return {[](std::int64_t value) { return QLocale(QLocale::English).toString(qint64{value}); },
            [](const QString& text) { return wholeOf(quantityIn(text), QObject::tr("Type a whole number.")); }};
}

Notation<std::optional<std::int64_t>> optionalWhole() {
    return orNothing(whole());
}

Notation<std::vector<std::int64_t>> machineNumbers() {
    return {rangesText, rangesIn};
}

Notation<double> number() {
    return {plainNumber,
            [](const QString& text) { return realOf(quantityIn(text), QObject::tr("Type a number, such as 2.5.")); }};
}

Notation<double> percent() {
    return {[](double value) { return plainNumber(std::round(value * 1e10) / 1e8) + " %"; },
            [](const QString& text) {
                Typed<double> typed =
                    realOf(quantityIn(text, percentUnits), QObject::tr("Type a percentage, such as 50 %."));
                typed.value /= 100;
                return typed;
            }};
}

Notation<std::int64_t> size(SizeUnit unit) {
    const auto shown = std::span(sizeUnits).first(unit == SizeUnit::KiB ? 4 : 3);
    const double kibibytes = shown.back().factor;
    return {[=](std::int64_t value) {
                const double amount = static_cast<double>(value) * kibibytes;
                const Unit& best = unitFor(amount, shown);
                return amountText(amount / best.factor) + ' ' + best.name;
            },
            [=](const QString& text) {
                const auto amount = quantityIn(text, sizeUnits, kibibytes);
                return wholeOf(amount ? std::optional(std::ceil(*amount / kibibytes)) : std::nullopt,
                               QObject::tr("Type a size, such as 512 MiB or 4 GiB."));
            }};
}

Notation<Seconds> duration() {
    return {[](Seconds value) {
                const Unit& best = unitFor(value, timeUnits);
                return plainNumber(value / best.factor) + ' ' + best.name;
            },
            [](const QString& text) {
                Typed<Seconds> typed = realOf(quantityIn(text, timeUnits),
                                              QObject::tr("Type a time, such as 90 s, 10 min, 1.5 h or 2 d."));
                // So that 1.1 h is 3,960 s to the last bit.
                typed.value = std::round(typed.value * 1e6) / 1e6;
                return typed;
            }};
}

Notation<std::optional<Seconds>> optionalDuration() {
    return orNothing(duration());
}

/// `noun` is what a long list says that it has so many of.
template <typename Value>
static Notation<std::vector<Value>> listOf(const Notation<Value>& item, const char* noun) {
    return {[=](const std::vector<Value>& values) {
                constexpr std::size_t mostShown = 50;
                if (values.size() > mostShown) {
                    return countText(static_cast<double>(values.size()), noun);
                }
                QStringList parts;
                std::ranges::transform(values, std::back_inserter(parts), item.text);
                return parts.join(", ");
            },
            [=](const QString& text) -> Typed<std::vector<Value>> {
                std::vector<Value> values;
                // A comma between two digits belongs to the number.
                for (const QString& part : text.split(QRegularExpression(R"((?<!\d),|,(?!\d))"), Qt::SkipEmptyParts)) {
                    auto [value, fault] = item.read(part);
                    if (!fault.isEmpty()) {
                        return {{}, std::move(fault)};
                    }
                    values.push_back(value);
                }
                return {std::move(values)};
            }};
}

Notation<std::vector<Seconds>> durations() {
    return listOf(duration(), "recorded time");
}

Notation<std::vector<std::int64_t>> sizes(SizeUnit unit) {
    return listOf(size(unit), "recorded size");
}

Notation<double> hourOfDay() {
    return {[](double hours) {
                const long minutes = std::lround(hours * 60);
                return QString::asprintf("%02ld:%02ld", minutes / 60, minutes % 60);
            },
            [](const QString& text) {
                const auto parts = matchWhole(R"((\d\d?)(?::([0-5]\d))?)", text);
                return Typed<double>{parts.captured(1).toDouble() + parts.captured(2).toDouble() / 60,
                                     parts.hasMatch() ? QString() : QObject::tr("Type a time of day, such as 08:30.")};
            }};
}

Notation<StartTime> moment() {
    return {[](const StartTime& start) {
                const QDateTime time =
                    QDateTime::fromSecsSinceEpoch(start.sinceEpoch, Qt::OffsetFromUTC, start.utcOffset);
                return time.toString(Qt::ISODate).replace('T', ' ');
            },
            [](const QString& text) -> Typed<StartTime> {
                const QDateTime time = QDateTime::fromString(text.trimmed(), Qt::ISODate);
                if (!time.isValid() || time.timeSpec() == Qt::LocalTime) {
                    return {{},
                            QObject::tr("Type a date and time with the pool's offset from UTC, such as "
                                        "2026-01-05 08:00-06:00.")};
                }
                return {{time.toSecsSinceEpoch(), time.offsetFromUtc()}};
            }};
}

Notation<ResourceAmounts> resources() {
    return {[](const ResourceAmounts& values) { return assignmentsText(values, whole(), ", "); },
            [](const QString& text) {
                return assignmentsIn(text.split(QRegularExpression(R"([,;](?!\d))")), whole(), "GPUs = 4");
            }};
}

Notation<std::map<std::string, double>> namedPercents() {
    return namedByLine(percent(), "atlas = 40 %");
}

Notation<std::map<std::string, std::int64_t>> namedWholes() {
    return namedByLine(whole(), "physics = 300");
}

Notation<AttributeTexts> attributes() {
    return {[](const AttributeTexts& values) {
                AttributeTexts oneLineEach = values;
                for (auto& [name, text] : oneLineEach) {
                    std::ranges::replace(text, '\n', ' ');
                }
                return assignmentsText(oneLineEach, words(), "\n");
            },
            [](const QString& text) { return assignmentsIn(text.split('\n'), words(), "Rack = \"r7\""); }};
}

Notation<std::vector<std::string>> lines() {
    return {[](const std::vector<std::string>& values) {
                QStringList parts;
                std::ranges::transform(values, std::back_inserter(parts), toQString);
                return parts.join('\n');
            },
            [](const QString& text) {
                Typed<std::vector<std::string>> typed;
                for (const QString& line : text.trimmed().split('\n')) {
                    typed.value.push_back(line.toStdString());
                }
                return typed;
            }};
}

} // namespace quotalab::notation
