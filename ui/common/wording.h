#pragma once

#include "core/prose/prose.h"

#include <QString>

#include <string_view>

// These functions give the core's wording to the views, as QStrings.
namespace quotalab {

QString toQString(std::string_view text);

/// QuotaUnit names what quotas count: cores or slots, or a resource such as GPUs where that is the slot weight.
class QuotaUnit {
public:
    QuotaUnit(prose::Unit unit = prose::Unit()) : m_unit(unit) {}
    explicit QuotaUnit(std::string_view resource)
        : m_unit(resource.empty() ? prose::Unit::Kind::Core : prose::Unit::Kind::SlotWeight),
          m_resource(toQString(resource)) {}

    /// The core's sentences call a resource slot weight.
    operator prose::Unit() const { return m_unit; }

    /// It is empty for cores and slots.
    const QString& resource() const { return m_resource; }
    QString nameFor(double amount) const {
        return m_resource.isEmpty() ? toQString(m_unit.nameFor(amount)) : m_resource;
    }
    QString plural() const { return nameFor(2); }

private:
    prose::Unit m_unit;
    QString m_resource;
};

/// A group's full name, or "Ungrouped users" for the root.
QString groupLabel(std::string_view name);

/// With thousands separators and at most two decimals: "2,500", "4.8".
QString amountText(double amount);

/// Likewise, but whole from 100 up, for a column of figures.
QString figureText(double figure);

/// "12.5 %". Empty where the whole is 0.
QString percentText(double part, double whole);
/// "1 cycle", "2,500 cycles". The noun's plural must end in "s".
QString countText(double count, const QString& noun);
QString countText(double amount, const QuotaUnit& unit);

/// Lets a name that is wider than a narrow pane wrap after an underscore or a dot.
QString wrappable(QString text);

/// A tool tip that shows `text` as it is, even where it looks like HTML.
QString plainToolTip(const QString& text);

} // namespace quotalab
