#include "core/config/edit.h"

#include "core/base/text.h"
#include "core/config/parsed_config.h"

#include <algorithm>

namespace quotalab {
namespace {

using config::Definition;
using config::Entry;
using config::ParsedConfig;
using config::Statement;

ParsedConfig parseForKnob(const Config& config, std::string_view name) {
    const config::Knob* knob = config::findKnob(name);
    return config::parseConfig(config, knob ? config::daemonOn(knob->machine) : config::Daemon{});
}

bool isEditable(const ParsedConfig& parsed, const Entry& entry) {
    return !entry.assigned.empty() && parsed.sources[entry.source].role == config::Source::Role::Edited;
}

std::string lineEndOf(std::string_view text) {
    return text.substr(0, text.find('\n')).ends_with('\r') ? "\r\n" : "\n";
}

/// The operator and the value, written so that the value cannot spill into the lines around it.
std::string operatorAndValue(std::string_view value, std::string_view gap, const std::string& lineEnd) {
    // The empty macro keeps a last backslash from continuing the line.
    const std::string closed = std::string(value) + (value.ends_with('\\') ? "$()" : "");
    const auto lines = splitAtAny(closed, "\r\n");
    if (lines.size() <= 1) {
        return closed.empty() ? "=" : "=" + std::string(gap) + closed;
    }
    std::string tag = "end";
    for (int number = 2; closed.find("@" + tag) != std::string::npos; ++number) {
        tag = "end" + std::to_string(number);
    }
    std::string block = "@=" + tag + lineEnd;
    for (const std::string_view line : lines) {
        block.append(line).append(lineEnd);
    }
    return block + "@" + tag;
}

void rewriteValue(std::string& text, const Statement& statement, std::string_view value) {
    if (trimmed(statement.value) == value) {
        return;
    }
    const bool keepsHead = !statement.isContinuedEarly;
    const std::size_t begin = keepsHead ? statement.operatorAt : statement.lines.begin;
    std::string gap = " ";
    if (keepsHead && !statement.isBlock && !statement.value.empty()) {
        gap = text.substr(begin + 1, text.find_first_not_of(" \t", begin + 1) - begin - 1);
    }
    std::string replacement = operatorAndValue(value, gap, lineEndOf(text));
    if (!keepsHead) {
        replacement.insert(0, statement.name + " ");
    } else if (replacement.starts_with('@') && text[begin - 1] != ' ' && text[begin - 1] != '\t') {
        replacement.insert(0, " ");
    }
    // Comments among the continued lines are the administrator's, so they stay, below the new value.
    const std::string_view old = std::string_view(text).substr(begin, statement.contentEnd - begin);
    for (const std::string_view line : splitAtAny(old, "\r\n")) {
        if (trimmed(line).starts_with('#')) {
            replacement.append(lineEndOf(text)).append(line);
        }
    }
    text.replace(begin, old.size(), replacement);
}

/// A line that can be followed at once by a new one, which then takes effect.
bool isAnchor(const ParsedConfig& parsed, const Entry& entry) {
    if (!isEditable(parsed, entry) || entry.isConditional) {
        return false;
    }
    return parsed.sources[entry.source].text[entry.statement.contentEnd - 1] != '\\';
}

/// Where a group's new knob reads best: after `neighbour`, else the group's other knobs, else any group's.
std::optional<std::size_t> placeAmongGroups(const ParsedConfig& parsed, std::string_view name,
                                            std::string_view neighbour) {
    const auto groupOf = [](std::string_view knobName) {
        std::size_t stem = 0;
        for (const config::Knob& knob : config::knobs()) {
            if (knob.isPerGroup() && startsWithIgnoringCase(knobName, knob.stem())) {
                stem = std::max(stem, knob.stem().size());
            }
        }
        return stem == 0 ? std::string_view() : knobName.substr(stem);
    };
    const std::string_view group = groupOf(name);
    std::optional<std::size_t> place;
    int best = 0;
    for (const Entry& entry : parsed.entries) {
        if (group.empty() || !isAnchor(parsed, entry) || !startsWithIgnoringCase(entry.assigned, "GROUP_")) {
            continue;
        }
        const int closeness = static_cast<int>(equalIgnoringCase(entry.assigned, neighbour)) +
                              static_cast<int>(equalIgnoringCase(groupOf(entry.assigned), group));
        if (closeness >= best) {
            best = closeness;
            place = entry.statement.lines.end;
        }
    }
    return place;
}

void addLine(std::string& text, std::size_t at, std::string_view name, std::string_view value) {
    const std::string lineEnd = lineEndOf(text);
    const std::string_view before = std::string_view(text).substr(0, at);
    std::string line = before.empty() || before.ends_with('\n') ? "" : lineEnd;
    const std::string_view lastLine = before.substr(0, before.size() - (before.ends_with('\n') ? 1 : 0));
    if (trimmed(lastLine.substr(lastLine.rfind('\n') + 1)).ends_with('\\')) {
        line += lineEnd; // A blank line ends the continuation.
    }
    text.insert(at, line + std::string(name) + " " + operatorAndValue(value, " ", lineEnd) + lineEnd);
}

/// Changes `text`, after which `parsed` is out of date.
void setKnob(std::string& text, const ParsedConfig& parsed, std::string_view name, std::string_view value,
             std::string_view neighbour = {}) {
    const Definition* winner = parsed.macros.find(name);
    const std::size_t end =
        std::ranges::find(parsed.sources, config::Source::Role::Edited, &config::Source::role)->appendAt;
    if (!winner) {
        addLine(text, placeAmongGroups(parsed, name, neighbour).value_or(end), name, value);
    } else if (const Entry& entry = parsed.entries[winner->entry]; isEditable(parsed, entry)) {
        rewriteValue(text, entry.statement, value);
    } else {
        addLine(text, end, winner->name, value);
    }
}

/// Writes a knob's value in place of each $(name) in the text, so that what was built on it survives its removal.
void inlineReferences(std::string& text, const std::string& name, const std::string& value) {
    const std::string reference = lowerCase("$(" + name + ")");
    const std::string lower = lowerCase(text);
    if (value.find('\n') != std::string::npos) {
        return;
    }
    for (std::size_t at = lower.rfind(reference); at != std::string::npos;
         at = at == 0 ? std::string::npos : lower.rfind(reference, at - 1)) {
        text.replace(at, reference.size(), value);
    }
}

} // namespace

bool isKnobName(std::string_view name) {
    return config::isValidName(name);
}

Config withKnob(Config config, std::string_view name, std::string_view value) {
    if (isKnobName(name)) {
        setKnob(config.text, parseForKnob(config, name), name, trimmed(value));
    }
    return config;
}

Config withoutKnob(Config config, std::string_view name) {
    const ParsedConfig before = parseForKnob(config, name);
    for (auto entry = before.entries.rbegin(); entry != before.entries.rend(); ++entry) {
        if (isEditable(before, *entry) && (equalIgnoringCase(entry->assigned, name) ||
                                           equalIgnoringCase(before.macros.withoutPrefix(entry->assigned), name))) {
            const config::Span lines = entry->statement.lines;
            config.text.erase(lines.begin, lines.end - lines.begin);
        }
    }
    const ParsedConfig after = parseForKnob(config, name);
    // To HTCondor an empty expression is no expression, so the default is spelled out.
    const config::Knob* knob = config::findKnob(name);
    const std::string_view defaultValue = knob ? knob->defaultValue : "";
    if (const Definition* winner = after.macros.find(name); winner && winner->value != defaultValue) {
        setKnob(config.text, after, name, defaultValue);
    }
    return config;
}

Config withGroupQuota(Config config, std::string_view group, QuotaKind kind, double quota) {
    std::string wanted = "GROUP_QUOTA_" + std::string(group);
    std::string other = "GROUP_QUOTA_DYNAMIC_" + std::string(group);
    if (kind == QuotaKind::Dynamic) {
        std::swap(wanted, other);
    }
    if (!isKnobName(group)) {
        return config;
    }
    const ParsedConfig parsed = config::parseConfig(config);
    const std::string otherValue(parsed.macros.lookUp(other).text);
    setKnob(config.text, parsed, wanted, numberText(quota), other);
    if (otherValue.empty()) {
        return config;
    }
    config = withoutKnob(std::move(config), other);
    inlineReferences(config.text, other, otherValue);
    return config;
}

} // namespace quotalab
