#include "core/analysis/run_work.h"
#include "core/analysis/series.h"
#include "core/findings/detectors.h"
#include "core/quota/allocation.h"
#include "core/simulation/simulate.h"
#include "core/survey/match_report.h"

#include <algorithm>

namespace quotalab::detect {
namespace {

/// A batch that matches nothing, if such are all that the group has waiting.
std::optional<std::size_t> hopelessBatch(const ConfigPeriod& period, GroupId group, std::size_t cycle) {
    if (period.waits(group, cycle) || period[group].allocated[cycle] < period[group].usage[cycle] + 1) {
        return {};
    }
    const auto& batches = period.batchesOf(group);
    const auto found =
        std::ranges::find_if(batches, [&](std::size_t batch) { return period.batchWaits(batch, cycle); });
    return found == batches.end() ? std::nullopt : std::optional(*found);
}

std::string obstacleOf(const ConfigPeriod& period, std::size_t batch) {
    const MatchReport report = reportMatches(period.scenario, period.settings, batch);
    if (report.obstacles.empty()) {
        return "";
    }
    const Obstacle& first = report.obstacles.front();
    return " The clause that rules out most slots is \"" + first.clause + "\", in " +
           (first.side == Side::Job ? "the job's " : "the slot's ") + first.attribute + ".";
}

/// Naming an obstacle builds the whole pool again, so on a large pool only the groups that waste most get one.
Table<GroupId, std::string> obstaclesOfWorst(const ConfigPeriod& period, std::vector<GroupId> groups,
                                             const Table<GroupId, Tally>& wasted,
                                             const Table<GroupId, std::size_t>& examples) {
    constexpr double allowedWork = 2e5;
    Table<GroupId, std::string> obstacles(period.tree.size());
    if (groups.empty()) {
        return obstacles;
    }
    const auto most = 1 + static_cast<std::size_t>(allowedWork / RunWork(period.scenario, period.result).ofSetup());
    std::ranges::stable_sort(groups, std::greater(), [&](GroupId group) { return wasted[group].sum(); });
    groups.resize(std::min(groups.size(), most));
    for (const GroupId group : groups) {
        period.stopIfCancelled();
        obstacles[group] = obstacleOf(period, examples[group]);
    }
    return obstacles;
}

} // namespace

void unmatchableDemand(const ConfigPeriod& period, std::vector<Finding>& findings) {
    Table<GroupId, Tally> wasted(period.tree.size());
    Table<GroupId, std::size_t> examples(period.tree.size());
    Table<GroupId, double> missed(period.tree.size());
    for (const std::size_t cycle : period.cycles()) {
        period.stopIfCancelled();
        Table<GroupId, double> demand;
        std::map<GroupId, double> held;
        double allHeld = 0;
        for (const GroupId group : period.tree.ids()) {
            demand.add(period[group].demand[cycle]);
            if (const auto batch = hopelessBatch(period, group, cycle)) {
                demand[group] = period[group].usage[cycle];
                examples[group] = *batch;
                allHeld += held[group] = period[group].allocated[cycle] - period[group].usage[cycle];
            }
        }
        if (held.empty()) {
            continue;
        }
        const Table<GroupId, double> otherwise = fairShares(period.tree, period.result.poolSize[cycle], demand);
        double wanted = 0;
        for (const GroupId group : period.tree.ids()) {
            const double more = otherwise[group] - std::max(period[group].usage[cycle], period[group].fairShare[cycle]);
            if (more > 0 && period.waits(group, cycle)) {
                missed[group] += more;
                wanted += more;
            }
        }
        if (const double idle = std::min(wanted, period.result.idle[cycle]);
            idle >= std::max(1.0, mattersToPool * period.result.poolSize[cycle])) {
            for (const auto& [group, amount] : held) {
                wasted[group].add(cycle, idle * amount / allHeld);
            }
        }
    }
    std::vector<GroupId> wasteful;
    for (const GroupId group : period.tree.ids()) {
        if (period.lasts(wasted[group].count(), 3)) {
            wasteful.push_back(group);
        }
    }
    const Table<GroupId, std::string> obstacles = obstaclesOfWorst(period, wasteful, wasted, examples);
    const std::string& harmed = period.nameOf(largestOf(missed));
    for (const GroupId group : wasteful) {
        const Tally& idle = wasted[group];
        findings.push_back({FindingKind::UnmatchableDemand,
                            period.nameOf(group),
                            harmed,
                            idle.mean(),
                            "Jobs of " + prose::group(period.nameOf(group)) +
                                " match no machine, but still count as demand. That kept " + period.unit(idle.mean()) +
                                " idle which " + prose::group(harmed) + " could have used." + obstacles[group] +
                                " Such quota passes to others only in a further allocation round of the same cycle "
                                "(GROUP_QUOTA_MAX_ALLOCATION_ROUNDS is " +
                                std::to_string(period.settings.negotiator.maxAllocationRounds) + ").",
                            {EvidencePlot::Timeline, idle.span()}});
    }
}

void staleAds(const Scenario& scenario, const Result& result, const Settings& settings, const Progress& progress,
              std::vector<Finding>& findings) {
    const Staleness& stale = scenario.stale;
    if (stale.slotAds <= 0 && stale.submitterAds <= 0) {
        return;
    }
    Scenario fresh = scenario;
    fresh.stale = {};
    fresh.cycles = std::ssize(result.time);
    const std::optional<Result> ideal = simulate(fresh, {.progress = progress, .withSubmitters = false}).value;
    if (!ideal || ideal->time.size() != result.time.size()) {
        return;
    }

    constexpr double crippling = 0.2;
    Tally crippled;
    Tally lost;
    double possible = 0;
    double net = 0;
    Series losses(result.groups.size());
    for (std::size_t cycle = 0; cycle < result.time.size(); ++cycle) {
        double gap = 0;
        for (std::size_t row = 0; row < losses.size(); ++row) {
            gap += ideal->groups[row].usage[cycle] - result.groups[row].usage[cycle];
            possible += ideal->groups[row].usage[cycle];
        }
        net += gap;
        if (gap <= negligible) {
            continue;
        }
        lost.add(cycle, gap);
        if (gap >= crippling * result.poolSize[cycle]) {
            crippled.add(cycle, gap);
        }
        for (std::size_t row = 0; row < losses.size(); ++row) {
            losses[row] += ideal->groups[row].usage[cycle] - result.groups[row].usage[cycle];
        }
    }
    // A bad spell counts however long the run is, and even if a queue that runs dry makes up for it later.
    const bool badSpell = crippled.count() >= 3;
    if (!badSpell && (lost.count() == 0 || net < mattersToGroup * possible)) {
        return;
    }
    const double loss = badSpell ? std::max(net, crippled.sum()) : net;
    const std::string& name =
        result.groups[static_cast<std::size_t>(std::ranges::max_element(losses) - losses.begin())].name;
    const double harm = loss / static_cast<double>(lost.span().size());
    std::string message = "The negotiator worked from outdated ads, which cost " + prose::percent(loss / possible) +
                          " of the run's work, or " + prose::Unit(settings)(harm) +
                          " on average while it lasted. No one lost more by it than " + prose::group(name) + ".";
    if (stale.slotAds > 0) {
        message += " A freed slot looks claimed for another " + prose::duration(stale.slotAds) + " (UPDATE_INTERVAL).";
    }
    if (stale.submitterAds > 0) {
        message += " A submitter with no jobs left holds quota for another " + prose::duration(stale.submitterAds) +
                   " (SCHEDD_INTERVAL).";
    }
    findings.push_back({FindingKind::StaleAds, name, name, harm, message, {EvidencePlot::Timeline, lost.span()}});
}

} // namespace quotalab::detect
