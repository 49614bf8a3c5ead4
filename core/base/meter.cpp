#include "core/base/meter.h"

#include <ctime>
#include <utility>

namespace quotalab {

double threadCpuSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

void Meter::startTiming(double since) {
    m_timing = true;
    m_since = since;
}

void Meter::enter(Phase phase) {
    if (m_timing) {
        const double now = threadCpuSeconds();
        m_profile[m_phase] += now - std::exchange(m_since, now);
    }
    m_phase = phase;
}

void Meter::untilStopped(std::function<bool()> goesOn, const std::function<void()>& work) {
    m_goOn = std::move(goesOn);
    try {
        work();
    } catch (const Stopped&) { // NOLINT(bugprone-empty-catch): the caller sees how far the work came
    }
    m_goOn = {};
}

void Meter::refuse(std::string cause) {
    if (m_refusal.empty()) {
        m_refusal = std::move(cause);
    }
    if (m_goOn) {
        throw Stopped();
    }
}

void Meter::ask() {
    m_stepsLeft = stepsBetweenQuestions;
    if (m_goOn && !m_goOn()) {
        throw Stopped();
    }
}

} // namespace quotalab
