// Mends for what readSettings() reports. Only the edited text can be changed, or overridden from.

#include "core/base/text.h"
#include "core/config/edit.h"
#include "core/config/expander.h"
#include "core/config/group_edit.h"
#include "core/config/group_names.h"
#include "core/config/values.h"
#include "core/validation/subject.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>

namespace quotalab::validation {
namespace {

using config::Entry;
using config::Knob;
using config::KnobType;

Remedy replacingText(std::string label, config::Span span, std::string text) {
    return {std::move(label), [span, text = std::move(text)](Config config) {
                config.text.replace(span.begin, span.end - span.begin, text);
                return config;
            }};
}

bool isReadable(const Knob& knob, const std::string& written, const Subject& subject) {
    const std::string value = config::Expander(subject.parsed.macros).expand(written).value.value_or("");
    if (knob.type == KnobType::Expression || knob.type == KnobType::Seconds) {
        return classad::parse(value).expression.has_value();
    }
    const auto number = config::toNumber(value);
    return knob.type == KnobType::Boolean ? config::toBoolean(trimmed(value)).has_value()
                                          : number && *number >= knob.least && *number <= knob.most;
}

/// What people mean by the things that they often write, the likeliest first.
std::vector<std::string> readingsOf(const Knob& knob, const std::string& written) {
    static const QRegularExpression yes("^(y|yes|on|t|enabled?)$", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression no("^(n|no|off|f|disabled?)$", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression thousands(R"(^[1-9]\d{0,2}([, ]\d{3})+$)");
    static const QRegularExpression wrapping(R"(^"|"?;?$|\s*(cores?|slots?|cpus?)$)");
    QString text = QString::fromStdString(written).replace(QChar::Nbsp, ' ').trimmed();
    std::vector<std::string> readings{text.toStdString()};
    if (knob.type == KnobType::Expression || (knob.type == KnobType::Seconds && text.contains('('))) {
        const auto unclosed = std::max<qsizetype>(0, text.count('(') - text.count(')'));
        readings.push_back((text + QString(unclosed, ')')).toStdString());
        return readings;
    }
    text.remove(wrapping);
    text.replace(',', text.contains(thousands) ? "" : ".").replace(yes, "True").replace(no, "False").remove(' ');
    const bool isFraction = knob.most == 1;
    if (!text.endsWith('%')) {
        readings.push_back(text.toStdString());
    }
    if (bool isNumber = false; isFraction) {
        const double fraction = (text.remove('%') + "e-2").toDouble(&isNumber);
        readings.push_back(isNumber ? numberText(fraction) : "");
    }
    return readings;
}

std::optional<Remedy> remedyForValue(const Entry& entry, const Subject& subject) {
    std::string name(subject.parsed.macros.withoutPrefix(entry.assigned));
    // Another daemon's line is mended under the knob's own name, if it is the line in effect for that knob.
    if (const config::SetKnob* set = subject.knob(name.substr(name.find('.') + 1));
        set && equalIgnoringCase(set->spelling, name)) {
        name.erase(0, name.find('.') + 1);
    }
    const Knob* knob = config::knobUsedBy(name).knob;
    if (!knob) {
        return {};
    }
    const std::string& written = entry.statement.value;
    const std::size_t hash = std::min(written.find('#'), written.size());
    const std::string value(trimmed(std::string_view(written).substr(0, hash)));
    const std::string comment = hash < written.size() && subject.parsed.isEditable(entry)
                                    ? written.substr(hash) + config::lineEndOf(subject.config.text)
                                    : "";
    for (const std::string& reading : readingsOf(*knob, value)) {
        if (!reading.empty() && isReadable(*knob, reading, subject)) {
            const bool isShort = reading.size() <= 20;
            return Remedy{reading == value && !comment.empty() ? "Move the comment to its own line"
                          : isShort                            ? "Write " + reading
                                                               : "Write it as " + config::excerpt(reading),
                          [=, at = entry.statement.lines.begin](Config config) {
                              config = withKnob(std::move(config), name, reading);
                              config.text.insert(comment.empty() ? 0 : at, comment);
                              return config;
                          }};
        }
    }
    return Remedy{knob->defaultValue.empty() ? "Remove the setting" : "Go back to the default",
                  [name](Config config) { return withoutKnob(std::move(config), name); }};
}

std::optional<Remedy> remedyForNames(const Problem& problem, const Entry& entry, const Subject& subject) {
    const std::vector<std::string> names = config::listedGroupNames(subject.config);
    if (problem.code == "missing-parent") {
        return Remedy{"Add the missing parents",
                      [names](Config config) { return withGroupsAndAncestors(std::move(config), names); }};
    }
    if (const std::string& written = entry.statement.value;
        problem.code == "odd-group-name" && written.find('#') != std::string::npos && !entry.statement.isBlock) {
        const std::size_t hash = written.find('#');
        const std::string comment =
            subject.parsed.isEditable(entry) ? written.substr(hash) + config::lineEndOf(subject.config.text) : "";
        return Remedy{"Move the comment to its own line", [=, at = entry.statement.lines.begin](Config config) {
                          config = withKnob(std::move(config), "GROUP_NAMES", written.substr(0, hash));
                          config.text.insert(comment.empty() ? 0 : at, comment);
                          return config;
                      }};
    }
    std::string list;
    std::set<std::string> seen{std::string(rootGroupName), ""};
    for (const std::string& name : names) {
        std::string kept = name;
        if (problem.code == "odd-group-name") {
            kept = QString::fromStdString(name)
                       .remove('"')
                       .remove('\'')
                       .remove(QChar::Nbsp)
                       .replace('-', '_')
                       .toStdString();
            if (!isKnobName(kept) && kept != rootGroupName) {
                return {};
            }
        }
        if (seen.insert(lowerCase(kept)).second) {
            list += (list.empty() ? "" : ", ") + kept;
        }
    }
    return settingKnob(problem.code == "odd-group-name" ? "Keep to letters, digits and \"_\"" : "Take it off the list",
                       "GROUP_NAMES", list);
}

std::optional<Remedy> remedyForLine(const Problem& problem, const Entry& entry, const Subject& subject) {
    const std::string& text = subject.config.text;
    const config::Statement& statement = entry.statement;
    const std::size_t start = text.find_first_not_of(" \t", statement.lines.begin);
    const std::string lineEnd = config::lineEndOf(text);
    const auto appending = [&](const std::string& line) {
        return replacingText("Add \"" + line + "\" at the end", {text.size(), text.size()},
                             (text.ends_with('\n') ? "" : lineEnd) + line + lineEnd);
    };
    if (problem.code == "unbalanced-if" && statement.kind == config::Statement::Kind::If) {
        return appending("endif");
    }
    if (problem.code == "unclosed-block") {
        return appending("@" + statement.value);
    }
    if (problem.code == "missing-include" && statement.words.empty() && !statement.isContinuedEarly) {
        const std::size_t end = start + statement.name.size();
        return replacingText("Write \"include ifexist\"", {end, end}, " ifexist");
    }
    if (std::string name = statement.name; problem.code == "bad-name" && name.find('-') != std::string::npos) {
        const std::string group(config::knobUsedBy(name).variablePart);
        std::ranges::replace(name, '-', '_');
        return Remedy{"Write " + name, [=, length = statement.name.size()](Config config) {
                          config.text.replace(start, length, name);
                          return config::withNamesChanged(std::move(config), [&](std::string_view listed) {
                              return equalIgnoringCase(listed, group) ? name.substr(name.size() - group.size())
                                                                      : std::string(listed);
                          });
                      }};
    }
    if (problem.code == "syntax") {
        const std::size_t end = std::min(text.find_first_of(" \t\r\n", start), text.size());
        if (end < statement.contentEnd && config::knobUsedBy(std::string_view(text).substr(start, end - start)).knob) {
            return replacingText("Add the \"=\"", {end, end}, " =");
        }
    }
    if (problem.severity == Severity::Error && statement.firstLine == statement.lastLine &&
        std::set<std::string_view>{"syntax", "bad-name", "unknown-metaknob", "unbalanced-if"}.contains(problem.code)) {
        return replacingText("Make the line a comment", {start, start}, "# ");
    }
    return {};
}

} // namespace

std::optional<Remedy> remedyFor(const Problem& problem, const Subject& subject) {
    if (problem.code == "byte-order-mark") {
        return problem.where.file == subject.config.name && subject.config.text.starts_with(config::byteOrderMark)
                   ? std::optional(replacingText("Remove the mark", {0, config::byteOrderMark.size()}, ""))
                   : std::nullopt;
    }
    const auto entry = std::ranges::find_if(subject.parsed.entries, [&](const Entry& candidate) {
        return candidate.statement.firstLine == problem.where.line && subject.parsed.locate(candidate) == problem.where;
    });
    if (entry == subject.parsed.entries.end()) {
        return {};
    }
    const auto isAmong = [&](std::initializer_list<std::string_view> codes) {
        return std::ranges::find(codes, problem.code) != codes.end();
    };
    if (isAmong({"not-a-number", "not-a-boolean", "out-of-range", "bad-expression"})) {
        return remedyForValue(*entry, subject);
    }
    if (isAmong({"missing-parent", "duplicate-group", "reserved-group", "odd-group-name"})) {
        return remedyForNames(problem, *entry, subject);
    }
    return subject.parsed.isInEditedText(*entry) ? remedyForLine(problem, *entry, subject) : std::nullopt;
}

} // namespace quotalab::validation
