#include "core/analysis/detect/detectors.h"
#include "core/analysis/detect/territory.h"
#include "core/analysis/series.h"
#include "core/simulation/ads.h"

#include <algorithm>

namespace quotalab::detect {
namespace {

using prose::figure;

/// Below this part of its fair share, a group starves.
constexpr double starving = 0.5;
constexpr Seconds longWait = 600;

std::string scatteredCores(std::int64_t cores) {
    return "Cores come free a few at a time, and the negotiator hands them out at once instead of saving them up, so a "
           "machine seldom has " +
           std::to_string(cores) + " free together.";
}

std::vector<std::size_t> waitingBatches(const Era& era, GroupId group, std::size_t cycle) {
    std::vector<std::size_t> batches;
    std::ranges::copy_if(era.batchesOf(group), std::back_inserter(batches),
                         [&](std::size_t batch) { return era.batchWaits(batch, cycle) && !era.matchesNothing(batch); });
    return batches;
}

/// A stretch of cycles in which a group is short. The pool is looked at in the middle of it.
class Episode {
public:
    Episode(const Era& era, GroupId group, CycleSpan span)
        : m_era(era), m_group(group), m_name(era.nameOf(group)), m_span(span), m_middle((span.first + span.last) / 2),
          m_territory(era, waitingBatches(era, group, m_middle), m_middle), m_usage(meanOver(era[group].usage, span)),
          m_fair(meanOver(era[group].fairShare, span)) {}

    std::optional<Finding> multicore() const {
        const std::int64_t cores = m_territory.coresNeeded();
        // Without slot weights, such a job counts as one slot however many cores it has.
        const double held = m_era.settings.negotiator.useSlotWeights ? m_usage : m_usage * static_cast<double>(cores);
        if (cores == 0 || !m_territory.isCrowded() || held >= starving * m_fair || !m_era.lasts(m_span.size(), 5)) {
            return {};
        }
        const auto rivals = othersWho([&](GroupId other) {
            return sumOver(m_era[other].matches, m_span) > 0 && m_territory.isSharedWith(other, cores);
        });
        if (sumOf(rivals, &GroupResult::matches) < static_cast<double>(cores)) {
            return {};
        }
        return finding(FindingKind::MulticoreStarvation, m_fair - m_usage, rivals,
                       "The " + std::to_string(cores) + "-core jobs of " + prose::group(m_name) + " got " + amount() +
                           " for " + length() + " against a fair share of " + m_era.unit(m_fair) +
                           ", while smaller jobs of " + prose::groups(m_era.namesOf(rivals)) + " kept starting. " +
                           scatteredCores(cores));
    }

    std::optional<Finding> overlap() const {
        const double size = m_territory.usableSize();
        if (size > (1 - mattersToPool) * m_era.result.poolSize[m_middle] || !m_era.lasts(m_span.size(), 3)) {
            return {};
        }
        const auto rivals = othersWho(
            [&](GroupId other) { return m_era[other].usage[m_middle] > 0 && m_territory.isSharedWith(other); });
        const double due = std::min(m_fair, size * m_fair / (m_fair + meanOf(rivals, &GroupResult::fairShare)));
        const bool taken = meanOf(rivals, &GroupResult::usage) >= 0.9 * (size - m_usage);
        if (!taken || due < 1 || m_usage >= starving * due || sumOf(rivals, &GroupResult::matches) == 0) {
            return {};
        }
        return finding(FindingKind::OverlapStarvation, due - m_usage, rivals,
                       "The jobs of " + prose::group(m_name) + " fit only " + figure(size) + " of the pool's " +
                           m_era.unit(m_era.result.poolSize[m_middle]) + ", and those went to " +
                           prose::groups(m_era.namesOf(rivals)) + ". A fair part of them is " + figure(due) + ", but " +
                           prose::group(m_name) + " got " + amount() + " for " + length() +
                           ". Quotas count the whole pool and not kinds of machine, so whoever goes first can take all "
                           "of a kind (GROUP_QUOTA_ROUND_ROBIN_RATE).");
    }

    std::optional<Finding> slowReclaim() const {
        if (m_era.secondsIn(m_span) < longWait) {
            return {};
        }
        const auto rivals = othersWho([&](GroupId other) { return keepsAnExcess(other); });
        const double missing = m_fair - m_usage;
        const double excess = meanOf(rivals, &GroupResult::usage) - meanOf(rivals, &GroupResult::fairShare);
        if (excess < missing / 2) {
            return {};
        }
        const std::int64_t worklife = m_era.settings.startd.claimWorklife;
        const std::string reuse =
            worklife == 0  ? ""
            : worklife < 0 ? " Its user can then start further jobs on the slot for ever (CLAIM_WORKLIFE)."
                           : " For " + prose::duration(static_cast<double>(worklife)) +
                                 " after a match, its user can also start further jobs on the slot (CLAIM_WORKLIFE).";
        return finding(FindingKind::SlowReclaim, missing, rivals,
                       "From cycle " + std::to_string(m_span.first) + ", " + prose::group(m_name) + " waited " +
                           (m_span.last == m_era.span.last ? "at least " : "") + length() + " for a fair share of " +
                           m_era.unit(m_fair) + ", because " + prose::groups(m_era.namesOf(rivals)) + " kept " +
                           m_era.unit(std::min(excess, missing)) +
                           " of it. A running job keeps its slot unless it is preempted (PREEMPTION_REQUIREMENTS)." +
                           reuse);
    }

private:
    /// One that is handed its excess while the group waits is not merely slow to give it back.
    bool keepsAnExcess(GroupId other) const {
        const GroupResult& row = m_era[other];
        const double excess = -m_era.shortfall(other, m_middle);
        if (excess < 1 || !m_territory.isSharedWith(other)) {
            return false;
        }
        const double before = m_span.first == 0 ? 0 : row.usage[m_span.first - 1];
        double matchesBeyondShare = 0;
        for (std::size_t cycle = m_span.first; cycle <= m_span.last; ++cycle) {
            matchesBeyondShare += m_era.shortfall(other, cycle) <= -1 ? row.matches[cycle] : 0;
        }
        return matchesBeyondShare <= excess / 2 &&
               (row.matches[m_span.first] == 0 || row.usage[m_span.first] <= before);
    }

