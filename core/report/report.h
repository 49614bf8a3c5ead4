#pragma once

#include "core/analysis/ensemble.h"
#include "core/fixes/study.h"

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
};

/// Writes one HTML page that needs no other file and no script: the promises, which it verifies, the findings, the
/// tree, the config's diff and the plots. No value if it is cancelled.
std::optional<std::string> reportHtml(const ReportSubject& subject, const Progress& progress = {});

} // namespace quotalab
