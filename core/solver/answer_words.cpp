#include "core/solver/answer_words.h"

#include "core/base/text.h"
#include "core/fixes/fixes.h"
#include "core/promises/promise_words.h"
#include "core/prose/prose.h"

namespace quotalab {

std::string ChangedKnob::line() const {
    return knob.name + " =" + (knob.value.empty() ? "" : " " + knob.value);
}

std::string summaryOf(const Answer& answer) {
    const Solution& best = answer.solutions.front();
    const std::string tried = counted(static_cast<std::int64_t>(answer.configsTried), "config", "configs");
    const std::string stopped = answer.wasStopped ? "The search was stopped after " + tried + ". " : "";
    if (!answer.isKept()) {
        return (answer.wasStopped ? stopped + "The best so far has "
                                  : "None of " + tried + " keeps every promise. The best compromise has ") +
               summaryOf(best.matrix) + ".";
    }
    const std::size_t untested = best.matrix.count(PromiseStatus::NotTested);
    const std::string what = best.changes.empty() ? "Today's config already keeps"
                                                  : "With " + counted(std::ssize(best.changes), "line", "lines") +
                                                        " changed, the config keeps";
    const std::string check = answer.freshSeeds > 0 ? " It was checked on " + std::to_string(answer.freshSeeds) +
                                                          " more seeds, which the search had not used."
                              : answer.isMarginal ? " On a fresh seed it broke one, so there is little to spare."
                              : answer.wasStopped ? " It was not checked on fresh seeds."
                                                  : "";
    return stopped + what + " every promise" + (untested > 0 ? " that was tested" : "") + ", in " +
           counted(std::ssize(best.matrix.situations), "situation", "situations") + "." + check;
}

std::string reasonFor(const ChangedKnob& change, const std::vector<Promise>& promises) {
    constexpr std::size_t mostNamed = 2;
    std::string text;
    for (std::size_t index = 0; index < std::min(change.neededBy.size(), mostNamed); ++index) {
        text += (text.empty() ? "for: " : "; ") + sentenceOf(promises[change.neededBy[index]]);
    }
    if (change.neededBy.size() > mostNamed) {
        text += "; and " + std::to_string(change.neededBy.size() - mostNamed) + " more";
    }
    const config::Machine machine = machineOfKnob(change.knob.name);
    return machine == config::Machine::CentralManager
               ? text
               : text + (text.empty() ? "" : " ") + "(set it on " + std::string(nameOf(machine)) + ")";
}

std::string describe(const Waste& waste) {
    return "On average over the situations, it leaves " + prose::percent(waste.idle) +
           " of the cores idle while jobs wait, and loses " +
           (waste.lostWork > 0 ? prose::percent(waste.lostWork) + " of the work" : "no work") + " to evictions.";
}

} // namespace quotalab