    std::string length() const { return prose::duration(m_era.secondsIn(m_span)); }

    std::string amount() const { return m_usage < negligible ? "nothing" : "only " + figure(m_usage); }

    /// Those furthest above their fair share first.
    std::vector<GroupId> othersWho(const std::function<bool(GroupId)>& test) const {
        std::vector<GroupId> others;
        for (const GroupId other : m_era.tree.ids()) {
            if (other != m_group && test(other)) {
                others.push_back(other);
            }
        }
        std::ranges::stable_sort(others, {}, [&](GroupId other) { return m_era.shortfall(other, m_middle); });
        return others;
    }

    double sumOf(const std::vector<GroupId>& groups, GroupFigure series) const {
        double sum = 0;
        for (const GroupId group : groups) {
            sum += sumOver(m_era[group].*series, m_span);
        }
        return sum;
    }
    double meanOf(const std::vector<GroupId>& groups, GroupFigure series) const {
        return sumOf(groups, series) / static_cast<double>(m_span.size());
    }

    Finding finding(FindingKind kind, double harm, const std::vector<GroupId>& rivals, std::string message) const {
        return {
            kind, m_name, m_name, harm, std::move(message), {EvidencePlot::Timeline, m_span}, m_era.namesOf(rivals)};
    }

    const Era& m_era;
    GroupId m_group;
    const std::string& m_name;
    CycleSpan m_span;
    std::size_t m_middle;
    Territory m_territory;
    double m_usage;
    double m_fair;
};

void starvedSubmitter(const Era& era, GroupId group, const SubmitterResult& submitter,
                      const std::vector<std::size_t>& batches, std::vector<Finding>& findings) {
    const auto hasNothing = [&](std::size_t cycle) {
        return submitter.usage[cycle] == 0 &&
               std::ranges::any_of(batches, [&](std::size_t batch) { return era.batchWaits(batch, cycle); });
    };
    for (const CycleSpan span : era.spansWhere(hasNothing)) {
        if (span.size() < std::max<std::size_t>(10, era.span.size() / 4)) {
            continue;
        }
        const Territory territory(era, batches, (span.first + span.last) / 2);
        const std::int64_t cores = territory.coresNeeded();
        const auto size = static_cast<double>(cores);
        const double usage = meanOver(era[group].usage, span);
        if (cores == 0 || !territory.isCrowded() || !territory.isSharedWith(group, cores) || usage < 2 * size ||
            sumOver(era[group].matches, span) < size) {
            continue;
        }
        const std::string& name = era.nameOf(group);
        findings.push_back({FindingKind::MulticoreStarvation,
                            name,
                            name,
                            size,
                            "No " + std::to_string(cores) + "-core job of " + submitter.name + " ran for " +
                                prose::duration(era.secondsIn(span)) + ", while smaller jobs of " + prose::group(name) +
                                " kept starting and held " + era.unit(usage) + ". " + scatteredCores(cores),
                            {EvidencePlot::Timeline, span},
                            {},
                            submitter.name});
    }
}

} // namespace

void shortfalls(const Era& era, std::vector<Finding>& findings) {
    for (const GroupId group : era.tree.ids()) {
        const GroupResult& row = era[group];
        const auto isShort = [&](std::size_t cycle) {
            return era.waits(group, cycle) && row.usage[cycle] < wellBelow * row.fairShare[cycle] &&
                   era.shortfall(group, cycle) >= 1 - negligible && row.usage[cycle] + 1 <= row.allocated[cycle];
        };
        for (const CycleSpan span : era.spansWhere(isShort)) {
            const Episode episode(era, group, span);
            for (const auto cause : {&Episode::multicore, &Episode::overlap, &Episode::slowReclaim}) {
                if (std::optional<Finding> finding = (episode.*cause)()) {
                    findings.push_back(std::move(*finding));
                    break;
                }
            }
        }
    }
}

void starvedSubmitters(const Era& era, std::vector<Finding>& findings) {
    std::map<std::string, std::vector<std::size_t>> batchesBySubmitter;
    for (std::size_t batch = 0; batch < era.scenario.jobs.size(); ++batch) {
        if (!era.matchesNothing(batch) && !era.result.batches[batch].waiting.empty()) {
            batchesBySubmitter[submitterName(era.scenario.jobs[batch], era.settings)].push_back(batch);
        }
    }
    for (const SubmitterResult& submitter : era.result.submitters) {
        if (const auto own = batchesBySubmitter.find(submitter.name); own != batchesBySubmitter.end()) {
            starvedSubmitter(era, era.tree.groupOfSubmitter(submitter.name), submitter, own->second, findings);
        }
    }
}

} // namespace quotalab::detect
