#include "core/html/html.h"

#include <QString>

namespace quotalab::html {

std::string escaped(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text)).toHtmlEscaped().toStdString();
}

std::string element(std::string_view tag, std::string_view content, std::string_view attributes) {
    std::string markup = "<";
    markup.append(tag).append(attributes.empty() ? "" : " ").append(attributes).append(">");
    return markup.append(content).append("</").append(tag).append(">");
}

} // namespace quotalab::html
