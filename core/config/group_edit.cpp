#include "core/config/group_edit.h"

#include "core/base/text.h"
#include "core/config/group_names.h"
#include "core/config/knob_values.h"
#include "core/config/parsed_config.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Replaces `from` wherever `fits(the text before it, the character after it)` says so, ignoring case.
std::string replacedWhere(const std::string& text, std::string_view from, std::string_view to, const auto& fits) {
    const std::string lower = lowerCase(text);
    const std::string wanted = lowerCase(from);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t at = lower.find(wanted); at != std::string::npos;
         at = lower.find(wanted, std::max(at + 1, copied))) {
        const std::size_t end = at + wanted.size();
        if (fits(std::string_view(text).substr(0, at), end < text.size() ? text[end] : '\n')) {
            result.append(text, copied, at - copied).append(to);
            copied = end;
        }
    }
    return result.append(text, copied);
}

std::vector<config::SetKnob> knobsOfSubtree(const Config& config, std::string_view group) {
    std::vector<config::SetKnob> found;
    for (auto& [name, knob] : config::knobsSetIn(config)) {
        if (knob.knob->isPerGroup() && !knob.written.empty() && isInSubtree(knob.variablePart, group)) {
            found.push_back(std::move(knob));
        }
    }
    std::ranges::stable_sort(
        found, {}, [](const config::SetKnob& knob) { return std::pair(lowerCase(knob.variablePart), knob.knob); });
    return found;
}

std::string knobNameFor(const config::SetKnob& knob, std::string_view group) {
    return std::string(knob.knob->stem()).append(group);
}

/// Also clears what a group of this name left behind, which a new one would inherit.
Config withoutKnobsOf(Config config, std::string_view group) {
    std::vector<std::string> names;
    for (const config::SetKnob& knob : knobsOfSubtree(config, group)) {
        names.push_back(knobNameFor(knob, knob.variablePart));
    }
    return withoutKnobs(std::move(config), names);
}

/// In the edited text, that is. Those in other files are overridden afterwards.
void moveMentionsInPlace(Config& config, std::string_view from, std::string_view to) {
    const config::ParsedConfig parsed = config::parseConfig(config);
    std::string text = config.text;
    for (auto entry = parsed.entries.rbegin(); entry != parsed.entries.rend(); ++entry) {
        if (parsed.isInEditedText(*entry) && !entry->statement.isContinuedEarly &&
            entry->statement.value.find('"') != std::string::npos) {
            const std::size_t begin = entry->statement.operatorAt;
            const std::size_t length = entry->statement.contentEnd - begin;
            text.replace(begin, length, withMentionsMoved(text.substr(begin, length), from, to));
        }
    }
    config.text = withKnobNamesMoved(text, from, to);
}

} // namespace

bool isInSubtree(std::string_view name, std::string_view ancestor) {
    return startsWithIgnoringCase(name, ancestor) && (name.size() == ancestor.size() || name[ancestor.size()] == '.');
}

std::string movedName(std::string_view name, std::string_view from, std::string_view to) {
    return isInSubtree(name, from) ? std::string(to).append(name.substr(from.size())) : std::string(name);
}

std::string childName(std::string_view parent, std::string_view leaf) {
    return parent == rootGroupName ? std::string(leaf) : std::string(parent).append(".").append(leaf);
}

std::string parentName(std::string_view name) {
    const auto dot = name.rfind('.');
    return std::string(dot == std::string_view::npos ? rootGroupName : name.substr(0, dot));
}

std::string leafName(std::string_view name) {
    return std::string(name.substr(name.rfind('.') + 1));
}

std::optional<std::string> objectionToName(const Settings& settings, std::string_view parent, std::string_view leaf) {
    if (leaf.empty()) {
        return "A group needs a name.";
    }
    if (!isKnobName(leaf) || leaf.find_first_of("./") != std::string_view::npos) {
        return "A group's name has only letters, digits and \"_\". A dot would make it a subgroup, and a hyphen or a "
               "space stops the negotiator.";
    }
    const std::string name = childName(parent, leaf);
    if (!isKnobName(name)) {
        return "No knob can name a group below " + std::string(parent) + ". Rename that first.";
    }
    if (config::knobUsedBy(quotaKnobName(name, QuotaKind::Static)).variablePart != name) {
        return "Its knob " + quotaKnobName(name, QuotaKind::Static) + " would mean something else to HTCondor.";
    }
    if (std::ranges::any_of(settings.negotiator.groups,
                            [&](const GroupSettings& group) { return equalIgnoringCase(group.name, name); })) {
        return "There is already a group " + name + ". Case makes no difference.";
    }
    return std::nullopt;
}

