#include "core/analysis/series.h"
#include "core/findings/detectors.h"
#include "core/findings/usable_machines.h"
#include "core/model/ads.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <utility>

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

std::vector<std::size_t> waitingBatches(const ConfigPeriod& period, GroupId group, std::size_t cycle) {
    std::vector<std::size_t> batches;
    std::ranges::copy_if(period.batchesOf(group), std::back_inserter(batches), [&](std::size_t batch) {
        return period.batchWaits(batch, cycle) && !period.matchesNothing(batch);
    });
    return batches;
}

enum class Cause { Multicore, Overlap, SlowReclaim };

/// Rivals are the groups that hold what another lacks during a span of cycles.
struct Rivals {
    struct Member {
        GroupId group;
        double usage = 0; ///< This and the next two are summed over the span.
        double fairShare = 0;
        double matches = 0;
    };

    explicit Rivals(std::vector<Member> all) : members(std::move(all)) {
        for (const Member& member : members) {
            total.usage += member.usage;
            total.fairShare += member.fairShare;
            total.matches += member.matches;
        }
    }

    /// Fills in `phrase` and `names`, unless that was done before.
    void name(const ConfigPeriod& period) {
        if (phrase.empty()) {
            std::vector<GroupId> groups;
            std::ranges::transform(members, std::back_inserter(groups), &Member::group);
            phrase = prose::groups(period.namesOf(groups));
            names = period.rivalNames(std::move(groups));
        }
    }

    std::vector<Member> members; ///< Those furthest above their fair share come first.
    Member total;
    std::string phrase;
    std::vector<std::string> names;
};

/// Groups that are short during the same span on the same machines have the same rivals, so those are found only once.
/// The key is the cause, the cores that the jobs need, and the machines.
using KnownRivals = std::map<std::tuple<Cause, std::int64_t, std::vector<MachineClassId>>, std::shared_ptr<Rivals>>;

/// An episode is a span of cycles in which a group is short. The pool is looked at in the middle of it.
class Episode {
public:
    /// `known` must hold only the rivals of this span.
    Episode(const ConfigPeriod& period, GroupId group, CycleSpan span, KnownRivals& known)
        : m_period(period), m_known(known), m_group(group), m_name(period.nameOf(group)), m_span(span),
          m_middle((span.first + span.last) / 2), m_machines(period, waitingBatches(period, group, m_middle), m_middle),
          m_usage(meanOver(period[group].usage, span)), m_fair(meanOver(period[group].fairShare, span)) {}

    /// What the group lacks over the whole span. No finding of this episode has a greater loss.
    double loss() const { return (m_fair - m_usage) * static_cast<double>(m_span.size()); }

    /// Whether the cause is possible, going by the group's own figures. This is quick, unlike looking for rivals.
    bool mayBe(Cause cause) const {
        if (cause == Cause::SlowReclaim) {
            return m_period.secondsIn(m_span) >= longWait;
        }
        if (cause == Cause::Overlap) {
            return m_machines.usableSize() <= (1 - mattersToPool) * m_period.result.poolSize[m_middle] &&
                   m_period.lasts(m_span.size(), 3);
        }
        const auto cores = static_cast<double>(m_machines.coresNeeded());
        // Without slot weights, such a job counts as one slot however many cores it has.
        const double held = m_period.settings.negotiator.useSlotWeights ? m_usage : m_usage * cores;
        return cores > 0 && m_machines.isCrowded() && held < starving * m_fair && m_period.lasts(m_span.size(), 5);
    }

    /// The cause must be possible.
    std::optional<Finding> examine(Cause cause) const {
        assert(mayBe(cause));
        return cause == Cause::Multicore ? multicore() : cause == Cause::Overlap ? overlap() : slowReclaim();
    }

private:
    std::optional<Finding> multicore() const {
        const std::int64_t cores = m_machines.coresNeeded();
        const auto rivals = othersWho(Cause::Multicore, [&](GroupId other) {
            return m_machines.isSharedWith(other, cores) && sumOver(m_period[other].matches, m_span) > 0;
        });
        if (rivals->total.matches < static_cast<double>(cores)) {
            return {};
        }
        rivals->name(m_period);
        return finding(FindingKind::MulticoreStarvation, m_fair - m_usage, *rivals,
                       "The " + std::to_string(cores) + "-core jobs of " + prose::group(m_name) + " got " + amount() +
                           " for " + length() + " against a fair share of " + m_period.unit(m_fair) +
                           ", while smaller jobs of " + rivals->phrase + " kept starting. " + scatteredCores(cores));
    }

