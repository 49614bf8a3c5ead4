#include "core/scenario/tree_edits.h"

#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace quotalab {
namespace {

struct GroupMove {
    std::string_view from;
    std::string_view to;

    void inName(std::string& name) const { name = movedName(name, from, to); }
    void inExpression(std::string& text) const { text = withMentionsMoved(text, from, to); }

    /// An attribute's own name counts too, as in AcctGroup = "cms".
    void inAttributes(AttributeTexts& attributes) const {
        for (auto& [name, text] : attributes) {
            text = withMentionsMoved(std::string(name).append(" ").append(text), from, to).substr(name.size() + 1);
        }
    }

    /// A condition selects a group's figure as in usage.a or usage.'a.b'.
    void inCondition(std::string& condition) const {
        static const QRegularExpression selection(
            R"(\b(?:usage|quota|allocation|demand|fairShare|idleJobs|meanUsage|minutesShort|hoursLost)\.('[^']*'|\w+))",
            QRegularExpression::CaseInsensitiveOption);
        QString text = QString::fromStdString(condition);
        for (auto match = selection.match(text); match.hasMatch();
             match = selection.match(text, match.capturedStart(1))) {
            const std::string name = match.captured(1).remove('\'').toStdString();
            if (isInSubtree(name, from)) {
                text.replace(match.capturedStart(1), match.capturedLength(1),
                             QString::fromStdString('\'' + movedName(name, from, to) + '\''));
            }
        }
        condition = text.toStdString();
    }

    void inSituations(SituationChoices& choices) const {
        for (std::string& name : choices.off) {
            if (const std::size_t colon = name.find(':'); colon != std::string::npos) {
                name = name.substr(0, colon + 1) + movedName(name.substr(colon + 1), from, to);
            }
        }
        for (Situation& own : choices.own) {
            for (std::vector<std::string>* names : {&own.idle, &own.returning}) {
                std::ranges::for_each(*names, [this](std::string& name) { inName(name); });
            }
        }
    }

    void inConfigLine(std::string& line) const {
        const std::size_t value = std::min(line.find('='), line.size());
        std::string rest = withMentionsMoved(line.substr(value), from, to);
        if (equalIgnoringCase(trimmed(line.substr(0, value)), "GROUP_NAMES")) {
            const std::string names = std::exchange(rest, "=");
            for (const std::string_view name : splitAtAny(names, "=, \t")) {
                rest += (rest.size() > 1 ? ", " : " ") + movedName(name, from, to);
            }
        }
        line = withKnobNamesMoved(line.substr(0, value) + rest, from, to);
    }
};

} // namespace

Scenario withGroupMoved(Scenario scenario, std::string_view from, std::string_view to) {
    const GroupMove move{from, to};
    scenario.config = withGroupMoved(std::move(scenario.config), from, to);
    for (Batch& batch : scenario.jobs) {
        move.inName(batch.group);
        move.inExpression(batch.requirements);
        move.inExpression(batch.rank);
        move.inAttributes(batch.attributes);
    }
    for (MachineClass& machines : scenario.machines) {
        move.inExpression(machines.start);
        move.inExpression(machines.rank);
        move.inAttributes(machines.attributes);
    }
    for (SubmitterStart& submitter : scenario.submitters) {
        // A user may have the same name as the group.
        if (const std::size_t dot = submitter.name.rfind('.', submitter.name.find('@')); dot != std::string::npos) {
            submitter.name = movedName(submitter.name.substr(0, dot), from, to) + submitter.name.substr(dot);
        }
    }
    for (ObservedGroup& group : scenario.observed) {
        move.inName(group.name);
    }
    for (ConfigChange& change : scenario.configChanges) {
        for (std::string& line : change.lines) {
            move.inConfigLine(line);
        }
    }
    for (Promise& promise : scenario.promises) {
        move.inName(promise.group);
        move.inCondition(promise.condition);
    }
    move.inSituations(scenario.situations);
    return scenario;
}

Scenario withGroupRemoved(Scenario scenario, std::string_view group) {
    scenario.config = withGroupRemoved(std::move(scenario.config), group);
    const auto isRemoved = [&](const std::string& name) { return isInSubtree(name, group); };
    std::erase_if(scenario.promises, [&](const Promise& promise) { return isRemoved(promise.group); });
    std::erase_if(scenario.situations.off, [&](const std::string& name) {
        return name.find(':') != std::string::npos && isRemoved(name.substr(name.find(':') + 1));
    });
    for (Situation& own : scenario.situations.own) {
        std::erase_if(own.idle, isRemoved);
        std::erase_if(own.returning, isRemoved);
    }
    return scenario;
}

} // namespace quotalab
