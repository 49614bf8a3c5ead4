#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <memory>

namespace quotalab {

/// Does one kind of work off the UI thread. Jobs are numbered, and only the latest is ever heard from.
class JobRunner : public QObject {
    Q_OBJECT
public:
    /// Stops the work and waits for it.
    ~JobRunner() override;

    /// Calls `work(progress)` on another thread, so it must own all that it reads, then `done(what it returned)` on
    /// this one. An earlier job is dropped.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        launch([work = std::move(work), done = std::move(done)](const Progress& progress) -> Delivery {
            auto value = std::make_shared<decltype(work(progress))>(work(progress));
            return [done, value] { done(std::move(*value)); };
        });
    }

    /// Asks the work to end early. What it returns is still delivered.
    void stop();
    /// Likewise, but nothing is delivered.
    void drop();
    bool isBusy() const { return m_busy; }

signals:
    void busyChanged();
    void progressed(int percent);

private:
    using Delivery = std::function<void()>;

    void launch(std::function<Delivery(const Progress&)> job);
    Progress progressOf(std::uint64_t number);
    void postIfLatest(std::uint64_t number, Delivery delivery);
    void setBusy(bool busy);

    std::uint64_t m_latest = 0;
    std::atomic<std::uint64_t> m_stoppedUpTo = 0;
    bool m_busy = false;
    QThreadPool m_threads;
};

} // namespace quotalab
