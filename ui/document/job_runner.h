#pragma once

#include "core/base/problem.h"
#include "core/base/progress.h"

#include <QObject>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace quotalab {

/// A job runner does one kind of work off the UI thread. Jobs are numbered, and only the latest is ever heard from.
/// It uses the standard library's threads and locks, because ThreadSanitizer cannot see those of a packaged Qt.
class JobRunner : public QObject {
    Q_OBJECT
public:
    using Delivery = std::function<void()>;

    /// Stops the work and waits for it.
    ~JobRunner() override;

    /// Calls `work(progress)` on another thread, so it must own all that it reads, then `done(what it returned)` on
    /// this one. An earlier job is dropped. If the work throws, failed() is emitted in place of calling `done`.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        launch([work = std::move(work), done = std::move(done)](const Progress& progress) -> Delivery {
            auto value = std::make_shared<decltype(work(progress))>(work(progress));
            return [done, value] { done(std::move(*value)); };
        });
    }

    /// The work calls this on its own thread, to have `delivery` called on the UI thread.
    void post(Delivery delivery);

    /// Asks the work to end early. What it returns is still delivered.
    void stop();
    /// Likewise, but nothing is delivered.
    void drop();
    /// Drops the work, if there is any, and then emits abandoned().
    void abandon();
    bool isBusy() const { return m_busy; }

signals:
    void busyChanged();
    /// The work threw an exception. abandoned() follows.
    void failed(const quotalab::Problem& problem);
    /// The work was stopped by the user or failed, so its result will not come.
    void abandoned();
    void progressed(int percent);

protected:
    void customEvent(QEvent* event) override;

private:
    Delivery outcomeOf(const std::function<Delivery(const Progress&)>& job, std::uint64_t number);
    void work(const std::stop_token& ending);
    void launch(std::function<Delivery(const Progress&)> job);
    Progress progressOf(std::uint64_t number);
    void postIfLatest(std::uint64_t number, Delivery delivery);
    void setBusy(bool busy);

    std::uint64_t m_latest = 0;
    std::atomic<std::uint64_t> m_stoppedUpTo = 0;
    bool m_busy = false;

    std::mutex m_mutex; ///< Guards the next two.
    std::function<void()> m_waiting;
    std::deque<Delivery> m_deliveries;
    std::condition_variable_any m_hasWork;
    std::vector<std::jthread> m_threads;
};

} // namespace quotalab
