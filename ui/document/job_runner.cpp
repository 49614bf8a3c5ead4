#include "ui/document/job_runner.h"

#include "core/base/failure.h"

#include <QCoreApplication>
#include <QEvent>

#include <utility>

namespace quotalab {
namespace {

/// One thread does the latest job, while the other may still be ending one that was dropped.
constexpr std::size_t mostThreads = 2;

} // namespace

JobRunner::~JobRunner() {
    stop();
    m_threads.clear();
}

void JobRunner::stop() {
    m_stoppedUpTo = m_latest;
}

void JobRunner::drop() {
    ++m_latest;
    stop();
    setBusy(false);
}

void JobRunner::abandon() {
    if (m_busy) {
        drop();
        emit abandoned();
    }
}

JobRunner::Delivery JobRunner::outcomeOf(const std::function<Delivery(const Progress&)>& job, std::uint64_t number) {
    try {
        return job(progressOf(number));
    } catch (...) {
        return [this, problem = problemOfCurrentException()] {
            emit failed(problem);
            emit abandoned();
        };
    }
}

void JobRunner::launch(std::function<Delivery(const Progress&)> job) {
    stop();
    const std::uint64_t number = ++m_latest;
    {
        const std::scoped_lock lock(m_mutex);
        m_waiting = [this, number, job = std::move(job)] {
            postIfLatest(number, [this, deliver = outcomeOf(job, number)] {
                setBusy(false);
                deliver();
            });
        };
    }
    m_hasWork.notify_one();
    if (m_threads.size() < mostThreads) {
        m_threads.emplace_back([this](const std::stop_token& ending) { work(ending); });
    }
    setBusy(true);
    emit progressed(0);
}

void JobRunner::work(const std::stop_token& ending) {
    std::unique_lock lock(m_mutex);
    while (m_hasWork.wait(lock, ending, [this] { return bool(m_waiting); }) && !ending.stop_requested()) {
        std::function<void()> job = std::exchange(m_waiting, {});
        lock.unlock();
        std::exchange(job, {})();
        lock.lock();
    }
}

Progress JobRunner::progressOf(std::uint64_t number) {
    return [this, number, reported = 0](std::int64_t done, std::int64_t total) mutable {
        const int percent = total > 0 ? static_cast<int>(100 * done / total) : 0;
        if (percent != reported) {
            reported = percent;
            postIfLatest(number, [this, percent] { emit progressed(percent); });
        }
        return number > m_stoppedUpTo;
    };
}

void JobRunner::postIfLatest(std::uint64_t number, Delivery delivery) {
    post([this, number, delivery = std::move(delivery)] {
        if (number == m_latest) {
            delivery();
        }
    });
}

void JobRunner::post(Delivery delivery) {
    const std::scoped_lock lock(m_mutex);
    m_deliveries.push_back(std::move(delivery));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void JobRunner::customEvent(QEvent* /*event*/) {
    std::unique_lock lock(m_mutex);
    const Delivery delivery = std::move(m_deliveries.front());
    m_deliveries.pop_front();
    lock.unlock();
    delivery();
}

void JobRunner::setBusy(bool busy) {
    if (std::exchange(m_busy, busy) != busy) {
        emit busyChanged();
    }
}

} // namespace quotalab
