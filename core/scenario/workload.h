#pragma once

#include "core/base/random.h"
#include "core/scenario/scenario.h"

// When a batch's jobs come and how long they run. It depends on the seed and on what the batch is, and neither on other
// batches nor on anything that happens in the run, so two scenarios are compared under the same load.
namespace quotalab {

/// Returns each batch's source of random numbers. Batches that are quite alike take theirs in turn.
std::vector<Random> randomSourcesOf(const Scenario& scenario);

/// Returns the run time of the batch's n-th start, from 0.
Seconds runtimeOf(const Batch& batch, const Random& source, std::size_t start);

/// Returns the time from which no more of the batch's jobs arrive.
Seconds endOfArrivals(const Batch& batch);

/// How many jobs arrive one by one up to this time, on average. The first `count` and a backlog's are not among them.
double expectedArrivals(const Batch& batch, const StartTime& start, Seconds until);

/// The times at which the jobs of a batch with steady, random or listed arrivals come.
class ArrivalTimes {
public:
    /// The batch must outlive it.
    ArrivalTimes(const Batch& batch, const StartTime& start, const Random& source);

    std::optional<Seconds> next();

private:
    const Batch& m_batch;
    StartTime m_start;
    Random m_random;
    std::size_t m_listed = 0;
    /// How many jobs were expected by the time of the last arrival.
    double m_expected = 0;
};

} // namespace quotalab
