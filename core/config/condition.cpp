#include "core/config/condition.h"

#include "core/base/text.h"
#include "core/config/metaknobs.h"
#include "core/config/statement.h"
#include "core/config/values.h"

#include <QRegularExpression>
#include <QVersionNumber>

namespace quotalab::config {
namespace {

std::optional<bool> literalTruth(std::string_view text) {
    const std::string word = lowerCase(text);
    if (word == "true" || word == "yes" || word == "t") {
        return true;
    }
    if (word.empty() || word == "false" || word == "no" || word == "f") {
        return false;
    }
    const LeadingNumber number = leadingNumber(text);
    return number.isWholeText ? std::optional(number.value != 0) : std::nullopt;
}

std::optional<bool> isDefined(std::string_view name, const MacroTable& table) {
    if (name.empty()) {
        return false;
    }
    if (startsWithIgnoringCase(name, "use ")) {
        const auto parts = splitAtAny(name.substr(4), " \t:");
        return parts.size() == 1 ? isMetaknobCategory(parts[0]) : parts.size() == 2 && findMetaknob(parts[0], parts[1]);
    }
    // `defined $(X)` asks whether X came to anything, so a literal counts.
    if (literalTruth(name).has_value()) {
        return true;
    }
    return isValidName(name) ? std::optional(!table.lookUp(name).text.empty()) : std::nullopt;
}

std::optional<bool> comparesVersion(std::string_view text, const HTCondorVersion& version) {
    static const QRegularExpression pattern(R"(^(!?)(<=|>=|==|=|<|>)\s*[vV]?(\d{1,4}\.\d{1,4}(?:\.\d{1,4})?)$)");
    const auto match = pattern.match(QString::fromUtf8(text.data(), std::ssize(text)));
    const auto wanted = QVersionNumber::fromString(match.captured(3));
    constexpr int oldestMajor = 6;
    if (!match.hasMatch() || wanted.majorVersion() < oldestMajor) {
        return {};
    }
    // A version of two parts equals all its releases.
    const QVersionNumber ours(QList<int>(version.parts.begin(), version.parts.end()).first(wanted.segmentCount()));
    const int order = QVersionNumber::compare(ours, wanted);
    const bool holds = match.captured(2).contains(QChar(order < 0 ? '<' : order > 0 ? '>' : '='));
    return holds == match.captured(1).isEmpty();
}

std::optional<bool> positiveTruth(std::string_view condition, const MacroTable& table) {
    const std::string_view word = condition.substr(0, condition.find_first_of(" \t"));
    const std::string_view rest = trimmed(condition.substr(word.size()));
    if (equalIgnoringCase(word, "defined")) {
        return isDefined(rest, table);
    }
    return equalIgnoringCase(word, "version") ? comparesVersion(rest, table.daemon().version) : literalTruth(condition);
}

} // namespace

std::optional<bool> evaluateCondition(std::string_view condition, const MacroTable& table) {
    condition = trimmed(condition);
    const bool negated = condition.starts_with('!');
    const auto truth = positiveTruth(trimmed(condition.substr(negated ? 1 : 0)), table);
    return truth ? std::optional(*truth != negated) : std::nullopt;
}

} // namespace quotalab::config
