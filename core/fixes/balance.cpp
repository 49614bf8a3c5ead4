#include "core/fixes/balance.h"

#include "core/analysis/series.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

/// Where not all can have their shares, a group loses nothing by coming down to the level of the harmed one.
double partOfShareToKeep(const Finding& finding, CycleSpan cycles, const Result& after) {
    const std::optional<std::size_t> row = findGroup(after, finding.harmed);
    if (finding.of != Harm::Shortfall || !row) {
        return 1;
    }
    const double share = meanOver(after.groups[*row].fairShare, cycles);
    const double usage = meanOver(after.groups[*row].meanUsage, cycles);
    return usage < share ? usage / share : 1;
}

/// Unlike the gap between the means, this shows a usage that swings about its share.
double meanGap(const Series& share, const Series& usage, CycleSpan cycles) {
    double gap = 0;
    for (std::size_t cycle = cycles.first; cycle <= cycles.last; ++cycle) {
        gap += std::max(0.0, share[cycle] - usage[cycle]);
    }
    return gap / static_cast<double>(cycles.size());
}

double meanLoss(const Result& result, const Result& withShares, CycleSpan cycles) {
    double loss = meanOver(result.poolSize, cycles) - usageOfAll(result, cycles) + lostWorkIn(result, cycles);
    for (std::size_t row = 0; row < std::min(result.groups.size(), withShares.groups.size()); ++row) {
        loss += meanGap(withShares.groups[row].fairShare, result.groups[row].meanUsage, cycles);
    }
    return loss;
}

double gainOfHarmed(const Finding& finding, CycleSpan cycles, const Result& before, const Result& after) {
    if (!finding.submitter.empty()) {
        return usageOfHarmed(after, finding, cycles) - usageOfHarmed(before, finding, cycles);
    }
    const std::set<std::string_view> harmed(finding.groups.begin(), finding.groups.end());
    double gain = 0;
    for (std::size_t row = 0; row < std::min(before.groups.size(), after.groups.size()); ++row) {
        if (harmed.contains(before.groups[row].name)) {
            gain += std::max(0.0, meanOver(after.groups[row].meanUsage, cycles) -
                                      meanOver(before.groups[row].meanUsage, cycles));
        }
    }
    return gain;
}

} // namespace

double usageOfHarmed(const Result& result, const Finding& finding, CycleSpan cycles) {
    if (!finding.submitter.empty()) {
        return meanOver(std::ranges::find(result.submitters, finding.submitter, &SubmitterResult::name)->meanUsage,
                        cycles);
    }
    const std::optional<std::size_t> row = findGroup(result, finding.harmed);
    return row ? meanOver(result.groups[*row].meanUsage, cycles) : 0;
}

double shortfallOfHarmed(const Result& baseline, const Result& result, const Finding& finding, CycleSpan cycles) {
    const std::set<std::string_view> harmed(finding.groups.begin(), finding.groups.end());
    double shortfall = 0;
    for (std::size_t row = 0; row < std::min(baseline.groups.size(), result.groups.size()); ++row) {
        if (harmed.contains(baseline.groups[row].name)) {
            shortfall += meanGap(baseline.groups[row].fairShare, result.groups[row].meanUsage, cycles);
        }
    }
    return shortfall;
}

double usageOfAll(const Result& result, CycleSpan cycles) {
    double usage = 0;
    for (const GroupResult& group : result.groups) {
        usage += meanOver(group.meanUsage, cycles);
    }
    return usage;
}

double lostWorkIn(const Result& result, CycleSpan cycles) {
    double lost = 0;
    for (const GroupResult& group : result.groups) {
        lost += meanOver(group.lostWork, cycles);
    }
    const double interval =
        result.time.size() > 1 ? result.time.back() / static_cast<double>(result.time.size() - 1) : 60;
    return lost / interval;
}

bool hasNominalDue(const Finding& finding) {
    return finding.cause == causeOf(CauseKind::StaticQuotas) || finding.cause == causeOf(CauseKind::NoQuota);
}

Balance weigh(const Finding& finding, Window window, const Result& before, const Result& after) {
    const CycleSpan cycles = window.cycles;
    const CycleSpan paid{window.costsFrom, cycles.last};
    const double stretch = static_cast<double>(paid.size()) / static_cast<double>(cycles.size());
    Balance balance{.unused = stretch * (usageOfAll(before, paid) - usageOfAll(after, paid)),
                    .lostWork = stretch * (lostWorkIn(after, paid) - lostWorkIn(before, paid))};
    const std::set<std::string_view> harmed(finding.groups.begin(), finding.groups.end());
    const double kept = partOfShareToKeep(finding, cycles, after);
    const auto shortfallOf = [&](const GroupResult& group, const GroupResult& withShare) {
        return std::max(0.0, kept * meanOver(withShare.fairShare, paid) - meanOver(group.meanUsage, paid));
    };
    // Opening unused capacity to groups raises their shares. Nobody loses if they cannot fill all of it.
    const Result& withShares = finding.of == Harm::Unused ? before : after;
    for (std::size_t row = 0; row < std::min(before.groups.size(), after.groups.size()); ++row) {
        const GroupResult& was = before.groups[row];
        const GroupResult& is = after.groups[row];
        // Chance moves many groups a little either way, so only their net loss counts. The harmed have the gain.
        const double lost = stretch * (shortfallOf(is, withShares.groups[row]) - shortfallOf(was, was));
        balance.shortfall += harmed.contains(was.name) ? std::max(0.0, lost) : lost;
        constexpr double nextToNothing = 0.1;
        const double usage = meanOver(was.meanUsage, cycles);
        balance.starvesAGroup |= usage >= 0.5 && meanOver(is.idleJobs, cycles) > 0 &&
                                 meanOver(is.meanUsage, cycles) < std::min(0.5, nextToNothing * usage);
    }
    balance.gain = finding.of == Harm::Shortfall  ? gainOfHarmed(finding, cycles, before, after)
                   : finding.of == Harm::LostWork ? lostWorkIn(before, cycles) - lostWorkIn(after, cycles)
                                                  : usageOfAll(after, cycles) - usageOfAll(before, cycles);
    const bool isInTheSeries = finding.of != Harm::Shortfall || (!hasNominalDue(finding) && finding.submitter.empty());
    balance.worsening = stretch * (meanLoss(after, withShares, paid) - meanLoss(before, before, paid)) -
                        (isInTheSeries ? 0 : std::min(balance.gain, finding.harm));
    return balance;
}

} // namespace quotalab
