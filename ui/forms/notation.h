#pragma once

#include "core/scenario/scenario.h"

#include <QStringList>

#include <functional>
#include <optional>

// How a scenario's values read in a field, and are typed into one. Reading back the text gives the same value.
namespace quotalab::notation {

/// A value, or why the text is none.
template <typename Value>
struct Typed {
    Value value{};
    QString fault{};
};

template <typename Value>
struct Notation {
    std::function<QString(const Value&)> text;
    std::function<Typed<Value>(const QString&)> read;
    QStringList choices{}; ///< Empty unless these are the only texts.
};

enum class SizeUnit { KiB, MiB };

Notation<std::string> words();
/// "cpu, gpu". Spaces part them too, as in a config.
Notation<std::vector<std::string>> names();
/// "24.0.19"
Notation<HTCondorVersion> version();
/// "2,500"
Notation<std::int64_t> whole();
/// No text for none.
Notation<std::optional<std::int64_t>> optionalWhole();
/// "1, 4-6". They are read in ascending order, each once.
Notation<std::vector<std::int64_t>> machineNumbers();
Notation<double> number();
/// "50 %" for 0.5.
Notation<double> percent();
/// "4 GiB". A bare number is in `unit`, as the value is.
Notation<std::int64_t> size(SizeUnit unit);
/// "90 s", "10 min", "1.5 h" or "2 d". A bare number is seconds.
Notation<Seconds> duration();
/// No text for none.
Notation<std::optional<Seconds>> optionalDuration();
/// With commas between them. A long list only says how long it is.
Notation<std::vector<Seconds>> durations();
Notation<std::vector<std::int64_t>> sizes(SizeUnit unit);
/// "08:30" for 8.5.
Notation<double> hourOfDay();
/// "2026-01-05 08:00:00+01:00"
Notation<StartTime> moment();
/// "GPUs = 4, Licences = 2"
Notation<ResourceAmounts> resources();
/// A line of "atlas = 40 %" each.
Notation<std::map<std::string, double>> namedPercents();
/// A line of "physics = 1,024" each.
Notation<std::map<std::string, std::int64_t>> namedWholes();
/// A line of "Name = expression" each.
Notation<AttributeTexts> attributes();
Notation<std::vector<std::string>> lines();

/// `labels` are in the order of the enumeration.
template <typename Enum>
Notation<Enum> oneOf(const QStringList& labels) {
    return {[labels](Enum value) { return labels[static_cast<int>(value)]; },
            [labels](const QString& text) { return Typed<Enum>{static_cast<Enum>(labels.indexOf(text))}; }, labels};
}

} // namespace quotalab::notation
