// This decides which of the ledger's causes have done enough harm to be findings.

#include "core/analysis/series.h"
#include "core/config/group_edit.h"
#include "core/findings/run_view.h"
#include "core/promises/judge.h"
#include "core/quota/quotas.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

/// A group that is short for this part of the run, or a pool that idles for it, always has a finding.
constexpr double lastingPart = 0.25;
/// So has a pool of which this part is unused while jobs wait.
constexpr double idlingPart = 0.05;
/// A group that only waits for others' jobs to end has one if that takes so many seconds.
constexpr double longWait = 600;

using RankedRows = std::vector<std::pair<double, std::size_t>>;

/// Returns the groups that have any of this amount, those with most first.
RankedRows rowsBy(const RunView& run, const auto& amountOf) {
    RankedRows rows;
    for (std::size_t row = 0; row < run.ledger.groups.size(); ++row) {
        if (const double amount = amountOf(run.ledger.groups[row]); amount > 0) {
            rows.emplace_back(amount, row);
        }
    }
    std::ranges::stable_sort(rows, std::greater(), &RankedRows::value_type::first);
    return rows;
}

std::vector<std::string> namesIn(const RunView& run, const RankedRows& rows) {
    std::vector<std::string> names;
    std::ranges::transform(rows, std::back_inserter(names), [&](const auto& each) { return run.nameOf(each.second); });
    return names;
}

Cause mainCauseOf(const GroupLedger& group) {
    const auto largest = std::ranges::max_element(group.hoursWhileShort, {}, &Split::Part::amount);
    return largest == group.hoursWhileShort.end() ? Cause() : largest->cause;
}

/// A job that has just come always waits a moment.
bool lasts(const Loss& loss, const Ledger& ledger) {
    return loss.seconds >= std::min(longWait, lastingPart * ledger.seconds);
}

bool harms(Cause cause, const GroupLedger& group, const Ledger& ledger) {
    const auto loss = group.shortfall.find(cause);
    if (loss == group.shortfall.end()) {
        return false;
    }
    const bool isMain = mainCauseOf(group) == cause;
    if (isMain && group.shortSeconds >= lastingPart * ledger.seconds) {
        return true;
    }
    if (kindOf(cause) == CauseKind::RunningJobs) {
        return isMain && group.longestShortSeconds >= longWait && loss->second.mean() >= 1;
    }
    // What no policy could give the group must not make its other losses look small.
    double due = group.dueHours;
    for (const auto& [other, beyond] : group.shortfall) {
        due -= isBeyondReach(other) && !isBeyondReach(cause) ? beyond.hours : 0;
    }
    const double least = ruleOf(cause).leastOfShare;
    // What is little to a large group may take a small one far over its quota.
    const auto isFarOver = [&](const GroupLedger& rival) {
        return rival.dueHours > 0 && rival.excess.of(cause) > 2 * least * rival.dueHours;
    };
    return lasts(loss->second, ledger) &&
           (loss->second.hours >= least * due || (kindOf(cause) == CauseKind::Leftovers && loss->second.mean() >= 1 &&
                                                  std::ranges::any_of(ledger.groups, isFarOver)));
}

/// A group that is held back far below its cap is not held back by that promise.
bool isAtCap(const RunView& run, const Promise& promise) {
    const std::optional<std::size_t> row = findGroup(run.result, promise.group);
    if (!row || !promise.resource.empty()) {
        return false;
    }
    const double most = std::ranges::max(seriesOf(run.result, *row, &GroupResult::usage, Extent::Subtree));
    return most >= wellBelow * levelOf(promise, std::ranges::min(run.result.poolSize)).value();
}

/// Whether a promise says that the group is to go without for this cause, so that it is no finding.
bool isMeant(const RunView& run, std::size_t row, Cause cause) {
    const CauseKind kind = kindOf(cause);
    return std::ranges::any_of(run.scenario.promises, [&](const Promise& promise) {
        const bool isHeldBack = kind == CauseKind::NoSurplus || kind == CauseKind::Cap;
        const bool comesLast = kind == CauseKind::NoQuota || kind == CauseKind::StaticQuotas;
        return isInSubtree(run.nameOf(row), promise.group) &&
               ((promise.isCap() && isHeldBack && isAtCap(run, promise)) ||
                (promise.kind == PromiseKind::LeftoversOnly && comesLast));
    });
}

