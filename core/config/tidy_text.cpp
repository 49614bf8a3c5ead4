#include "core/config/tidy_text.h"

#include "core/base/text.h"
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

std::string groupHeading(const GroupSettings& group) {
    const auto dot = group.name.rfind('.');
    const std::string parent = dot == std::string::npos ? "the pool" : group.name.substr(0, dot);
    return "\n# " + group.name + ": " +
           (group.quotaKind == QuotaKind::Static ? "a fixed " + roundedText(group.quota)
                                                 : roundedText(100 * group.quota) + " % of " + parent) +
           "\n";
}

void sortAsTheTable(KnobList& knobs) {
    std::ranges::stable_sort(knobs, {}, &SetKnob::knob);
}

std::string withHelp(KnobList knobs) {
    sortAsTheTable(knobs);
    std::string text;
    for (const SetKnob* knob : knobs) {
        text += "\n# " + std::string(knob->knob->help) + "\n" + machineMark(knob->knob->machine) + assignment(*knob);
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

std::string tidyText(const SetKnobs& knobs, const std::vector<GroupSettings>& groups) {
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
    for (const GroupSettings& group : groups) {
        if (auto own = byGroup.extract(lowerCase(group.name))) {
            text += groupHeading(group);
            addAll(own.mapped());
        }
    }
    text += byGroup.empty() ? "" : "\n# Groups that are not listed\n";
    for (auto& [name, own] : byGroup) {
        addAll(own);
    }
    return text + withHelp(poolWide);
}

} // namespace quotalab::config
