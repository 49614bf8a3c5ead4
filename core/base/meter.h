#pragma once

#include "core/base/run_profile.h"

#include <exception>
#include <functional>
#include <string>

namespace quotalab {

/// It is thrown out of work that is stopped half way, and caught where that work began.
struct Stopped : std::exception {};

double threadCpuSeconds();

/// Counts and times a run's work, and lets a long cycle be stopped. It belongs to the run's thread.
class Meter {
public:
    static constexpr std::int64_t stepsBetweenQuestions = 20'000;

    /// Times the phases from this reading of threadCpuSeconds() on. Until then enter() does not read the clock.
    void startTiming(double since);
    void enter(Phase phase);

    /// Does the work until it ends or is stopped. Meanwhile tick() now and then asks `goesOn`, and ends the work if
    /// that says no.
    void untilStopped(std::function<bool()> goesOn, const std::function<void()>& work);
    /// Every loop that can be long calls this. A step is about a microsecond's work.
    void tick(std::int64_t steps = 1) {
        m_stepsLeft -= steps;
        if (m_stepsLeft < 0) {
            ask();
        }
    }

    /// The run cannot go on, for this cause. Like tick(), it ends the work only within untilStopped().
    void refuse(std::string cause);
    /// Returns the first such cause, or nothing.
    const std::string& refusal() const { return m_refusal; }

    void countEvaluation() { ++m_profile.evaluations; }
    void countSteps(std::int64_t steps) { m_profile.steps += steps; }
    void countMatches(std::int64_t matches) { m_profile.matches += matches; }
    /// Its times are those up to the last enter().
    const RunProfile& profile() const { return m_profile; }

private:
    void ask();

    RunProfile m_profile;
    Phase m_phase = Phase::Preparing;
    bool m_timing = false;
    double m_since = 0;
    std::function<bool()> m_goOn;
    std::string m_refusal;
    std::int64_t m_stepsLeft = stepsBetweenQuestions;
};

} // namespace quotalab
