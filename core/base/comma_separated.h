#pragma once

#include <functional>
#include <string>

namespace quotalab {

/// Returns "a, b, c", with every item however many there are. For a sentence, there is prose::listed().
template <typename Items, typename TextOf = std::identity>
std::string commaSeparated(const Items& items, TextOf textOf = {}) {
    std::string list;
    for (const auto& item : items) {
        list.append(list.empty() ? "" : ", ").append(std::invoke(textOf, item));
    }
    return list;
}

} // namespace quotalab
