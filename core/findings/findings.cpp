#include "core/findings/findings.h"

#include "core/base/meter.h"
#include "core/findings/detectors.h"
#include "core/scenario/config_changes.h"

#include <algorithm>
#include <array>
#include <set>

namespace quotalab {
namespace {

struct FindingWords {
    std::string_view code;
    std::string_view title;
};

/// In the order of FindingKind.
constexpr std::array<FindingWords, 12> findingWords{{
    {"remainder-starvation", "A fraction is lost in every cycle"},
    {"stranded-slots", "Slots stay idle while jobs wait"},
    {"static-quota-starvation", "Starved by a static quota"},
    {"static-quota-cliff", "A cliff near the pool's size"},
    {"overlap-starvation", "Others take the machines it needs"},
    {"multicore-starvation", "Multi-core jobs do not start"},
    {"unmatchable-demand", "Jobs that match nothing hold quota"},
    {"stale-ads", "Outdated ads cost throughput"},
    {"over-quota", "Over its quota through leftovers"},
    {"ungrouped-starvation", "Nothing for users without a group"},
    {"slow-reclaim", "A long wait for its share"},
    {"oversubscribed-starvation", "The pool is full before its turn"},
}};
static_assert(findingWords.size() == static_cast<std::size_t>(FindingKind::OversubscribedStarvation) + 1 &&
              !findingWords.back().code.empty());

std::vector<Finding> worstOfEach(std::vector<Finding> findings) {
    std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
        return finding.harm * static_cast<double>(finding.evidence.cycles.size());
    });
    std::set<std::pair<FindingKind, std::string>> seen;
    std::erase_if(findings, [&](const Finding& finding) { return !seen.emplace(finding.kind, finding.group).second; });
    std::map<FindingKind, std::size_t> counts;
    for (Finding& finding : findings) {
        finding.rank = counts[finding.kind]++;
    }
    return findings;
}

} // namespace

std::string_view codeOf(FindingKind kind) {
    return findingWords.at(static_cast<std::size_t>(kind)).code;
}

std::string_view titleOf(FindingKind kind) {
    return findingWords.at(static_cast<std::size_t>(kind)).title;
}

std::optional<std::vector<Finding>> diagnose(const Scenario& scenario, const Result& result, const Progress& progress) {
    std::vector<Finding> findings;
    const std::optional<SettingsByCycle> settings = readSettingsByCycle(scenario).value;
    const auto cycles = std::ssize(result.time);
    if (!settings || cycles == 0) {
        return findings;
    }
    bool cancelled = false;
    std::int64_t done = 0;
    const Progress goOn = [&](std::int64_t /*done*/, std::int64_t /*total*/) {
        cancelled = cancelled || (progress && !progress(done, cycles));
        return !cancelled;
    };
    try {
        for (auto inForce = settings->begin(); done < cycles && goOn(0, 0); ++inForce) {
            const auto next = std::next(inForce);
            const std::int64_t end = next == settings->end() ? cycles : std::min(cycles, next->first);
            const detect::ConfigPeriod period(scenario, result, inForce->second,
                                              {static_cast<std::size_t>(done), static_cast<std::size_t>(end - 1)},
                                              goOn);
            for (const auto detector : {detect::lostFractions, detect::shortfalls, detect::starvedSubmitters,
                                        detect::unmatchableDemand, detect::overQuota, detect::ungroupedStarvation,
                                        detect::oversubscribedStarvation, detect::staticQuotas}) {
                period.stopIfCancelled();
                detector(period, findings);
            }
            done = end;
        }
    } catch (const Stopped&) {
        return {};
    }
    detect::staleAds(scenario, result, settings->at(0), goOn, findings);
    return cancelled ? std::nullopt : std::optional(worstOfEach(std::move(findings)));
}

} // namespace quotalab
