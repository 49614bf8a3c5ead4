#include "ui/hierarchy/group_order.h"

#include "core/base/text.h"

#include <algorithm>

namespace quotalab {
namespace {

/// Pads each run of digits with zeros, so that the order of the texts is that of the numbers.
std::string orderingKeyOf(const std::string& name) {
    constexpr std::size_t width = 20;
    constexpr std::string_view digits = "0123456789";
    std::string key = lowerCase(name);
    for (std::size_t first = key.find_first_of(digits); first != std::string::npos;) {
        const std::size_t length = std::min(key.find_first_not_of(digits, first), key.size()) - first;
        key.insert(first, width - std::min(length, width), '0');
        first = key.find_first_of(digits, first + std::max(length, width));
    }
    return key;
}

} // namespace

std::vector<GroupId> childrenInOrder(const GroupTree& tree, GroupId parent) {
    std::vector<std::pair<std::string, GroupId>> keyed;
    keyed.reserve(tree[parent].children.size());
    for (const GroupId child : tree[parent].children) {
        keyed.emplace_back(orderingKeyOf(tree[child].settings.name), child);
    }
    std::ranges::sort(keyed);
    std::vector<GroupId> children;
    std::ranges::transform(keyed, std::back_inserter(children), [](const auto& each) { return each.second; });
    return children;
}

} // namespace quotalab
