#pragma once

#include "core/fixes/fixes.h"
#include "core/prose/prose.h"

#include <QString>

// These put a finding and its fixes into the few words that fit one line.
namespace quotalab {

/// FindingWords words the findings of one run.
class FindingWords {
public:
    /// The run must have a ledger.
    FindingWords(const Result& result, prose::Unit unit);

    QString headlineOf(const Finding& finding) const;
    /// Returns what it has cost, such as "133,800 core-hours". It is empty if it has no amount.
    QString amountOf(const Finding& finding) const;
    QString gainOf(const Finding& finding, const Fix& fix) const;
    QString costOf(const Fix& fix) const;

private:
    QString amount(double value) const;

    double m_capacityHours;
    double m_poolSize;
    std::vector<std::string> m_resources;
    prose::Unit m_unit;
};

/// Returns "133,800 core-hours" for example, with the three or four digits that mean something.
QString hoursText(double hours, prose::Unit unit);
/// Returns "23 %" for example. Only a part of less than a tenth has a decimal.
QString partText(double fraction);

} // namespace quotalab
