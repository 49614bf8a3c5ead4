// A cliff does no harm in the run itself, so it is found by a sweep and not in the ledger.

#include "core/analysis/sweep.h"
#include "core/findings/run_view.h"
#include "core/quota/quotas.h"

#include <algorithm>
#include <span>

namespace quotalab {
namespace {

/// A cliff matters within this part of the pool's size, and if it takes this part of the group's allocation.
constexpr double nearby = 0.25;
constexpr double steepFall = 0.1;

/// Returns the static quotas that leave the group none in a pool of this size, if that is so.
std::vector<GroupId> quotasThatStarve(const GroupTree& tree, const Table<GroupId, GroupQuota>& quotas, GroupId group) {
    GroupId node = group;
    while (node != GroupTree::root && tree[node].settings.quota > 0 && quotas[tree[node].parent].subtree <= 0) {
        node = tree[node].parent;
    }
    if (node == GroupTree::root || tree[node].settings.quota <= 0 || quotas[node].subtree > 0) {
        return {};
    }
    std::vector<GroupId> statics = staticQuotasAbove(tree, node);
    std::erase_if(statics, [&](GroupId each) { return tree[each].parent != tree[node].parent; });
    return statics;
}

std::string cliffSentence(const RunView& run, const Sweep& swept, const Cliff& cliff, const Finding& finding) {
    std::vector<std::string> winners;
    for (const Cliff& other : std::ranges::equal_range(swept.cliffs, cliff.at, {}, &Cliff::at)) {
        if (other.change() > 0) {
            winners.push_back(swept.groups[other.group].name);
        }
    }
    return "When the pool grows from " + prose::figure(static_cast<double>(cliff.at - 1)) + " to " +
           run.unit(static_cast<double>(cliff.at)) + ", the allocation of " + prose::group(finding.harmed) +
           " falls from " + prose::figure(cliff.before) + " to " + prose::figure(cliff.after) +
           (winners.empty() ? "" : ", in favour of " + prose::groups(winners)) +
           ". In the smaller pool, the static quota of " + prose::groups(finding.rivals) +
           " uses up the whole of its parent's, and the groups that are left with no quota share surplus evenly. In "
           "the larger one, they share it by their fractions.";
}

/// Makes the finding that of the period's highest cliff, if that is higher, and adds the groups that fall.
void addCliffs(const RunView& run, const Settings& settings, CycleSpan cycles, Finding& finding) {
    const GroupTree tree(settings.negotiator.groups);
    const auto [smallest, largest] =
        std::ranges::minmax(std::span(run.result.poolSize).subspan(cycles.first, cycles.size()));
    // All the periods of a run share the work of one quick sweep.
    const SweepRequest request =
        sweepAround((1 - nearby) * smallest - 1, (1 + nearby) * largest + 1, 1, tree.size() * run.settings.size());
    const std::optional<Sweep> swept = sweep(run.scenario, settings, request, run.progress).value;
    std::map<std::int64_t, Table<GroupId, GroupQuota>> quotasBelow;
    for (const Cliff& cliff : swept ? std::span(swept->cliffs) : std::span<const Cliff>()) {
        const auto at = static_cast<double>(cliff.at);
        if (at < (1 - nearby) * smallest || at > (1 + nearby) * largest || -cliff.change() < steepFall * cliff.before) {
            continue;
        }
        if (!quotasBelow.contains(cliff.at)) {
            quotasBelow[cliff.at] = assignQuotas(tree, at - 1, settings.negotiator.allowOversubscription);
        }
        const std::vector<GroupId> statics = quotasThatStarve(tree, quotasBelow[cliff.at], GroupId(cliff.group));
        const std::string& name = swept->groups[cliff.group].name;
        if (statics.empty()) {
            continue;
        }
        std::erase(finding.groups, name);
        const bool isHighest = -cliff.change() > finding.harm;
        finding.groups.insert(isHighest ? finding.groups.begin() : finding.groups.end(), name);
        if (isHighest) {
            finding.group = finding.harmed = name;
            finding.harm = -cliff.change();
            finding.evidence = {EvidencePlot::PoolSize, cycles, cliff.at, cliff.at};
            finding.rivals.clear();
            for (const GroupId rival : std::span(statics).first(std::min(statics.size(), mostRivals))) {
                finding.rivals.push_back(tree[rival].settings.name);
            }
            finding.message = cliffSentence(run, *swept, cliff, finding);
        }
    }
}

} // namespace

void findCliffs(const RunView& run, std::vector<Finding>& findings) {
    Finding finding{.kind = FindingKind::StaticQuotaCliff, .of = Harm::Cliff};
    const auto cycles = std::ssize(run.result.time);
    for (auto period = run.settings.begin(); period != run.settings.end() && period->first < cycles; ++period) {
        const auto next = std::next(period);
        const std::int64_t end = next == run.settings.end() ? cycles : std::min(cycles, next->first);
        if (std::ranges::count(period->second.negotiator.groups, QuotaKind::Static, &GroupSettings::quotaKind) > 0) {
            addCliffs(run, period->second, {static_cast<std::size_t>(period->first), static_cast<std::size_t>(end - 1)},
                      finding);
        }
    }
    if (finding.harm > 0) {
        findings.push_back(std::move(finding));
    }
}

} // namespace quotalab
