#include "core/config/edit.h"

#include "core/base/text.h"
#include "core/config/parsed_config.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace quotalab {
namespace {

using config::Definition;
using config::Entry;
using config::lineEndOf;
using config::ParsedConfig;
using config::Statement;

ParsedConfig parseForKnob(const Config& config, std::string_view name) {
    const config::Knob* knob = config::findKnob(name);
    return knob ? config::parseConfig(config, config::daemonThatReads(*knob, config)) : config::parseConfig(config);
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
    if (!parsed.isEditable(entry) || entry.isConditional) {
        return false;
    }
    return parsed.sources[entry.source].text[entry.statement.contentEnd - 1] != '\\';
}

/// Where a group's new knob reads best: after `neighbour`, else the group's other knobs, else any group's.
std::optional<std::size_t> placeAmongGroups(const ParsedConfig& parsed, std::string_view name,
                                            std::string_view neighbour) {
    const auto groupOf = [](std::string_view knobName) {
        const config::KnobUse use = config::knobUsedBy(knobName);
        return use.knob && use.knob->isPerGroup() ? use.variablePart : std::string_view();
    };
    const std::string_view group = groupOf(name);
    std::optional<std::size_t> place;
    int best = 0;
    for (const Entry& entry : parsed.entries) {
        if (group.empty() || !isAnchor(parsed, entry) || !startsWithIgnoringCase(entry.assigned, "GROUP_")) {
            continue;
        }
        const std::string_view assigned = entry.assigned;
        const bool mayBeSameGroup =
            equalIgnoringCase(assigned.substr(assigned.size() - std::min(assigned.size(), group.size())), group);
        const int closeness = static_cast<int>(equalIgnoringCase(assigned, neighbour)) +
                              static_cast<int>(mayBeSameGroup && equalIgnoringCase(groupOf(assigned), group));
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

/// A change to the text that is planned before any is made, because each moves what follows it.
struct Change {
    std::size_t at = 0;
    const Statement* rewritten = nullptr; ///< Null for a new line.
    std::string name;
    std::string value;
};

Change plan(const ParsedConfig& parsed, std::string_view name, std::string_view value,
            std::string_view neighbour = {}) {
    const Definition* winner = parsed.macros.find(name);
    const std::size_t end =
        std::ranges::find(parsed.sources, config::Source::Role::Edited, &config::Source::role)->appendAt;
    if (!winner) {
        return {placeAmongGroups(parsed, name, neighbour).value_or(end), nullptr, std::string(name),
                std::string(value)};
    }
    const Entry& entry = parsed.entries[winner->entry];
    const bool inPlace = parsed.isEditable(entry);
    return {inPlace ? entry.statement.lines.begin : end, inPlace ? &entry.statement : nullptr, winner->name,
            std::string(value)};
}

void carryOut(std::vector<Change> changes, std::string& text) {
    std::ranges::stable_sort(changes, {},
                             [](const Change& change) { return std::pair(change.at, change.rewritten != nullptr); });
    for (const Change& change : changes | std::views::reverse) {
        if (change.rewritten) {
            rewriteValue(text, *change.rewritten, change.value);
        } else {
            addLine(text, change.at, change.name, change.value);
        }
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
    return withKnobs(std::move(config), {{std::string(name), std::string(value)}});
}

Config withKnobs(Config config, const std::vector<KnobValue>& knobs) {
    const ParsedConfig parsed = parseForKnob(config, knobs.empty() ? "" : knobs.front().name);
    std::vector<Change> changes;
    for (const auto& [name, value] : knobs) {
        if (isKnobName(name)) {
            changes.push_back(plan(parsed, name, trimmed(value)));
        }
    }
    carryOut(std::move(changes), config.text);
    return config;
}

Config withoutKnob(Config config, std::string_view name) {
    return withoutKnobs(std::move(config), {std::string(name)});
}

Config withoutKnobs(Config config, const std::vector<std::string>& names) {
    if (names.empty()) {
        return config;
    }
    std::set<std::string> lowerNames;
    for (const std::string& name : names) {
        lowerNames.insert(lowerCase(name));
    }
    const ParsedConfig before = parseForKnob(config, names.front());
    std::vector<KnobValue> references;
    for (const std::string& name : names) {
        if (const Definition* winner = before.macros.find(name); winner && !config::findKnob(name)) {
            references.push_back({name, winner->value});
        }
    }
    for (auto entry = before.entries.rbegin(); entry != before.entries.rend(); ++entry) {
        if (before.isEditable(*entry) &&
            (lowerNames.contains(lowerCase(entry->assigned)) ||
             lowerNames.contains(lowerCase(before.macros.withoutPrefix(entry->assigned))))) {
            const config::Span lines = entry->statement.lines;
            config.text.erase(lines.begin, lines.end - lines.begin);
        }
    }
    if (config.text.find("$(") != std::string::npos) {
        for (const auto& [name, value] : references) {
            inlineReferences(config.text, name, value);
        }
    }
    const ParsedConfig after = parseForKnob(config, names.front());
    std::vector<Change> changes;
    for (const std::string& name : names) {
        // To HTCondor an empty expression is no expression, so the default is spelled out.
        const config::Knob* knob = config::findKnob(name);
        const std::string_view defaultValue = knob ? knob->defaultValue : "";
        if (const Definition* winner = after.macros.find(name); winner && winner->value != defaultValue) {
            changes.push_back(plan(after, name, defaultValue));
        }
    }
    carryOut(std::move(changes), config.text);
    return config;
}

std::string quotaKnobName(std::string_view group, QuotaKind kind) {
    return (kind == QuotaKind::Static ? "GROUP_QUOTA_" : "GROUP_QUOTA_DYNAMIC_") + std::string(group);
}

Config withGroupQuotas(Config config, const std::vector<QuotaSetting>& quotas) {
    const ParsedConfig parsed = config::parseConfig(config);
    std::vector<Change> changes;
    std::vector<std::string> otherKinds;
    for (const auto& [group, kind, quota] : quotas) {
        if (!isKnobName(group)) {
            continue;
        }
        const std::string other =
            quotaKnobName(group, kind == QuotaKind::Static ? QuotaKind::Dynamic : QuotaKind::Static);
        changes.push_back(plan(parsed, quotaKnobName(group, kind), numberText(quota), other));
        if (!parsed.macros.lookUp(other).text.empty()) {
            otherKinds.push_back(other);
        }
    }
    carryOut(std::move(changes), config.text);
    return withoutKnobs(std::move(config), otherKinds);
}

} // namespace quotalab
