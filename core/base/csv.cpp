#include "core/base/csv.h"

#include <QString>

namespace quotalab {

std::string csvField(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) {
        text.insert(text.begin(), '\'');
    }
    if (text.find_first_of(",;\"\r\n") == std::string::npos) {
        return text;
    }
    return '"' + QString::fromStdString(text).replace(u'"', QStringLiteral("\"\"")).toStdString() + '"';
}

} // namespace quotalab