    std::optional<Finding> overlap() const {
        const double size = m_machines.usableSize();
        const auto rivals = othersWho(Cause::Overlap, [&](GroupId other) {
            return m_period[other].usage[m_middle] > 0 && m_machines.isSharedWith(other);
        });
        const double due = std::min(m_fair, size * m_fair / (m_fair + perCycle(rivals->total.fairShare)));
        const bool taken = perCycle(rivals->total.usage) >= 0.9 * (size - m_usage);
        if (!taken || due < 1 || m_usage >= starving * due || rivals->total.matches == 0) {
            return {};
        }
        rivals->name(m_period);
        return finding(FindingKind::OverlapStarvation, due - m_usage, *rivals,
                       "The jobs of " + prose::group(m_name) + " fit only " + figure(size) + " of the pool's " +
                           m_period.unit(m_period.result.poolSize[m_middle]) + ", and those went to " + rivals->phrase +
                           ". A fair part of them is " + figure(due) + ", but " + prose::group(m_name) + " got " +
                           amount() + " for " + length() +
                           ". Quotas count the whole pool and not kinds of machine, so whoever goes first can take all "
                           "of a kind (GROUP_QUOTA_ROUND_ROBIN_RATE).");
    }

    std::optional<Finding> slowReclaim() const {
        const auto rivals = othersWho(Cause::SlowReclaim, [&](GroupId other) { return keepsAnExcess(other); });
        const double missing = m_fair - m_usage;
        const double excess = perCycle(rivals->total.usage) - perCycle(rivals->total.fairShare);
        if (excess < missing / 2) {
            return {};
        }
        const auto worklife = static_cast<std::int64_t>(m_period.settings.startd.claimWorklife.constant.value_or(-1));
        const std::string reuse =
            worklife == 0  ? ""
            : worklife < 0 ? " Its user can then start further jobs on the slot for ever (CLAIM_WORKLIFE)."
                           : " For " + prose::duration(static_cast<double>(worklife)) +
                                 " after a match, its user can also start further jobs on the slot (CLAIM_WORKLIFE).";
        rivals->name(m_period);
        return finding(FindingKind::SlowReclaim, missing, *rivals,
                       "From cycle " + std::to_string(m_span.first) + ", " + prose::group(m_name) + " waited " +
                           (m_span.last == m_period.span.last ? "at least " : "") + length() + " for a fair share of " +
                           m_period.unit(m_fair) + ", because " + rivals->phrase + " kept " +
                           m_period.unit(std::min(excess, missing)) +
                           " of it. A running job keeps its slot unless it is preempted (PREEMPTION_REQUIREMENTS)." +
                           reuse);
    }

    /// Whether the other group holds more than its fair share from before the span, and not by matches made during it.
    bool keepsAnExcess(GroupId other) const {
        const GroupResult& row = m_period[other];
        const double excess = -m_period.shortfall(other, m_middle);
        if (excess < 1 || !m_machines.isSharedWith(other)) {
            return false;
        }
        const double before = m_span.first == 0 ? 0 : row.usage[m_span.first - 1];
        double matchesBeyondShare = 0;
        for (std::size_t cycle = m_span.first; cycle <= m_span.last; ++cycle) {
            matchesBeyondShare += m_period.shortfall(other, cycle) <= -1 ? row.matches[cycle] : 0;
        }
        return matchesBeyondShare <= excess / 2 &&
               (row.matches[m_span.first] == 0 || row.usage[m_span.first] <= before);
    }

    std::string length() const { return prose::duration(m_period.secondsIn(m_span)); }

    std::string amount() const { return m_usage < negligible ? "nothing" : "only " + figure(m_usage); }

    /// The test may depend only on what is in the key of KnownRivals.
    std::shared_ptr<Rivals> othersWho(Cause cause, const std::function<bool(GroupId)>& test) const {
        std::shared_ptr<Rivals>& all = m_known[{cause, m_machines.coresNeeded(), m_machines.classes()}];
        if (!all) {
            std::vector<std::pair<double, GroupId>> ranked;
            for (const GroupId other : m_period.tree.ids()) {
                if (test(other)) {
                    ranked.emplace_back(m_period.shortfall(other, m_middle), other);
                }
            }
            std::ranges::sort(ranked);
            std::vector<Rivals::Member> members;
            for (const auto& [shortfall, other] : ranked) {
                const GroupResult& row = m_period[other];
                members.push_back({.group = other,
                                   .usage = sumOver(row.usage, m_span),
                                   .fairShare = sumOver(row.fairShare, m_span),
                                   .matches = sumOver(row.matches, m_span)});
            }
            all = std::make_shared<Rivals>(std::move(members));
        }
        if (!test(m_group)) {
            return all;
        }
        std::vector<Rivals::Member> others = all->members;
        std::erase_if(others, [this](const Rivals::Member& member) { return member.group == m_group; });
        return std::make_shared<Rivals>(std::move(others));
    }

    double perCycle(double sum) const { return sum / static_cast<double>(m_span.size()); }

    Finding finding(FindingKind kind, double harm, const Rivals& rivals, std::string message) const {
        return {.kind = kind,
                .group = m_name,
                .harmed = m_name,
                .harm = harm,
                .message = std::move(message),
                .evidence = {.cycles = m_span},
                .rivals = rivals.names};
    }

