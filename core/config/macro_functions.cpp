#include "core/config/macro_functions.h"

#include "core/base/text.h"
#include "core/config/statement.h"
#include "core/config/values.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <cmath>

namespace quotalab::config {
namespace {

struct MacroCall {
    std::string_view function;
    std::string_view body;
    const NameExpansion& valueOf;

    std::string_view first() const { return body.substr(0, body.find(',')); }
    std::string_view rest() const { return body.substr(std::min(first().size() + 1, body.size())); }

    /// An argument is the name of a macro or, failing that, the text itself.
    std::string resolved(std::string_view argument) const { return valueOf(argument).value_or(std::string(argument)); }

    std::optional<long long> integer(std::string_view argument) const {
        const auto number = toNumber(resolved(argument));
        return number && std::abs(*number) < 9e18 ? std::optional(static_cast<long long>(*number)) : std::nullopt;
    }

    std::string shown() const { return excerpt("$" + std::string(function) + "(" + std::string(body) + ")"); }

    Outcome<std::string> failure(const std::string& cause) const {
        const std::string advice = body.find("$(") == std::string_view::npos
                                       ? ""
                                       : " It ends at the first \")\": give it the bare name of a macro that holds "
                                         "the arithmetic.";
        return {{}, {{Severity::Error, "bad-macro-function", {}, shown() + " " + cause + advice}}};
    }

