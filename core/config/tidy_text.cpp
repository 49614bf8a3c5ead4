#include "core/config/tidy_text.h"

#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "core/config/statement.h"

#include <algorithm>

namespace quotalab::config {
namespace {

using KnobList = std::vector<const SetKnob*>;

std::string assignment(const SetKnob& knob) {
    std::string value = knob.value;
    std::ranges::replace(value, '\n', ' ');
    // The empty macro keeps a last backslash from continuing the line.
    return knob.spelling + " =" + (value.empty() ? "" : " ") + value + (value.ends_with('\\') ? "$()\n" : "\n");
}

/// One top group to a line, unless that grows long.
std::string namesAssignment(const SetKnob& knob, const std::vector<GroupSettings>& groups) {
    constexpr std::size_t width = 100;
    const auto isPlain = [](const GroupSettings& group) { return isValidName(group.name); };
    if (knob.value.size() < width / 2 || knob.value.find('$') != std::string::npos ||
        !std::ranges::all_of(groups, isPlain)) {
        return assignment(knob);
    }
    std::string text = knob.spelling + " =";
    std::size_t lineStart = 0;
    for (const GroupSettings& group : groups) {
        if (group.name.find('.') == std::string::npos || text.size() - lineStart + group.name.size() > width) {
            text += " \\\n";
            lineStart = text.size();
            text += "   ";
        }
        text += " " + group.name + (&group == &groups.back() ? "" : ",");
    }
    return text + "\n";
}

/// What the children of one parent add up to.
struct Siblings {
    double statics = 0;
    double fractions = 0;
};

std::string groupHeading(const GroupSettings& group, Siblings siblings) {
    const std::string above = parentName(group.name);
    const std::string parent = above == rootGroupName ? "the pool" : above;
    if (group.quotaKind == QuotaKind::Static) {
        return "\n# " + group.name + ": a fixed " + roundedText(group.quota) + "\n";
    }
    const bool isRescaled = siblings.fractions > 1 + 1e-9;
    return "\n# " + group.name + ": " + roundedText(100 * group.quota / (isRescaled ? siblings.fractions : 1)) +
           " % of " +
           (siblings.statics > 0
                ? "what is left of " + parent + " after its static quotas of " + roundedText(siblings.statics)
                : parent) +
           (isRescaled ? ", since the fractions add up to " + roundedText(siblings.fractions) : "") + "\n";
}

void sortAsTheTable(KnobList& knobs) {
    std::ranges::stable_sort(knobs, {}, &SetKnob::knob);
}

std::string withHelp(KnobList knobs, Machine reader) {
    sortAsTheTable(knobs);
    std::string text;
    for (const SetKnob* knob : knobs) {
        text += "\n# " + std::string(knob->knob->help) + "\n" +
                (knob->knob->machine == reader ? "" : machineMark(knob->knob->machine)) + assignment(*knob);
    }
    return text;
}

} // namespace

std::string machineMark(Machine machine) {
    if (machine == Machine::CentralManager) {
        return {};
    }
    return std::string("# Belongs on the ") + (machine == Machine::Execute ? "execute" : "submit") +
           " machines: the negotiator does not act on it.\n";
}

std::string tidyText(const SetKnobs& knobs, const std::vector<GroupSettings>& groups, Machine reader) {
    std::string text;
    std::map<std::string, KnobList> byGroup;
    KnobList poolWide;
    for (const auto& [name, knob] : knobs) {
        if (name == "group_names") {
            text += "\n# " + std::string(knob.knob->help) + "\n" + namesAssignment(knob, groups);
        } else {
            (knob.knob->isPerGroup() ? byGroup[lowerCase(knob.variablePart)] : poolWide).push_back(&knob);
        }
    }
    const auto addAll = [&](KnobList& own) {
        sortAsTheTable(own);
        for (const SetKnob* knob : own) {
            text += assignment(*knob);
        }
    };
    std::map<std::string, Siblings> byParent;
    for (const GroupSettings& group : groups) {
        Siblings& siblings = byParent[lowerCase(parentName(group.name))];
        (group.quotaKind == QuotaKind::Static ? siblings.statics : siblings.fractions) += group.quota;
    }
    for (const GroupSettings& group : groups) {
        if (auto own = byGroup.extract(lowerCase(group.name))) {
            text += groupHeading(group, byParent[lowerCase(parentName(group.name))]);
            addAll(own.mapped());
        }
    }
    text += byGroup.empty() ? "" : "\n# Groups that are not listed\n";
    for (auto& [name, own] : byGroup) {
        addAll(own);
    }
    return text + withHelp(poolWide, reader);
}

} // namespace quotalab::config
