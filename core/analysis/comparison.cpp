#include "core/analysis/comparison.h"

#include "core/analysis/series.h"
#include "core/base/text.h"
#include "core/prose/prose.h"
#include "core/scenario/experiments.h"

#include <algorithm>

namespace quotalab {
namespace {

std::vector<std::string> caveatsOf(const Result& baseline, const Result& result, double seconds) {
    std::vector<std::string> caveats;
    if (baseline.time.back() != result.time.back()) {
        caveats.push_back("The runs differ in length, so only their first " + prose::duration(seconds) +
                          " are compared.");
    }
    if (baseline.weighted != result.weighted) {
        caveats.emplace_back("One run counts slot weights and the other slots (NEGOTIATOR_USE_SLOT_WEIGHTS).");
    }
    for (const auto& [label, run] : {std::pair("Baseline: ", &baseline), std::pair("Scenario: ", &result)}) {
        if (const std::string notice = experimentNotice(run->rules); !notice.empty()) {
            caveats.push_back(label + notice);
        }
    }
    return caveats;
}

Comparison compareSpans(const Result& baseline, CycleSpan before, const Result& result, CycleSpan after) {
    Comparison comparison;
    comparison.seconds = std::min(baseline.time[before.last], result.time[after.last]) - result.time[after.first];
    std::map<std::string, std::size_t> rows;
    for (const auto& [run, cycles, side] :
         {std::tuple(&result, after, &BeforeAndAfter::after), std::tuple(&baseline, before, &BeforeAndAfter::before)}) {
        comparison.idle.*side = meanOver(run->idle, cycles);
        for (const GroupResult& group : run->groups) {
            const auto [row, isNew] = rows.try_emplace(lowerCase(group.name), comparison.groups.size());
            GroupChange& change =
                isNew ? comparison.groups.emplace_back(GroupChange{group.name}) : comparison.groups[row->second];
            change.usage.*side = meanOver(group.usage, cycles);
            change.fairShare.*side = meanOver(group.fairShare, cycles);
            change.idleJobs.*side = meanOver(group.idleJobs, cycles);
            change.waitingTime.*side = meanOver(group.waitingTime, cycles);
        }
    }
    std::ranges::stable_sort(comparison.groups, std::greater(),
                             [](const GroupChange& change) { return change.usage.change(); });
    return comparison;
}

} // namespace

Comparison compare(const Result& baseline, const Result& result) {
    if (baseline.time.empty() || result.time.empty()) {
        return {};
    }
    const double end = std::min(baseline.time.back(), result.time.back());
    const auto cyclesOf = [end](const Result& run) {
        return CycleSpan{0, static_cast<std::size_t>(std::ranges::upper_bound(run.time, end) - run.time.begin()) - 1};
    };
    Comparison comparison = compareSpans(baseline, cyclesOf(baseline), result, cyclesOf(result));
    comparison.caveats = caveatsOf(baseline, result, end);
    return comparison;
}

Comparison compare(const Result& baseline, const Result& result, CycleSpan cycles) {
    return compareSpans(baseline, cycles, result, cycles);
}

} // namespace quotalab