std::set<Cause> causesOfWaste(const Ledger& ledger) {
    constexpr std::int64_t cyclesOfASpell = 3;
    std::set<Cause> causes;
    Cause largest;
    double wasted = 0;
    for (const auto& [cause, loss] : ledger.unused) {
        if (kindOf(cause) == CauseKind::NoJobs) {
            continue;
        }
        const CauseRule& rule = ruleOf(cause);
        if ((loss.hours >= rule.leastOfPool * ledger.capacityHours && lasts(loss, ledger)) ||
            (rule.countsInSpells && loss.severeCycles >= cyclesOfASpell)) {
            causes.insert(cause);
        }
        largest = !largest.valid() || loss.hours > ledger.unused.at(largest).hours ? cause : largest;
        wasted += loss.hours;
    }
    if (largest.valid() &&
        (wasted >= idlingPart * ledger.capacityHours || ledger.idlingSeconds >= lastingPart * ledger.seconds)) {
        causes.insert(largest);
    }
    return causes;
}

std::vector<std::string> rivalsOf(const RunView& run, Cause cause, const std::vector<std::string>& harmed) {
    // Whoever gets what a group could not use stands in the ledger under Overlap.
    const bool isPassedOn = kindOf(cause) == CauseKind::Fragmentation;
    std::vector<std::string> rivals =
        namesIn(run, rowsBy(run, [&](const GroupLedger& group) {
                    return group.excess.of(isPassedOn ? causeOf(CauseKind::Overlap) : cause);
                }));
    const std::set<std::string_view> losers(harmed.begin(), harmed.end());
    std::erase_if(rivals, [&](const std::string& name) { return losers.contains(name); });
    rivals.resize(std::min(rivals.size(), mostRivals));
    return rivals;
}

Finding findingOf(const RunView& run, Cause cause, FindingKind kind, Harm of, const RankedRows& rows,
                  const Loss& loss) {
    const std::size_t worst = rows.empty() ? 0 : rows.front().second;
    Finding finding{.kind = kind,
                    .of = of,
                    .cause = cause,
                    .group = run.nameOf(worst),
                    .harmed = run.nameOf(worst),
                    .groups = namesIn(run, rows),
                    .harm = loss.mean(),
                    .hours = loss.hours,
                    .evidence = {EvidencePlot::Timeline, loss.cycles}};
    finding.rivals = rivalsOf(run, cause, finding.groups);
    describe(run, worst, finding);
    return finding;
}

Finding ofShortfall(const RunView& run, Cause cause, const RankedRows& rows) {
    Loss all = run.ledger.groups[rows.front().second].shortfall.at(cause);
    all.hours = 0;
    for (const auto& [rank, row] : rows) {
        const Loss& own = run.ledger.groups[row].shortfall.at(cause);
        all.hours += own.hours;
        all.seconds = std::max(all.seconds, own.seconds);
        all.cycles = {std::min(all.cycles.first, own.cycles.first), std::max(all.cycles.last, own.cycles.last)};
    }
    const bool isUngrouped =
        kindOf(cause) == CauseKind::NoQuota && std::ranges::count(rows, 0U, &RankedRows::value_type::second) > 0;
    return findingOf(run, cause, isUngrouped ? FindingKind::UngroupedStarvation : ruleOf(cause).ofShortfall,
                     Harm::Shortfall, rows, all);
}

} // namespace

void readCauses(const RunView& run, std::vector<Finding>& findings) {
    const Ledger& ledger = run.ledger;
    const std::set<Cause> wasting = causesOfWaste(ledger);
    for (Cause cause(0); cause < scarcityOf(ledger.resources.size()) && run.progress(0, 1);
         cause = Cause(cause.index() + 1)) {
        const CauseRule& rule = ruleOf(cause);
        const auto isMeantFor = [&](const RankedRows::value_type& row) { return isMeant(run, row.second, cause); };
        RankedRows shortRows = rowsBy(run, [&](const GroupLedger& group) {
            // A group is the worse off the more it loses, and the greater a part of its due that is.
            const double hours = harms(cause, group, ledger) ? group.shortfall.at(cause).hours : 0;
            return hours > 0 ? hours * hours / group.dueHours : 0;
        });
        std::erase_if(shortRows, isMeantFor);
        // Rounding and fragmentation take from groups even in a full pool, so their shortfalls are findings apart.
        const bool isApart = rule.cause == CauseKind::Rounding || rule.cause == CauseKind::Fragmentation;
        if (!shortRows.empty() && (isApart || !wasting.contains(cause))) {
            findings.push_back(ofShortfall(run, cause, shortRows));
        }
        if (wasting.contains(cause)) {
            const RankedRows rows = rowsBy(run, [&](const GroupLedger& group) {
                const bool isShort = !isApart && harms(cause, group, ledger);
                const double lacked =
                    isShort && rule.cause != CauseKind::Unmatchable ? group.shortfall.at(cause).hours : 0;
                return group.unused.of(cause) + lacked + (isShort ? negligible : 0);
            });
            if (rows.empty() || !std::ranges::all_of(rows, isMeantFor)) {
                findings.push_back(findingOf(run, cause, rule.ofUnused, Harm::Unused, rows, ledger.unused.at(cause)));
            }
        }
    }
}

} // namespace quotalab
