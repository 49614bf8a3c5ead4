#pragma once

#include <string>

namespace quotalab {

/// The keys of a JSON object that this version does not know, kept so that saving loses nothing.
struct UnknownKeys {
    std::string json;

    bool operator==(const UnknownKeys&) const = default;
};

} // namespace quotalab
