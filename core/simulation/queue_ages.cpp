#include "core/simulation/queue_ages.h"

#include <algorithm>

namespace quotalab {

void QueueAges::update(std::size_t cycle, double now, std::int64_t submitted, std::int64_t idle, double waited) {
    if (cycle != m_cycle + 1) {
        waited = m_submitted == 0 ? waited : 0;
        *this = {};
    }
    m_cycle = cycle;
    if (const std::int64_t joined = std::max(submitted - m_submitted, idle - m_idle); joined > 0) {
        now -= m_submitted == 0 ? waited : 0;
        m_cohorts.push_back({now, joined});
        m_idle += joined;
        m_sumOfArrivals += static_cast<double>(joined) * now;
    }
    m_submitted = submitted;
    while (m_idle > idle) {
        Cohort& cohort = m_cohorts[m_oldest];
        const std::int64_t left = std::min(cohort.jobs, m_idle - idle);
        cohort.jobs -= left;
        m_idle -= left;
        m_sumOfArrivals -= static_cast<double>(left) * cohort.since;
        m_oldest += cohort.jobs == 0 ? 1 : 0;
    }
    if (m_oldest * 2 > m_cohorts.size()) {
        m_cohorts.erase(m_cohorts.begin(), m_cohorts.begin() + static_cast<std::ptrdiff_t>(m_oldest));
        m_oldest = 0;
    }
}

} // namespace quotalab
