#include "core/explanation/outlook.h"

#include "core/base/text.h"
#include "core/explanation/refusals.h"
#include "core/prose/prose.h"
#include "core/scenario/limits.h"
#include "core/simulation/checkpoints.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

const std::string& submitterOfBatch(const Model& model, std::size_t batch) {
    const Catalogue& catalogue = model.catalogue();
    return catalogue.submitters[catalogue.submitterOf(catalogue.requestOf(BatchId(batch), 0))];
}

std::string_view withoutDomain(std::string_view submitter) {
    return submitter.substr(0, submitter.rfind('@'));
}

Outcome<ForecastRequest> unknownSubject(std::string message) {
    return {{}, {{Severity::Error, "unknown-subject", {}, std::move(message)}}};
}

/// A submitter's own name wins over a user's, or an ungrouped user could not be told from its groups' submitters.
std::vector<std::size_t> batchesOfSubmitter(const Model& model, const std::string& name) {
    std::vector<std::size_t> ofSubmitter;
    std::vector<std::size_t> ofUser;
    for (std::size_t batch = 0; batch < model.scenario().jobs.size(); ++batch) {
        const std::string& submitter = submitterOfBatch(model, batch);
        if (name.empty() || name == submitter || name == withoutDomain(submitter)) {
            ofSubmitter.push_back(batch);
        } else if (name == model.scenario().jobs[batch].user) {
            ofUser.push_back(batch);
        }
    }
    return ofSubmitter.empty() ? ofUser : ofSubmitter;
}

Outcome<ForecastRequest> findJob(const Model& model, const std::vector<std::size_t>& batches,
                                 const OutlookRequest& request) {
    const std::vector<Batch>& jobs = model.scenario().jobs;
    const std::string id = request.job->text();
    ForecastRequest found;
    std::vector<std::string> owners;
    for (const std::size_t batch : batches) {
        const std::optional<std::int64_t> place = placeOfJob(jobs[batch].jobIds, *request.job);
        if (place && *place < jobs[batch].count && (request.schedd.empty() || request.schedd == jobs[batch].schedd)) {
            found = {.batches = {batch}, .place = place};
            owners.push_back(submitterOfBatch(model, batch) + "'s on " + jobs[batch].schedd);
        }
    }
    if (owners.size() > 1) {
        return unknownSubject("Several jobs have the id " + id + ": " + prose::listed(owners) +
                              ". Give the submitter too, or the id as SCHEDD#" + id + ".");
    }
    if (owners.empty()) {
        return unknownSubject(std::ranges::all_of(jobs, [](const Batch& batch) { return batch.jobIds.empty(); })
                                  ? "The scenario has no job ids. They come from an import of condor_q -long."
                                  : "The scenario has no such job as " + id +
                                        ". An import leaves out held jobs, and those that take no slot.");
    }
    return {std::move(found)};
}

Outcome<ForecastRequest> findSubject(const Model& model, const OutlookRequest& request) {
    std::vector<std::size_t> batches = batchesOfSubmitter(model, request.submitter);
    if (batches.empty() && !request.submitter.empty()) {
        std::vector<std::string_view> known;
        for (const std::string& submitter : model.catalogue().submitters) {
            known.insert(known.end(), {submitter, withoutDomain(submitter)});
        }
        const auto nearest = nearestSpelling(request.submitter, known, 2);
        return unknownSubject("No jobs of the scenario are from \"" + request.submitter + "\"." +
                              (nearest ? " Did you mean \"" + std::string(*nearest) + "\"?" : ""));
    }
    return request.job ? findJob(model, batches, request)
                       : Outcome<ForecastRequest>{ForecastRequest{.batches = std::move(batches)}};
}

std::int64_t cyclesToRun(const Model& model, const OutlookRequest& request) {
    constexpr std::int64_t secondsADay = 86'400;
    const std::int64_t day = secondsADay / model.firstPolicy()->settings.negotiator.interval;
    const std::int64_t usual = std::min(limits::cycles, std::max(model.scenario().cycles, request.cycle + day));
    return std::max(request.cycle + 1, request.cycles.value_or(usual));
}

std::int64_t runningAtStart(const Scenario& scenario, std::size_t batch) {
    std::int64_t jobs = 0;
    for (const Claims& claims : scenario.claims) {
        jobs += claims.batch == batch && claims.running ? std::ssize(claims.places) : 0;
    }
    return jobs;
}

/// Adds the idle jobs of these batches, and a sentence for each thing that holds some of them back.
void addHoldups(const CycleTrace& trace, const std::vector<std::size_t>& batches, Outlook& outlook) {
    std::map<std::string, std::int64_t> jobsByCause;
    for (const GroupId group : trace.tree.ids()) {
        for (const WaitingBatch& waiting : trace.groups[group].waiting) {
            if (std::ranges::binary_search(batches, waiting.batch)) {
                jobsByCause[holdupSentence(trace, group, waiting)] += waiting.jobs;
                outlook.idleJobs += waiting.jobs;
            }
        }
    }
    for (const auto& [cause, jobs] : jobsByCause) {
        outlook.holdups.push_back(prose::figure(static_cast<double>(jobs)) + (jobs == 1 ? " job waits" : " jobs wait") +
                                  " because " + cause);
    }
}

std::string whenText(Seconds time) {
    return time <= 0 ? "at once" : "in " + prose::duration(time);
}