    const ConfigPeriod& m_period;
    KnownRivals& m_known;
    GroupId m_group;
    const std::string& m_name;
    CycleSpan m_span;
    std::size_t m_middle;
    UsableMachines m_machines;
    double m_usage;
    double m_fair;
};

void starvedSubmitter(const ConfigPeriod& period, GroupId group, const SubmitterResult& submitter,
                      const std::vector<std::size_t>& batches, std::vector<Finding>& findings) {
    const auto hasNothing = [&](std::size_t cycle) {
        return submitter.usage[cycle] == 0 &&
               std::ranges::any_of(batches, [&](std::size_t batch) { return period.batchWaits(batch, cycle); });
    };
    for (const CycleSpan span : period.spansWhere(hasNothing)) {
        if (span.size() < std::max<std::size_t>(10, period.span.size() / 4)) {
            continue;
        }
        const UsableMachines machines(period, batches, (span.first + span.last) / 2);
        const std::int64_t cores = machines.coresNeeded();
        const auto size = static_cast<double>(cores);
        const double usage = meanOver(period[group].usage, span);
        if (cores == 0 || !machines.isCrowded() || !machines.isSharedWith(group, cores) || usage < 2 * size ||
            sumOver(period[group].matches, span) < size) {
            continue;
        }
        const std::string& name = period.nameOf(group);
        findings.push_back({FindingKind::MulticoreStarvation,
                            name,
                            name,
                            size,
                            "No " + std::to_string(cores) + "-core job of " + submitter.name + " ran for " +
                                prose::duration(period.secondsIn(span)) + ", while smaller jobs of " +
                                prose::group(name) + " kept starting and held " + period.unit(usage) + ". " +
                                scatteredCores(cores),
                            {EvidencePlot::Timeline, span},
                            {},
                            submitter.name});
    }
}

} // namespace

void shortfalls(const ConfigPeriod& period, std::vector<Finding>& findings) {
    std::vector<std::pair<GroupId, CycleSpan>> episodes;
    for (const GroupId group : period.tree.ids()) {
        const GroupResult& row = period[group];
        const auto isShort = [&](std::size_t cycle) {
            return period.waits(group, cycle) && row.usage[cycle] < wellBelow * row.fairShare[cycle] &&
                   period.shortfall(group, cycle) >= 1 - negligible && row.usage[cycle] + 1 <= row.allocated[cycle];
        };
        for (const CycleSpan span : period.spansWhere(isShort)) {
            episodes.emplace_back(group, span);
        }
    }
    // Only a group's worst episode of each cause is reported, so taking the longest first lets most others be skipped.
    std::ranges::stable_sort(episodes, std::greater(),
                             [](const auto& each) { return std::pair(each.second.size(), each.second.first); });
    constexpr std::array causes{Cause::Multicore, Cause::Overlap, Cause::SlowReclaim};
    std::map<std::pair<GroupId, Cause>, double> worstLosses;
    std::map<std::pair<GroupId, std::size_t>, Finding> byGroupAndStart;
    KnownRivals known;
    std::optional<CycleSpan> knownSpan;
    for (const auto& each : episodes) {
        period.stopIfCancelled();
        const GroupId group = each.first;
        const CycleSpan span = each.second;
        if (std::exchange(knownSpan, span) != span) {
            known.clear();
        }
        const Episode episode(period, group, span, known);
        const auto mayBeWorst = [&](Cause cause) {
            return episode.mayBe(cause) && episode.loss() >= worstLosses[{group, cause}];
        };
        if (std::ranges::none_of(causes, mayBeWorst)) {
            continue;
        }
        for (const Cause cause : causes) {
            if (std::optional<Finding> finding = episode.mayBe(cause) ? episode.examine(cause) : std::nullopt) {
                double& worst = worstLosses[{group, cause}];
                worst = std::max(worst, finding->harm * static_cast<double>(span.size()));
                byGroupAndStart.emplace(std::pair(group, span.first), std::move(*finding));
                break;
            }
        }
    }
    std::ranges::move(byGroupAndStart | std::views::values, std::back_inserter(findings));
}

void starvedSubmitters(const ConfigPeriod& period, std::vector<Finding>& findings) {
    std::map<std::string, std::vector<std::size_t>> batchesBySubmitter;
    for (std::size_t batch = 0; batch < period.scenario.jobs.size(); ++batch) {
        if (!period.matchesNothing(batch) && !period.result.batches[batch].waiting.empty()) {
            batchesBySubmitter[submitterName(period.scenario.jobs[batch], period.settings)].push_back(batch);
        }
    }
    for (const SubmitterResult& submitter : period.result.submitters) {
        if (const auto own = batchesBySubmitter.find(submitter.name); own != batchesBySubmitter.end()) {
            starvedSubmitter(period, period.tree.groupOfSubmitter(submitter.name), submitter, own->second, findings);
        }
    }
}

} // namespace quotalab::detect
