#pragma once

#include "core/base/progress.h"

#include <chrono>
#include <string>

namespace quotalab::cli {

/// ProgressBar shows long work on standard error, if that is a terminal. While one exists, Ctrl-C, SIGTERM and SIGHUP
/// cancel the work instead of ending the program, so that it can tidy up. If the program has not ended within a second,
/// as when it is blocked on a write, it is ended all the same. There is one bar at a time.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    /// Wipes the bar, so let it go before printing.
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// For the work to call. It must not outlive the bar.
    Progress progress();
    void setLabel(std::string label) { m_label = std::move(label); }

private:
    void draw(std::int64_t done, std::int64_t total);

    std::string m_label;
    std::chrono::steady_clock::time_point m_nextDraw;
    bool m_onTerminal;
    bool m_drawn = false;
};

/// Calls `work` with a bar's callback, and wipes the bar before it returns the answer.
template <typename Work>
auto withProgress(std::string label, Work work) {
    ProgressBar bar(std::move(label));
    return work(bar.progress());
}

/// Whether a signal has cancelled the work.
bool interrupted();

/// Ends the program by that signal, so that a calling script stops too.
void endIfInterrupted();

} // namespace quotalab::cli
