// This is the part of Schedds that tells the collector of each queue.

#include "core/pool/schedds.h"

#include <algorithm>

namespace quotalab {

std::vector<SubmitterAd> Schedds::advertise(Seconds now) {
    for (const BatchId id : m_backlogs) {
        if (const Batch& batch = m_scenario->jobs[id.index()]; batch.submitAt <= now && now < endOfArrivals(batch)) {
            submit(id, std::max<std::int64_t>(0, batch.count - m_queues.idleJobs(id) - m_batches[id].unmaterialized),
                   now);
        }
    }
    // New jobs start a cycle within seconds, so their ads are only made now.
    for (const ScheddId schedd : m_schedds.ids()) {
        if (m_schedds[schedd].hasNewJobs || !m_scenario->timing) {
            sendAds(schedd, now);
        }
    }
    std::vector<SubmitterAd> ads;
    ads.reserve(m_lastAds.size());
    for (const std::optional<LastAd>& last : m_lastAds) {
        if (last && (last->isCurrent || now - last->sentAt <= m_scenario->stale.submitterAds)) {
            ads.push_back(last->ad);
        }
    }
    return ads;
}

void Schedds::sendAds(ScheddId schedd, Seconds now) {
    constexpr std::int64_t tieBreakPrime = 1009;
    m_schedds[schedd].hasNewJobs = false;
    m_schedds[schedd].sentAt = now;
    for (const QueueId queue : m_schedds[schedd].queues) {
        std::optional<LastAd>& last = m_lastAds[queue];
        if (SubmitterAd fresh = freshAd(queue); fresh.idleJobs + fresh.runningJobs > 0) {
            fresh.tieBreak = m_scenario->timing ? m_catalogue->timestamp(now) % tieBreakPrime : 0;
            last = {fresh, now};
        } else if (last) {
            last->isCurrent = false;
        }
    }
}

void Schedds::wake(ScheddId schedd, Seconds now, EventQueue& events) {
    const auto interval = static_cast<Seconds>(m_schedds[schedd].settings->interval);
    if (now >= m_schedds[schedd].sentAt + interval) {
        sendAds(schedd, now);
    }
    events.push({.time = m_schedds[schedd].sentAt + interval,
                 .kind = EventKind::ScheddTimer,
                 .subject = static_cast<std::uint32_t>(schedd.index())});
}

std::vector<ScheddId> Schedds::satisfiedAfter(std::span<const SubmitterAd> ads) const {
    IdCollector<ScheddId> satisfied;
    for (const SubmitterAd& ad : m_scenario->timing ? ads : std::span<const SubmitterAd>()) {
        if (ad.idleJobs > 0 && (m_queues.waiting(ad.queue).empty() || !m_queues.hasRoom(ad.queue))) {
            satisfied.insert(m_catalogue->queues[ad.queue].schedd);
        }
    }
    return satisfied.take();
}

SubmitterAd Schedds::freshAd(QueueId queue) const {
    const RunningJobs& running = m_running[queue];
    SubmitterAd ad{.queue = queue,
                   .submitter = m_catalogue->queues[queue].submitter,
                   .idleJobs = m_awaitingRetirement[queue].count,
                   .runningJobs = running.count,
                   .weightedIdleJobs = m_awaitingRetirement[queue].weight,
                   .weightedRunningJobs =
                       settingsOf(queue).useSlotWeight ? running.weight : static_cast<double>(running.cpus)};
    for (const RequestId request : m_queues.waiting(queue)) {
        const std::int64_t idle = m_queues.idleJobs(request);
        ad.idleJobs += idle;
        ad.weightedIdleJobs += static_cast<double>(idle) * m_catalogue->requests[request].idleWeight;
    }
    return ad;
}

} // namespace quotalab
