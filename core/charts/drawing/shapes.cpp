#include "core/charts/drawing/shapes.h"

#include "core/base/text.h"

#include <QString>

namespace quotalab {

std::string TextMetrics::elided(const std::string& text, double width, Cut cut) const {
    const double whole = widthOf(text);
    if (whole <= width) {
        return text;
    }
    const QString letters = QString::fromStdString(text);
    for (auto kept = static_cast<qsizetype>(static_cast<double>(letters.size()) * width / whole); kept > 0; --kept) {
        std::string shorter =
            cut == Cut::End ? letters.left(kept).toStdString() + "…" : "…" + letters.right(kept).toStdString();
        if (widthOf(shorter) <= width) {
            return shorter;
        }
    }
    return "";
}

std::vector<std::string> TextMetrics::wrapped(const std::string& text, double width) const {
    std::vector<std::string> lines;
    for (const std::string_view word : splitAtAny(text, " \n")) {
        if (!lines.empty() && widthOf(lines.back() + ' ' + std::string(word)) <= width) {
            lines.back().append(" ").append(word);
        } else {
            lines.push_back(elided(std::string(word), width));
        }
    }
    return lines;
}

} // namespace quotalab
