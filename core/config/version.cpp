#include "core/config/version.h"

#include <QRegularExpression>

namespace quotalab {

std::optional<HTCondorVersion> HTCondorVersion::parse(std::string_view text) {
    static const QRegularExpression pattern(R"(^\s*[vV]?(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?\s*$)");
    const auto match = pattern.match(QString::fromUtf8(text.data(), std::ssize(text)));
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return HTCondorVersion{{match.captured(1).toInt(), match.captured(2).toInt(), match.captured(3).toInt()}};
}

std::string HTCondorVersion::text() const {
    return std::to_string(parts[0]) + "." + std::to_string(parts[1]) + "." + std::to_string(parts[2]);
}

} // namespace quotalab
