#include "ui/document/job_runner.h"

namespace quotalab {

JobRunner::~JobRunner() {
    stop();
    m_threads.clear();
    m_threads.waitForDone();
}

void JobRunner::stop() {
    m_stoppedUpTo = m_latest;
}

void JobRunner::drop() {
    ++m_latest;
    stop();
    setBusy(false);
}

void JobRunner::launch(std::function<Delivery(const Progress&)> job) {
    stop();
    m_threads.clear();
    const std::uint64_t number = ++m_latest;
    m_threads.start([this, number, job = std::move(job)] {
        postIfLatest(number, [this, deliver = job(progressOf(number))] {
            setBusy(false);
            deliver();
        });
    });
    setBusy(true);
    emit progressed(0);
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
    QMetaObject::invokeMethod(
        this,
        [this, number, delivery = std::move(delivery)] {
            if (number == m_latest) {
                delivery();
            }
        },
        Qt::QueuedConnection);
}

void JobRunner::setBusy(bool busy) {
    if (std::exchange(m_busy, busy) != busy) {
        emit busyChanged();
    }
}

} // namespace quotalab