std::string freeName(const Settings& settings, std::string_view parent, std::string_view leaf) {
    std::string name(leaf);
    for (std::size_t number = 2;
         objectionToName(settings, parent, name) && number < settings.negotiator.groups.size() + 3; ++number) {
        name = std::string(leaf.substr(0, leaf.find_last_not_of("0123456789") + 1)) + std::to_string(number);
    }
    return name;
}

Config withGroupAdded(Config config, const QuotaSetting& group) {
    config = config::withNamesListed(withoutKnobsOf(std::move(config), group.group), {group.group});
    return withGroupQuotas(std::move(config), {group});
}

Config withGroupRemoved(Config config, std::string_view group) {
    return config::withNamesChanged(withoutKnobsOf(std::move(config), group), [group](std::string_view name) {
        return std::string(isInSubtree(name, group) ? "" : name);
    });
}

Config withGroupCopied(Config config, std::string_view from, std::string_view to) {
    std::vector<std::string> names;
    const Settings settings = readSettings(config).settings;
    for (const GroupSettings& group : settings.negotiator.groups) {
        if (isInSubtree(group.name, from)) {
            names.push_back(movedName(group.name, from, to));
        }
    }
    std::vector<KnobValue> knobs;
    for (const config::SetKnob& knob : knobsOfSubtree(config, from)) {
        knobs.push_back({knobNameFor(knob, movedName(knob.variablePart, from, to)), knob.written});
    }
    return withKnobs(config::withNamesListed(withoutKnobsOf(std::move(config), to), names), knobs);
}

Config withGroupMoved(Config config, std::string_view from, std::string_view to) {
    const bool onlyCase = equalIgnoringCase(from, to);
    if (!onlyCase) {
        config = withoutKnobsOf(std::move(config), to);
    }
    const config::SetKnobs before = config::knobsSetIn(config);
    config =
        config::withNamesChanged(std::move(config), [&](std::string_view name) { return movedName(name, from, to); });
    moveMentionsInPlace(config, from, to);

    // What is left stands in other files, or under names that macros make.
    const config::SetKnobs after = config::knobsSetIn(config);
    std::vector<KnobValue> missing;
    for (const auto& [name, knob] : before) {
        // What an earlier group of the new name left is empty, and must not replace what has moved in.
        if (knob.knob->isPerGroup() && !onlyCase && isInSubtree(knob.variablePart, to)) {
            continue;
        }
        const std::string wantedName =
            knob.knob->isPerGroup() ? knobNameFor(knob, movedName(knob.variablePart, from, to)) : name;
        const std::string wanted = withMentionsMoved(knob.value, from, to);
        const auto now = after.find(lowerCase(wantedName));
        if (knob.knob->name != "GROUP_NAMES" && wanted != (now == after.end() ? "" : now->second.value)) {
            missing.push_back({wantedName, wanted});
        }
    }
    config = withKnobs(std::move(config), missing);
    return onlyCase ? config : withoutKnobsOf(std::move(config), from);
}

std::string withMentionsMoved(const std::string& expression, std::string_view from, std::string_view to) {
    // Owner == "cms" is about a user, whatever the groups are called.
    bool inLiteral = false;
    std::string outside;
    for (const char letter : expression) {
        inLiteral ^= letter == '"';
        outside += inLiteral ? ' ' : lowerCase(letter);
    }
    if (outside.find("group") == std::string::npos) {
        return expression;
    }
    return replacedWhere(expression, from, to, [](std::string_view before, char after) {
        const bool startsName =
            before.ends_with('"') || before.ends_with('^') || before.ends_with(',') || before.ends_with(", ");
        return startsName && std::ranges::count(before, '"') % 2 == 1 &&
               std::string_view("\".,\\$").find(after) != std::string_view::npos;
    });
}

std::string withKnobNamesMoved(const std::string& text, std::string_view from, std::string_view to) {
    return replacedWhere(text, from, to, [](std::string_view before, char after) {
        return (after == '.' || !config::isNameCharacter(after)) &&
               std::ranges::any_of(config::knobs(), [&](const config::Knob& knob) {
                   const std::size_t stem = knob.stem().size();
                   return knob.isPerGroup() && before.size() >= stem &&
                          equalIgnoringCase(before.substr(before.size() - stem), knob.stem());
               });
    });
}

} // namespace quotalab
