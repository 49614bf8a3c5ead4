#include "core/negotiator/queues.h"

#include <algorithm>
#include <cassert>

namespace quotalab {

Queues::Queues(const MatchPlan& plan)
    : m_plan(&plan), m_idle(plan.catalogue->requests.size()), m_idleOfBatch(plan.catalogue->jobs.size()),
      m_waiting(plan.catalogue->queues.size()), m_room(plan.catalogue->schedds.size()), m_placeByLane(m_idle.size()) {
    for (const RequestId request : m_idle.ids()) {
        m_byLane.push_back(request);
    }
    reconfigure(plan);
}

void Queues::reconfigure(const MatchPlan& plan) {
    m_plan = &plan;
    std::ranges::sort(m_byLane, {}, [&](RequestId request) { return std::pair(plan.laneOf[request], request); });
    m_lanes = Table<QueueId, std::vector<Lane>>(m_waiting.size());
    m_sizes = Sizes(m_byLane.size());
    for (std::size_t place = 0; place < m_byLane.size(); ++place) {
        const RequestId request = m_byLane[place];
        std::vector<Lane>& lanes = m_lanes[plan.catalogue->requests[request].queue];
        if (place == 0 || plan.laneOf[m_byLane[place - 1]] != plan.laneOf[request]) {
            lanes.push_back({.begin = place});
        }
        lanes.back().end = place + 1;
        m_placeByLane[request] = place;
        if (m_idle[request] > 0) {
            index(request);
        }
    }
}

void Queues::index(RequestId request) {
    const auto [cpus, memory, disk] = m_plan->leastSizeOf[request];
    m_sizes.set(m_placeByLane[request], {-cpus, -memory, -disk});
}

void Queues::add(RequestId request, std::int64_t jobs) {
    const Request& added = m_plan->catalogue->requests[request];
    if (jobs > 0 && m_idle[request] == 0) {
        m_waiting[added.queue].insert(request);
        index(request);
    }
    m_idle[request] += jobs;
    m_idleOfBatch[added.batch] += jobs;
}

void Queues::take(RequestId request, std::int64_t jobs) {
    assert(jobs <= m_idle[request]);
    const Request& taken = m_plan->catalogue->requests[request];
    m_idle[request] -= jobs;
    m_idleOfBatch[taken.batch] -= jobs;
    if (m_idle[request] == 0) {
        m_waiting[taken.queue].erase(request);
        m_sizes.clear(m_placeByLane[request]);
    }
}

RequestId Queues::nextJob(QueueId queue, const Slot& slot, const Terms& terms, Matcher& matcher) const {
    if (!hasRoom(queue)) {
        return {};
    }
    const Resources& size = slot.resources;
    const Sizes::Point fitting{-static_cast<double>(size.cpus), -static_cast<double>(size.memory),
                               -static_cast<double>(size.disk)};
    // An id that is not valid sorts after all others.
    RequestId first;
    for (const auto& [begin, end] : m_lanes[queue]) {
        if (first < m_byLane[begin]) {
            break;
        }
        if (terms.limitsText && matcher.catalogue().claimantOf(m_byLane[begin]).limitsText != *terms.limitsText) {
            continue;
        }
        for (std::size_t place = m_sizes.find(begin, end, fitting); place < end && m_byLane[place] < first;
             place = m_sizes.find(place + 1, end, fitting)) {
            const Matching matching = matcher.match(m_byLane[place], slot);
            if (matching != Matching::NotThisRequest) {
                const bool isTaken =
                    matching == Matching::Yes &&
                    (!terms.leastRank || matcher.slotRank(m_byLane[place], slot).value_or(0) >= *terms.leastRank);
                first = isTaken ? m_byLane[place] : first;
                break;
            }
        }
    }
    return first;
}

} // namespace quotalab
