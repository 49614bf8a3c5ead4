#include "ui/common/wording.h"

#include <QRegularExpression>

#include <cmath>

namespace quotalab {

QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

QString groupLabel(std::string_view name) {
    return toQString(prose::name(name));
}

QString amountText(double amount) {
    return toQString(prose::rounded(amount, 2));
}

QString figureText(double figure) {
    return amountText(std::abs(figure) >= 100 ? std::round(figure) : figure);
}

QString percentText(double part, double whole) {
    return whole > 0 ? amountText(100 * part / whole) + " %" : QString();
}

QString countText(double count, const QString& noun) {
    return amountText(count) + ' ' + noun + (count == 1 ? "" : "s");
}

QString countText(double amount, const QuotaUnit& unit) {
    return amountText(amount) + ' ' + unit.nameFor(amount);
}

QString wrappable(QString text) {
    static const QRegularExpression longName(R"(([\w.]{15,26}[_.])(?=[\w.]{10}))");
    return text.replace(longName, QStringLiteral(u"\\1\u200B")); // a space of no width
}

QString plainToolTip(const QString& text) {
    return (text.size() > 240 ? "<p style='white-space:pre-wrap'>" : "<p style='white-space:pre'>") +
           text.toHtmlEscaped() + "</p>";
}

} // namespace quotalab
