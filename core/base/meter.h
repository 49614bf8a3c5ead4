#pragma once

#include "core/base/run_profile.h"

#include <exception>
#include <functional>
#include <string>

namespace quotalab {

/// Thrown out of a cycle that was stopped half way. The simulation can then only be destroyed.
struct Stopped : std::exception {};

double threadCpuSeconds();

/// Counts and times a run's work, and lets a long cycle be stopped. It belongs to the run's thread.
class Meter {
public:
    static constexpr std::int64_t stepsBetweenQuestions = 20'000;

    /// From this reading of threadCpuSeconds() on, in Phase::Preparing. Until then enter() does not read the clock.
    void startTiming(double since);
    void enter(Phase phase);

    /// From now on tick() now and then asks `goOn`, and throws Stopped if it says no.
    void watch(std::function<bool()> goOn) { m_goOn = std::move(goOn); }
    /// For every loop that can be long. A step is about a microsecond's work.
    void tick(std::int64_t steps = 1) {
        m_stepsLeft -= steps;
        if (m_stepsLeft < 0) {
            ask();
        }
    }

    /// The run cannot go on, for this cause. Like tick(), it throws only while it is watched.
    void refuse(std::string cause);
    /// The first such cause, or empty.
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
