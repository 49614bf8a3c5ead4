#pragma once

#include "ui/common/wording.h"

#include <QString>

namespace quotalab {

struct TypedQuota {
    QuotaKind kind = QuotaKind::Dynamic;
    double quota = 0;

    bool operator==(const TypedQuota&) const = default;
};

/// "40 %" for a dynamic quota of 0.4, and "500 cores" for a static one.
QString quotaText(const TypedQuota& quota, const QuotaUnit& unit);

/// Returns the quota with no more digits than a reader has use for.
TypedQuota rounded(const TypedQuota& quota);

/// Reads what quotaText() writes. A bare number keeps the kind `current`; for a dynamic quota it is a fraction below 1,
/// as in a config, and a percentage above 1.
Outcome<TypedQuota> parseQuota(const QString& text, QuotaKind current, const QuotaUnit& counted);

/// TypedTarget holds what a group should come to.
struct TypedTarget {
    enum class Unit { Amount, OfPool, OfParent };
    Unit unit = Unit::Amount;
    double number = 0; ///< An amount, or a percentage.

    double amountOf(double pool, double parent) const {
        return unit == Unit::Amount ? number : number * (unit == Unit::OfPool ? pool : parent) / 100;
    }
};

/// Reads "41 % of the pool", "20 % of the parent" or "1,200 cores". A bare percentage is of the pool.
Outcome<TypedTarget> parseTarget(const QString& text, const QuotaUnit& counted);

} // namespace quotalab
