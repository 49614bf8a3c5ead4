#include "app/cli/progress_bar.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <unistd.h>

namespace quotalab::cli {
namespace {

constexpr std::chrono::milliseconds redrawInterval{150};

volatile std::sig_atomic_t caughtSignal = 0;

/// This timer ends the program if it takes too long to tidy up after a signal.
timer_t backstop;
bool hasBackstop = false;
constexpr itimerspec timeToTidyUp{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_nsec = 900'000'000}};

void endByCaughtSignal(int /*alarm*/) {
    std::signal(caughtSignal, SIG_DFL);
    std::raise(caughtSignal);
}

void noteSignal(int number) {
    std::signal(number, SIG_DFL); // a second one ends the program at once
    if (caughtSignal == 0) {
        caughtSignal = number;
        if (hasBackstop) {
            std::signal(SIGALRM, endByCaughtSignal);
            timer_settime(backstop, 0, &timeToTidyUp, nullptr);
        }
    }
}

void handleStopSignals(void (*handler)(int)) {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(number, handler) == SIG_IGN) {
            std::signal(number, SIG_IGN); // as the caller asked
        }
    }
}

} // namespace

ProgressBar::ProgressBar(std::string label)
    : m_label(std::move(label)), m_nextDraw(std::chrono::steady_clock::now() + redrawInterval),
      m_onTerminal(isatty(STDERR_FILENO) != 0) {
    // Without an event of its own, the timer sends SIGALRM.
    hasBackstop = hasBackstop || timer_create(CLOCK_MONOTONIC, nullptr, &backstop) == 0;
    handleStopSignals(noteSignal);
}

ProgressBar::~ProgressBar() {
    handleStopSignals(SIG_DFL);
    if (m_drawn) {
        std::fputs("\r\033[K", stderr);
    }
}

Progress ProgressBar::progress() {
    return [this](std::int64_t done, std::int64_t total) {
        if (m_onTerminal && total > 0 && std::chrono::steady_clock::now() >= m_nextDraw) {
            draw(done, total);
        }
        return !interrupted();
    };
}

void ProgressBar::draw(std::int64_t done, std::int64_t total) {
    constexpr int width = 30;
    const double share = std::clamp(static_cast<double>(done) / static_cast<double>(total), 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(share * width), '#');
    std::fprintf(stderr, "\r%s [%-*s] %3.0f%%\033[K", m_label.c_str(), width, filled.c_str(), share * 100);
    m_drawn = true;
    m_nextDraw = std::chrono::steady_clock::now() + redrawInterval;
}

bool interrupted() {
    return caughtSignal != 0;
}

void endIfInterrupted() {
    if (interrupted()) {
        std::raise(caughtSignal);
    }
}

} // namespace quotalab::cli