    Outcome<std::string> standIn(std::string_view value, const std::string& dependence) const {
        return {std::string(value),
                {{Severity::Warning,
                  "machine-dependent",
                  {},
                  shown() + " depends on " + dependence + ", and is taken to be " + excerpt(value) +
                      ". Write a plain value to simulate your own."}}};
    }
};

/// The user's printf format with `length` as its length modifier, if it has exactly one of those conversions.
std::optional<QByteArray> checkedFormat(std::string_view format, const QString& conversions, const QString& length) {
    static const QRegularExpression pattern(
        R"(^((?:[^%]|%%){0,200}%[-+ #0]{0,5}\d{0,3}(?:\.\d{1,2})?)l{0,2}(\w)((?:[^%]|%%){0,200})$)");
    const auto match = pattern.match(QString::fromUtf8(format.data(), std::ssize(format)));
    if (!match.hasMatch() || !conversions.contains(match.captured(2))) {
        return {};
    }
    return QString(match.captured(1) + length + match.captured(2) + match.captured(3)).toUtf8();
}

Outcome<std::string> integerMacro(const MacroCall& call) {
    const auto number = call.integer(call.first());
    if (!number) {
        return call.failure("does not come to a number.");
    }
    if (call.rest().empty()) {
        return {std::to_string(*number)};
    }
    const auto format = checkedFormat(call.rest(), "diuxXo", "ll");
    if (!format) {
        return call.failure("needs a format for an integer, such as %d.");
    }
    return {QString::asprintf(format->constData(), *number).toStdString()};
}

Outcome<std::string> realMacro(const MacroCall& call) {
    const auto number = toNumber(call.resolved(call.first()));
    if (!number) {
        return call.failure("does not come to a number.");
    }
    if (call.rest().empty()) {
        return {QString::asprintf("%.16G", *number).toStdString()};
    }
    const auto format = checkedFormat(call.rest(), "feEgG", "");
    if (!format) {
        return call.failure("needs a format for a real number, such as %.2f.");
    }
    const std::string text = QString::asprintf(format->constData(), *number).toStdString();
    return {text.find('.') == std::string::npos ? text + ".0" : text};
}

Outcome<std::string> stringMacro(const MacroCall& call) {
    std::string text = call.resolved(call.first());
    if (const auto value = evaluateText(text); value && value->asString()) {
        text = *value->asString();
    }
    if (call.rest().empty()) {
        return {text};
    }
    const auto format = checkedFormat(call.rest(), "s", "");
    if (!format) {
        return call.failure("needs a format for a string, such as %s.");
    }
    return {QString::asprintf(format->constData(), text.c_str()).toStdString()};
}

Outcome<std::string> evalMacro(const MacroCall& call) {
    const std::string text = call.resolved(call.body);
    const auto value = evaluateText(text);
    if (!value) {
        return {text};
    }
    return {value->asString() ? *value->asString() : value->text()};
}

Outcome<std::string> choiceMacro(const MacroCall& call) {
    const bool isNamedList = call.rest().find(',') == std::string_view::npos;
    const auto list = isNamedList ? call.valueOf(trimmed(call.rest())) : std::string(call.rest());
    if (!list) {
        return call.failure("needs a list, or the name of one, after the index.");
    }
    const auto items = splitAtAny(*list, ",");
    const auto index = call.integer(trimmed(call.first()));
    if (!index || *index < 0 || *index >= std::ssize(items)) {
        return call.failure("needs an index from 0 to one less than the length of its list.");
    }
    return {std::string(trimmed(items[static_cast<std::size_t>(*index)]))};
}

Outcome<std::string> substringMacro(const MacroCall& call) {
    const std::string text = call.valueOf(trimmed(call.first())).value_or("");
    const long long size = std::ssize(text);
    const auto numbers = splitAtAny(call.rest(), ",");
    const auto start = numbers.empty() ? std::nullopt : call.integer(trimmed(numbers[0]));
    const auto length = numbers.size() < 2 ? size : call.integer(trimmed(numbers[1]));
    if (!start || !length) {
        return call.failure("needs a name, a start and perhaps a length.");
    }
    const long long begin = std::clamp(*start < 0 ? size + *start : *start, 0LL, size);
    const long long end = std::clamp(*length < 0 ? size + *length : begin + *length, begin, size);
    return {text.substr(static_cast<std::size_t>(begin), static_cast<std::size_t>(end - begin))};
}

/// The parts of a path that the letters ask for: p its folders, d the last of them, n the name, x the extension.
Outcome<std::string> pathParts(const MacroCall& call, std::string_view letters) {
    const auto wants = [&](char letter) { return letters.find(letter) != std::string_view::npos; };
    const std::string path = call.valueOf(call.first()).value_or("");
    const std::size_t name = path.rfind('/') + 1;
    const std::size_t dot = path.rfind('.');
    const std::size_t extension = dot == std::string::npos || dot < name ? path.size() : dot;
    const std::size_t folder = wants('p') || name < 2 ? 0 : path.rfind('/', name - 2) + 1;
    std::string parts = letters.find_first_of("pdnx") == std::string_view::npos ? path : "";
    parts += wants('p') || wants('d') ? path.substr(folder, name - folder) : "";
    parts += wants('n') ? path.substr(name, extension - name) : "";
    parts += wants('x') ? path.substr(extension) : "";
    const std::string quote = !wants('q') ? "" : wants('a') ? "'" : "\"";
    return {quote + parts + quote};
}

Outcome<std::string> environmentMacro(const MacroCall& call) {
    const std::size_t colon = call.body.find(':');
    return call.standIn(colon == std::string_view::npos ? "UNDEFINED" : call.body.substr(colon + 1),
                        "the daemon's environment");
}

Outcome<std::string> randomMacro(const MacroCall& call) {
    const std::string list = call.rest().empty() ? call.resolved(call.body) : std::string(call.body);
    return call.standIn(trimmed(std::string_view(list).substr(0, list.find(','))), "chance");
}

struct MacroFunction {
    std::string_view name;
    Outcome<std::string> (*run)(const MacroCall&);
};

constexpr auto macroFunctions = std::to_array<MacroFunction>({
    {"INT", integerMacro},
    {"REAL", realMacro},
    {"STRING", stringMacro},
    {"EVAL", evalMacro},
    {"CHOICE", choiceMacro},
    {"SUBSTR", substringMacro},
    {"BASENAME", [](const MacroCall& call) { return pathParts(call, "nx"); }},
    {"DIRNAME", [](const MacroCall& call) { return pathParts(call, "p"); }},
    {"ENV", environmentMacro},
    {"RANDOM_CHOICE", randomMacro},
    {"RANDOM_INTEGER", randomMacro},
});

} // namespace

bool isMacroFunction(std::string_view word) {
    return std::ranges::find(macroFunctions, word, &MacroFunction::name) != macroFunctions.end() ||
           (word.starts_with('F') && word.find_first_not_of("pdnxqa", 1) == std::string_view::npos);
}

Outcome<std::string> callMacroFunction(std::string_view function, std::string_view body, const NameExpansion& valueOf) {
    const MacroCall call{function, body, valueOf};
    const auto* found = std::ranges::find(macroFunctions, function, &MacroFunction::name);
    return found != macroFunctions.end() ? found->run(call) : pathParts(call, function.substr(1));
}

} // namespace quotalab::config
