#include "core/pool/waiting_line.h"

#include <algorithm>
#include <cassert>
#include <span>

namespace quotalab {

void WaitingLine::join(std::int64_t jobs, double since) {
    if (jobs <= 0) {
        return;
    }
    if (m_jobs > 0 && m_cohorts.back().since == since) {
        m_cohorts.back().jobs += jobs;
    } else {
        m_cohorts.push_back({since, jobs});
    }
    m_jobs += jobs;
    m_sumOfArrivals += static_cast<double>(jobs) * since;
}

std::optional<double> WaitingLine::leave() {
    if (m_jobs == 0) {
        return std::nullopt;
    }
    const double since = m_cohorts[m_oldest].since;
    // Starting afresh whenever the line is empty keeps rounding errors from piling up.
    m_sumOfArrivals = --m_jobs > 0 ? m_sumOfArrivals - since : 0;
    --m_cohorts[m_oldest].jobs;
    m_oldest += m_cohorts[m_oldest].jobs == 0 ? 1 : 0;
    if (m_oldest * 2 > m_cohorts.size()) {
        m_cohorts.erase(m_cohorts.begin(), m_cohorts.begin() + static_cast<std::ptrdiff_t>(m_oldest));
        m_oldest = 0;
    }
    return since;
}

double WaitingLine::secondsWaited(std::int64_t newest, double now) const {
    assert(newest <= m_jobs);
    double arrivals = m_sumOfArrivals;
    std::int64_t older = m_jobs - newest;
    for (std::size_t index = m_oldest; older > 0; ++index) {
        const std::int64_t jobs = std::min(older, m_cohorts[index].jobs);
        arrivals -= static_cast<double>(jobs) * m_cohorts[index].since;
        older -= jobs;
    }
    return std::max(0.0, static_cast<double>(newest) * now - arrivals);
}

void WaitingLine::addWaitsTo(WaitHistogram& waits, double now) const {
    for (const Cohort& cohort : std::span(m_cohorts).subspan(m_oldest)) {
        if (cohort.since < now) {
            waits.add(now - cohort.since, cohort.jobs);
        }
    }
}

} // namespace quotalab
