#pragma once

#include "core/analysis/ensemble.h"
#include "core/fixes/study.h"
#include "core/promises/pool_sizes.h"

#include <QDate>

namespace quotalab {

/// This is what a report is about. All but the baseline must be given, and the result must have at least one cycle.
struct ReportSubject {
    const Scenario& scenario;
    const Result& result;
    const Study& study;
    /// With both of these, the diff is against the baseline's config, and a table says who gains and who loses.
    /// Without, the diff is against the config as it was imported.
    const Scenario* baseline = nullptr;
    const Result* baselineResult = nullptr;
    /// It gives the figures and the usage their ranges, and must have been run with the same baseline.
    const Ensemble* ensemble = nullptr;
    /// Whoever has verified this scenario already hands these over, and the report works out only what is missing.
    /// The sizes count only with the matrix that they belong to.
    const Matrix* matrix = nullptr;
    const PoolSizes* sizes = nullptr;
    QDate date = QDate::currentDate();
};

/// Writes one HTML page that needs no other file and no script. It has the verdict and the promises, the change, who
/// gains and who pays, and the assumptions, and then the findings, the plots and the config. No value if it is
/// cancelled.
std::optional<std::string> reportHtml(const ReportSubject& subject, const Progress& progress = {});

} // namespace quotalab
