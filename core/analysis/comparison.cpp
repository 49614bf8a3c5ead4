#include "core/analysis/comparison.h"

#include "core/analysis/series.h"
#include "core/base/text.h"
#include "core/prose/prose.h"
#include "core/scenario/experiments.h"
#include "core/scenario/plain.h"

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

/// Returns the part of these cycles in which jobs waited while several groups wanted slots. It is 0 if no slot was
/// ever handed out at such a time, because the quotas then decided nothing.
double contestedPart(const Result& run, CycleSpan cycles) {
    std::size_t contested = 0;
    bool wasDecided = false;
    for (std::size_t cycle = 0; cycle <= cycles.last; ++cycle) {
        const auto groupsWith = [&](GroupFigure figure) {
            return std::ranges::count_if(run.groups,
                                         [&](const GroupResult& group) { return (group.*figure)[cycle] > 0; });
        };
        if (groupsWith(&GroupResult::idleJobs) > 0 && groupsWith(&GroupResult::demand) > 1) {
            contested += cycles.contains(cycle) ? 1U : 0U;
            wasDecided = wasDecided || groupsWith(&GroupResult::matches) > 0;
        }
    }
    return wasDecided ? static_cast<double>(contested) / static_cast<double>(cycles.size()) : 0;
}

void judgeContest(double contested, Comparison& comparison) {
    constexpr double leastTelling = 0.5;
    comparison.isContested = contested >= leastTelling;
    if (!comparison.isContested) {
        comparison.caveats.push_back(
            (contested > 0 ? "The groups competed for slots in only " + prose::percent(contested) + " of the time"
                           : "The groups never competed for slots") +
            ", so this says little about how the quotas share the pool.");
    }
}

bool isWait(FigureKind kind) {
    return kind == FigureKind::MedianWait || kind == FigureKind::P95Wait || kind == FigureKind::LongestWait;
}

void addFigures(const Result& baseline, const Result& result, Comparison& comparison) {
    std::map<std::string, std::pair<Figures, Figures>> byName;
    for (const GroupFigures& group : figuresOf(baseline)) {
        byName[lowerCase(group.name)].first = group.shown();
    }
    for (const GroupFigures& group : figuresOf(result)) {
        byName[lowerCase(group.name)].second = group.shown();
    }
    for (GroupChange& change : comparison.groups) {
        const std::pair<Figures, Figures>& both = byName[lowerCase(change.group)];
        for (const auto& [figure, value] : both.first) {
            change.figures[figure].before = value;
        }
        for (const auto& [figure, value] : both.second) {
            change.figures[figure].after = value;
        }
        std::erase_if(change.figures, [&](const auto& entry) {
            return isWait(entry.first.kind) && !(both.first.contains(entry.first) && both.second.contains(entry.first));
        });
    }
    const bool coverTheSame =
        baseline.totals.from == result.totals.from && baseline.totals.seconds == result.totals.seconds;
    comparison.figuresNote =
        figuresNote(result) +
        (coverTheSame ? "" : " The baseline's figures are of " + prose::duration(baseline.totals.seconds) + ".");
}

Comparison compareSpans(const Result& baseline, CycleSpan before, const Result& result, CycleSpan after) {
    Comparison comparison;
    comparison.from = result.time[after.first];
    comparison.seconds = std::max(0.0, std::min(baseline.time[before.last], result.time[after.last]) - comparison.from);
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
    sortByGain(comparison);
    return comparison;
}

} // namespace

Comparison compare(const Result& baseline, const Result& result) {
    if (baseline.time.empty() || result.time.empty()) {
        return {};
    }
    const double end = std::min(baseline.time.back(), result.time.back());
    const double warmUp = std::max(baseline.warmUp, result.warmUp);
    const auto cyclesOf = [from = warmUp <= end ? warmUp : 0, end](const Result& run) {
        const auto first = std::ranges::lower_bound(run.time, from) - run.time.begin();
        const auto last = std::ranges::upper_bound(run.time, end) - run.time.begin() - 1;
        return CycleSpan{static_cast<std::size_t>(std::min(first, last)), static_cast<std::size_t>(last)};
    };
    Comparison comparison = compareSpans(baseline, cyclesOf(baseline), result, cyclesOf(result));
    comparison.caveats = caveatsOf(baseline, result, end);
    if (warmUp > end) {
        comparison.caveats.emplace_back("A run ends within the warm-up, which is therefore compared too.");
    }
    if (baseline.groups.size() > 1 || result.groups.size() > 1) {
        judgeContest(std::max(contestedPart(baseline, cyclesOf(baseline)), contestedPart(result, cyclesOf(result))),
                     comparison);
    }
    addFigures(baseline, result, comparison);
    return comparison;
}

Comparison compare(const Result& baseline, const Result& result, CycleSpan cycles) {
    return compareSpans(baseline, cycles, result, cycles);
}

std::vector<std::string> assumptionsOf(const Scenario& baseline, const Scenario& scenario) {
    const std::vector<std::string> before = assumptionsOf(baseline);
    const std::vector<std::string> after = assumptionsOf(scenario);
    std::vector<std::string> sentences;
    sentences.reserve(before.size() + after.size());
    for (const std::string& sentence : before) {
        sentences.push_back((std::ranges::count(after, sentence) > 0 ? "" : "Baseline: ") + sentence);
    }
    for (const std::string& sentence : after) {
        if (std::ranges::count(before, sentence) == 0) {
            sentences.push_back("Scenario: " + sentence);
        }
    }
    return sentences;
}

void sortByGain(Comparison& comparison) {
    std::ranges::stable_sort(comparison.groups, std::greater(),
                             [](const GroupChange& change) { return change.usage.change(); });
}

} // namespace quotalab
