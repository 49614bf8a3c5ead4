#pragma once

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/config/group_edit.h"
#include "tests/support/suite.h"

#include <QDir>

#include <utility>

namespace quotalab::test {

/// Makes random edits to a config, and the same to a plain list of groups that says what it should then mean.
struct RandomEditor {
    explicit RandomEditor(Config start, std::uint64_t seed)
        : config(std::move(start)), settings(readSettings(config).settings), random(seed) {}

    void edit() {
        std::vector<GroupSettings>& groups = settings.negotiator.groups;
        const GroupSettings picked =
            groups.empty() ? GroupSettings{} : groups[static_cast<std::size_t>(random.below(std::ssize(groups)))];
        const std::string parent = groups.empty() || random.below(3) == 0
                                       ? std::string(rootGroupName)
                                       : groups[static_cast<std::size_t>(random.below(std::ssize(groups)))].name;
        const std::string leaf = freeName(settings, parent, random.below(2) == 0 ? "a" : "New_1");
        if (objectionToName(settings, parent, leaf) || (!groups.empty() && !isKnobName(picked.name))) {
            return;
        }
        const QuotaSetting fresh{childName(parent, leaf), random.below(2) == 0 ? QuotaKind::Static : QuotaKind::Dynamic,
                                 random.fraction()};
        const auto action = groups.empty() ? 0 : random.below(7);
        if (action <= 1) {
            config = withGroupAdded(config, fresh);
            groups.push_back({fresh.group, fresh.kind, fresh.quota, settings.negotiator.acceptSurplus,
                              settings.negotiator.autoregroup});
        } else if (action == 2) {
            config = withGroupRemoved(config, picked.name);
            std::erase_if(groups, [&](const GroupSettings& group) { return isInSubtree(group.name, picked.name); });
        } else if (action <= 4 && !isInSubtree(parent, picked.name)) {
            moveOrCopy(picked.name, fresh.group, action == 3);
        } else {
            GroupSettings& group = *std::ranges::find(groups, picked.name, &GroupSettings::name);
            std::tie(group.quotaKind, group.quota, group.acceptSurplus) =
                std::tuple(fresh.kind, fresh.quota, action == 5);
            config = withKnob(withGroupQuotas(config, {{group.name, fresh.kind, fresh.quota}}),
                              "GROUP_ACCEPT_SURPLUS_" + group.name, group.acceptSurplus ? "True" : "False");
        }
        std::ranges::sort(groups, {}, [](const GroupSettings& group) { return lowerCase(group.name); });
    }

    void moveOrCopy(const std::string& from, const std::string& to, bool move) {
        config = move ? withGroupMoved(config, from, to) : withGroupCopied(config, from, to);
        for (GroupSettings group : std::exchange(settings.negotiator.groups, {})) {
            if (isInSubtree(group.name, from) && !move) {
                settings.negotiator.groups.push_back(group);
            }
            group.name = movedName(group.name, from, to);
            settings.negotiator.groups.push_back(group);
        }
    }

    Config config;
    Settings settings;
    Random random;
};

/// Every recorded config that starts and drops no name: as one file, as several, and as a new design.
inline std::vector<std::vector<std::string>> startingPoints() {
    std::vector<std::vector<std::string>> starts{
        {}, {dataPath("pool/config-dump.txt")}, {dataPath("pool/config-summary.txt")}};
    for (const QFileInfo& file : QDir(dataPath("config").c_str()).entryInfoList({"*.conf"})) {
        const std::string path = file.filePath().toStdString();
        if (readSettings(loadConfig({path}).value.value()).problems.empty()) {
            starts.push_back({path});
            starts.push_back({dataPath("config/plain.conf"), path});
        }
    }
    return starts;
}

} // namespace quotalab::test
