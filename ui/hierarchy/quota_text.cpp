#include "ui/hierarchy/quota_text.h"

#include <QRegularExpression>

#include <limits>

namespace quotalab {
namespace {

Outcome<TypedQuota> refusedQuota(const std::string& why) {
    return {std::nullopt, {{Severity::Error, "bad-quota", {}, why}}};
}

/// The word is in lower case. Either of "cores" and "slots" will do for the other.
bool isNameOf(const QuotaUnit& unit, const QString& word) {
    const QStringList names =
        unit.resource().isEmpty() ? QStringList{"cores", "slots"} : QStringList{unit.resource().toLower()};
    return names.contains(word) || names.contains(word + 's');
}

} // namespace

QString quotaText(const TypedQuota& quota, const QuotaUnit& unit) {
    if (quota.kind == QuotaKind::Dynamic) {
        return QString::number(quota.quota * 100, 'g', 10) + " %";
    }
    return QString::number(quota.quota, 'g', 10) + ' ' + unit.nameFor(quota.quota);
}

TypedQuota rounded(const TypedQuota& quota) {
    return {quota.kind,
            quota.kind == QuotaKind::Dynamic ? QString::number(quota.quota, 'g', 3).toDouble() : quota.quota};
}

Outcome<TypedQuota> parseQuota(const QString& text, QuotaKind current, const QuotaUnit& counted) {
    static const QRegularExpression form(R"(^([1-9]\d{0,2}(?:,\d{3})+|\d+\.?\d*|\.\d+)\s*(%|[a-z]\w*|)$)");
    const auto match = form.match(text.trimmed().toLower());
    const QString unit = match.captured(2);
    const std::string plural = counted.plural().toStdString();
    if (!match.hasMatch() || !(unit.isEmpty() || unit == "%" || isNameOf(counted, unit))) {
        return refusedQuota("Type a share of the parent, such as 12.5 %, or a fixed amount, such as 500 " + plural +
                            ".");
    }
    const QString digits = match.captured(1).remove(',');
    const double number = digits.toDouble();

    if (unit.isEmpty() ? current == QuotaKind::Static : unit != "%") {
        if (number > std::numeric_limits<int>::max()) {
            return refusedQuota("HTCondor takes no static quota above 2,147,483,647.");
        }
        return {TypedQuota{QuotaKind::Static, number}};
    }
    if (unit.isEmpty() && number == 1) {
        return refusedQuota("Type 1 %, 100 % or 1 core: a bare 1 could be any of them.");
    }
    if (number > 100) {
        return refusedQuota("A share is at most 100 %. For a fixed amount, add \"" + plural + "\".");
    }
    // Dividing by 100 would write 0.07099999999999999 into the config for 7.1 %.
    return {TypedQuota{QuotaKind::Dynamic, unit.isEmpty() && number < 1 ? number : (digits + "e-2").toDouble()}};
}

Outcome<TypedTarget> parseTarget(const QString& text, const QuotaUnit& counted) {
    static const QRegularExpression whole(R"(\s*of\s+(?:the\s+|its\s+)?(?:whole\s+)?(pool|parent)\s*$)");
    const QString lower = text.toLower();
    const auto match = whole.match(lower);
    const auto quota =
        parseQuota(match.hasMatch() ? lower.left(match.capturedStart()) : lower, QuotaKind::Static, counted).value;
    if (!quota) {
        return {{},
                refusedQuota(R"(Type a target such as "41 % of the pool", "20 % of the parent" or "1,200 )" +
                             counted.plural().toStdString() + "\".")
                    .problems};
    }
    using enum TypedTarget::Unit;
    return {quota->kind == QuotaKind::Static
                ? TypedTarget{Amount, quota->quota}
                : TypedTarget{match.captured(1) == "parent" ? OfParent : OfPool, quota->quota * 100}};
}

} // namespace quotalab