std::string expectation(const std::string& subject, const StartTimes& times, Seconds horizon) {
    const std::size_t seeds = times.bySeed.size();
    const std::string within = " within " + prose::duration(horizon);
    if (times.started() == 0) {
        return subject + " does not start" + within +
               (seeds > 1 ? ", with any of " + std::to_string(seeds) + " seeds." : ".");
    }
    const std::string earliest = whenText(*times.quantile(0));
    const std::string start = subject + " is expected to start ";
    if (times.started() < seeds) {
        return start + earliest + " at the earliest, but with " + std::to_string(seeds - times.started()) + " of " +
               std::to_string(seeds) + " seeds it does not start" + within + ".";
    }
    const std::string latest = whenText(*times.quantile(1));
    if (earliest == latest) {
        return start + earliest + (seeds > 1 ? ", with all " + std::to_string(seeds) + " seeds." : ".");
    }
    return start + whenText(*times.quantile(0.5)) + ": over " + std::to_string(seeds) + " seeds, " + earliest +
           " at the earliest and " + latest + " at the latest.";
}

void addForecast(StartForecast forecast, Outlook& outlook) {
    const bool areSeveral = outlook.idleJobs > 1;
    outlook.expectations = {expectation(areSeveral ? "The first of them" : "It", forecast.first, forecast.horizon)};
    if (areSeveral && forecast.first.started() > 0) {
        outlook.expectations.push_back(expectation("The last of them", forecast.last, forecast.horizon));
    }
    if (forecast.variesRuntimes) {
        outlook.expectations.emplace_back("The seeds also vary the run times that the import had to guess.");
    }
    outlook.forecast = std::move(forecast);
}

std::string submittersHeadline(const Outlook& outlook) {
    const bool areSeveral = outlook.submitters.size() > 1;
    return (areSeveral ? "Submitters " : "Submitter ") + prose::listed(outlook.submitters) +
           (areSeveral ? " have " : " has ") +
           (outlook.idleJobs == 0 ? "no idle jobs"
                                  : prose::figure(static_cast<double>(outlook.idleJobs)) +
                                        (outlook.idleJobs == 1 ? " idle job" : " idle jobs")) +
           " after cycle " + std::to_string(outlook.cycle) + ".";
}

/// The trace knows only of batches, so the run with the scenario's own seed says whether this job is among the idle.
void describeJob(StartForecast forecast, Outlook& outlook) {
    const std::string job = "Job " + outlook.job->text() + " of " + outlook.submitters.front();
    const std::string cycle = "cycle " + std::to_string(outlook.cycle);
    const std::optional<Seconds> start = forecast.first.bySeed.front();
    if (start && *start <= 0) {
        outlook.idleJobs = 0;
        outlook.holdups.clear();
        outlook.headline = job +
                           (*start < 0 ? " started " + prose::duration(-*start) + " before " : " has its slot by ") +
                           cycle + ".";
        outlook.forecast = std::move(forecast);
        return;
    }
    const std::int64_t others = outlook.idleJobs - 1;
    outlook.headline = others >= 0
                           ? job + " is idle after " + cycle +
                                 (others > 0 ? ", with " + counted(others, "other", "others") + " like it." : ".")
                           : job + " has not started after " + cycle + ", and is not among the idle jobs either.";
    outlook.idleJobs = std::min<std::int64_t>(outlook.idleJobs, 1);
    addForecast(std::move(forecast), outlook);
}

} // namespace

Outcome<Outlook> outlookOf(const Scenario& scenario, const OutlookRequest& request, const Progress& progress) {
    auto [model, problems] = Model::compile(scenario, progress);
    const auto take = [&problems = problems](auto outcome) {
        append(problems, outcome.problems);
        return std::move(outcome.value);
    };
    std::optional<ForecastRequest> asked = model ? take(findSubject(*model, request)) : std::nullopt;
    if (!asked) {
        return {{}, std::move(problems)};
    }
    std::set<std::string> submitters;
    for (const std::size_t batch : asked->batches) {
        submitters.insert(submitterOfBatch(*model, batch));
    }
    Outlook outlook{.submitters = {submitters.begin(), submitters.end()}, .job = request.job, .cycle = request.cycle};
    if (asked->place && *asked->place < runningAtStart(scenario, asked->batches.front())) {
        outlook.headline = "Job " + request.job->text() + " of " + outlook.submitters.front() +
                           " is already running when the scenario starts.";
        return {std::move(outlook), std::move(problems)};
    }

    const std::optional<CycleTrace> trace =
        take(traceCycle(Checkpoints(*model), static_cast<std::size_t>(request.cycle), progress));
    if (!trace) {
        return {{}, std::move(problems)};
    }
    addHoldups(*trace, asked->batches, outlook);
    outlook.headline = submittersHeadline(outlook);
    if (!request.job && outlook.idleJobs == 0) {
        return {std::move(outlook), std::move(problems)};
    }

    asked->cycle = request.cycle;
    asked->cycles = cyclesToRun(*model, request);
    asked->seeds = request.seeds;
    std::optional<StartForecast> forecast = take(forecastStarts(scenario, *asked, progress));
    if (!forecast) {
        return {{}, std::move(problems)};
    }
    if (request.job) {
        describeJob(std::move(*forecast), outlook);
    } else {
        addForecast(std::move(*forecast), outlook);
    }
    return {std::move(outlook), std::move(problems)};
}

} // namespace quotalab
