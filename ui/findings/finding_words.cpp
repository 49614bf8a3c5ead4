#include "ui/findings/finding_words.h"

#include "core/analysis/cause_words.h"
#include "ui/common/wording.h"

#include <QObject>

#include <cmath>

namespace quotalab {

FindingWords::FindingWords(const Result& result, prose::Unit unit)
    : m_capacityHours(result.ledger->capacityHours),
      m_poolSize(result.ledger->seconds > 0 ? m_capacityHours * 3600 / result.ledger->seconds : 0),
      m_resources(result.ledger->resources), m_unit(unit) {}

QString FindingWords::amount(double value) const {
    return countText(std::abs(value) >= 100 ? std::round(value) : std::round(value * 10) / 10, m_unit);
}

QString FindingWords::headlineOf(const Finding& finding) const {
    if (finding.of != Harm::Unused || m_capacityHours <= 0) {
        return toQString(headingOf(finding));
    }
    return QObject::tr("%1 of the pool is unused while jobs wait, because of %2")
        .arg(partText(finding.hours / m_capacityHours), toQString(labelOf(finding.cause, m_resources)));
}

QString FindingWords::amountOf(const Finding& finding) const {
    switch (finding.of) {
    case Harm::Shortfall:
        return QObject::tr("%1 short").arg(hoursText(finding.hours, m_unit));
    case Harm::Unused:
        return QObject::tr("%1 unused").arg(hoursText(finding.hours, m_unit));
    case Harm::LostWork:
        return QObject::tr("%1 lost").arg(hoursText(finding.hours, m_unit));
    case Harm::Cliff:
        return QObject::tr("%1 at stake").arg(amount(finding.harm));
    case Harm::None:
        break;
    }
    return {};
}

QString FindingWords::gainOf(const Finding& finding, const Fix& fix) const {
    const double change = fix.figure.change();
    if (finding.of == Harm::Cliff) {
        return fix.figure.after < 0.5 ? QObject::tr("The cliff is gone")
                                      : QObject::tr("The cliff falls to %1").arg(amount(fix.figure.after));
    }
    if (finding.of == Harm::LostWork) {
        return QObject::tr("%1 less work is lost").arg(partText(-change / fix.figure.before));
    }
    if (finding.of == Harm::Unused) {
        return QObject::tr("+%1 in use, %2 of the pool")
            .arg(amount(std::max(0.0, -fix.idle.change())), partText(std::max(0.0, -fix.idle.change()) / m_poolSize));
    }
    // Where the group that is worst off gains nothing, the figure is the shortfall of them all.
    return change > 0 ? QObject::tr("+%1 for %2")
                            .arg(amount(change),
                                 finding.submitter.empty() ? groupLabel(finding.harmed) : toQString(finding.submitter))
                      : QObject::tr("+%1 for these groups").arg(amount(-change));
}

QString FindingWords::costOf(const Fix& fix) const {
    QStringList costs;
    double paid = 0;
    for (const GroupChange& payer : fix.payers) {
        paid -= payer.usage.change();
    }
    if (fix.payers.size() == 1) {
        costs.append(QObject::tr("%1 from %2").arg(amount(paid), groupLabel(fix.payers.front().group)));
    } else if (!fix.payers.empty()) {
        costs.append(
            QObject::tr("%1 from %2 and %3 more")
                .arg(amount(paid), groupLabel(fix.payers.front().group), QString::number(fix.payers.size() - 1)));
    }
    if (fix.idle.change() >= 0.5) {
        costs.append(QObject::tr("%1 more unused").arg(amount(fix.idle.change())));
    }
    return costs.isEmpty() ? QObject::tr("No group pays") : QObject::tr("Costs %1").arg(costs.join("; "));
}

QString hoursText(double hours, prose::Unit unit) {
    const double step = hours >= 100'000 ? 100 : hours >= 10'000 ? 10 : hours >= 10 ? 1 : hours >= 1 ? 0.1 : 0.01;
    return QObject::tr("%1 %2-hours").arg(amountText(std::round(hours / step) * step), toQString(unit.singular()));
}

QString partText(double fraction) {
    return toQString(prose::rounded(fraction * 100, fraction < 0.1 ? 1 : 0)) + " %";
}

} // namespace quotalab
