#include "core/base/parallel.h"

#include <QScopeGuard>
#include <QThread>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace quotalab {

bool runOnAllCores(std::size_t count, const std::function<void(std::size_t, const std::stop_token&)>& task,
                   const Progress& progress) {
    std::stop_source stop;
    std::atomic<std::size_t> next = 0;
    std::atomic<std::int64_t> done = 0;
    const auto report = [&] {
        if (progress && !stop.stop_requested() && !progress(done, static_cast<std::int64_t>(count))) {
            stop.request_stop();
        }
    };
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count && !stop.stop_requested(); index = next++) {
                task(index, stop.get_token());
                ++done;
            }
        } catch (...) {
            stop.request_stop();
            throw;
        }
    };

    report();
    std::vector<std::future<void>> workers(std::min(count, static_cast<std::size_t>(QThread::idealThreadCount())));
    // If an exception leaves this function, the futures wait for their workers, which must not go on for long.
    const auto stopWorkers = qScopeGuard([&stop] { stop.request_stop(); });
    for (std::future<void>& worker : workers) {
        worker = std::async(std::launch::async, work);
    }
    for (std::future<void>& worker : workers) {
        while (worker.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
            report();
        }
        worker.get();
    }
    return !stop.stop_requested();
}

} // namespace quotalab
