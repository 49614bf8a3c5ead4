#pragma once

#include "core/base/text.h"

#include <algorithm>
#include <map>

// These read and write one of an ad's attributes or resources, whose names ignore case.
namespace quotalab {

template <typename Map>
auto findNamed(Map& values, std::string_view name) {
    return std::ranges::find_if(values, [&](const auto& entry) { return equalIgnoringCase(entry.first, name); });
}

template <typename Value>
std::optional<Value> valueNamed(const std::map<std::string, Value>& values, std::string_view name) {
    const auto found = findNamed(values, name);
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

/// Without a value, it takes the entry away.
template <typename Value>
void setNamed(std::map<std::string, Value>& values, const std::string& name, const std::optional<Value>& value) {
    const auto found = findNamed(values, name);
    if (value) {
        (found == values.end() ? values[name] : found->second) = *value;
    } else if (found != values.end()) {
        values.erase(found);
    }
}

} // namespace quotalab
