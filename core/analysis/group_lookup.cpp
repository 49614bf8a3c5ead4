#include "core/analysis/group_lookup.h"

#include "core/base/text.h"
#include "core/prose/prose.h"

namespace quotalab {

Outcome<GroupId> groupNamed(const GroupTree& tree, std::string_view name) {
    std::vector<std::string_view> known;
    for (const GroupId group : tree.ids()) {
        const std::string& own = tree[group].settings.name;
        if (equalIgnoringCase(name, own) || equalIgnoringCase(name, prose::name(own))) {
            return {group};
        }
        known.emplace_back(own);
    }
    const auto nearest = nearestSpelling(name, known, 2);
    return {{},
            {{Severity::Error,
              "unknown-group",
              {},
              "The config has no group \"" + std::string(name) + "\". " +
                  (nearest ? "Did you mean \"" + std::string(*nearest) + "\"?"
                           : "Give a full name from GROUP_NAMES, or \"<none>\" for ungrouped users.")}}};
}

} // namespace quotalab
