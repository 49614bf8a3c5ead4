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
/// "2,500"
Notation<std::int64_t> whole();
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
/// A line of "Name = expression" each.
Notation<AttributeTexts> attributes();
Notation<std::vector<std::string>> lines();

/// `names` are in the order of the enumeration.
template <typename Enum>
Notation<Enum> oneOf(const QStringList& names) {
    return {[names](Enum value) { return names[static_cast<int>(value)]; },
            [names](const QString& text) { return Typed<Enum>{static_cast<Enum>(names.indexOf(text))}; }, names};
}

} // namespace quotalab::notation
