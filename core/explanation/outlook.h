#pragma once

#include "core/analysis/start_forecast.h"
#include "core/scenario/job_ids.h"

namespace quotalab {

/// Asks about a submitter, or about one imported job. With both, the submitter only narrows the search for the job.
struct OutlookRequest {
    std::string submitter{}; ///< It is a full name, one without its domain, or a user's in whichever groups.
    std::optional<JobId> job{};
    std::string schedd{}; ///< This narrows the search too, since each schedd numbers its own jobs.
    std::int64_t cycle = 0;
    std::optional<std::int64_t> cycles{}; ///< By default it looks a day ahead, or to the scenario's end if later.
    std::size_t seeds = 8;
};

/// What holds a submitter's jobs, or one job, back after a cycle, and when they are expected to start.
struct Outlook {
    std::vector<std::string> submitters;
    std::optional<JobId> job{};
    std::int64_t cycle = 0;
    std::int64_t idleJobs = 0; ///< These are the jobs asked about that the cycle leaves idle.
    std::string headline{};
    std::vector<std::string> holdups{};
    std::optional<StartForecast> forecast{}; ///< There is none if no job waits.
    std::vector<std::string> expectations{}; ///< These put the forecast into words.
};

/// A name or an id that the scenario lacks, or an id that it has twice, is an error of the code "unknown-subject".
/// There is no value either if the scenario has errors, a run is refused or the work is cancelled.
Outcome<Outlook> outlookOf(const Scenario& scenario, const OutlookRequest& request, const Progress& progress = {});

} // namespace quotalab
