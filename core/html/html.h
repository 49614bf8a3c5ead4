#pragma once

#include <string>
#include <string_view>

namespace quotalab::html {

/// Safe in an element and in a quoted attribute.
std::string escaped(std::string_view text);

/// The content is markup already, and so are the attributes.
std::string element(std::string_view tag, std::string_view content, std::string_view attributes = {});

/// An element of plain text.
inline std::string text(std::string_view tag, std::string_view content, std::string_view attributes = {}) {
    return element(tag, escaped(content), attributes);
}

} // namespace quotalab::html
