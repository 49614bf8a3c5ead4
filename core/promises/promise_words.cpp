#include "core/promises/promise_words.h"

#include "core/base/text.h"
#include "core/prose/prose.h"

#include <cmath>

namespace quotalab {
namespace {

std::string wholeOf(const Promise& promise) {
    return promise.resource.empty() ? "the pool" : "the " + promise.resource;
}

std::string amountOf(const Promise& promise) {
    return valueText(promise, promise.amount) + (promise.isFraction() ? " of " + wholeOf(promise) : "");
}

/// Returns the sentence on a value, without its full stop.
std::string findingOf(const Promise& promise, const Reading& reading) {
    const std::string value = valueText(promise, reading.value);
    const std::string needed = valueText(promise, reading.needed);
    switch (promise.kind) {
    case PromiseKind::Share:
    case PromiseKind::Cores:
        return "At worst it holds " + value + ", and is promised " + needed;
    case PromiseKind::AtMostShare:
    case PromiseKind::AtMostCores:
    case PromiseKind::LeftoversOnly:
        return "In its fullest hour it holds " + value + ", and may have " + needed;
    case PromiseKind::StartWithin:
        return "95 % of its jobs start within " + value + ", and " + needed + " are promised";
    case PromiseKind::Utilization:
        return value + " of " + wholeOf(promise) + " is in use while jobs wait, and " + needed + " is promised";
    case PromiseKind::LostWork:
        return value + " of the work is lost, and " + needed + " may be";
    case PromiseKind::Holds:
        break;
    }
    return reading.value > 0 ? "The condition is true" : "";
}

} // namespace

std::string sentenceOf(const Promise& promise) {
    switch (promise.kind) {
    case PromiseKind::Share:
    case PromiseKind::Cores:
        return promise.group + " gets " + amountOf(promise) +
               (promise.within ? " within " + prose::duration(*promise.within) : "");
    case PromiseKind::AtMostShare:
    case PromiseKind::AtMostCores:
        return promise.group + " holds at most " + amountOf(promise);
    case PromiseKind::StartWithin:
        return "Jobs of " + promise.group + " start within " + prose::duration(promise.amount);
    case PromiseKind::LeftoversOnly:
        return promise.group + " gets only leftover " + (promise.resource.empty() ? "cores" : promise.resource);
    case PromiseKind::Utilization:
        return amountOf(promise) + " is in use while jobs wait";
    case PromiseKind::LostWork:
        return "At most " + prose::percent(promise.amount) + " of the work is lost";
    case PromiseKind::Holds:
        break;
    }
    return promise.condition;
}

std::string valueText(const Promise& promise, double value) {
    if (promise.isFraction() || promise.kind == PromiseKind::LeftoversOnly) {
        return prose::percent(value);
    }
    if (promise.kind == PromiseKind::StartWithin) {
        return prose::duration(value);
    }
    if (promise.kind == PromiseKind::Holds) {
        return value > 0 ? "true" : "false";
    }
    const double shown = std::round(value * 10) / 10;
    return promise.resource.empty() ? prose::Unit()(shown) : prose::figure(shown) + " " + promise.resource;
}

std::string nameOf(PromiseStatus status) {
    return status == PromiseStatus::Kept ? "kept" : status == PromiseStatus::Broken ? "broken" : "not tested";
}

std::string marginText(const Promise& promise, const Reading& reading) {
    if (reading.status == PromiseStatus::NotTested || promise.kind == PromiseKind::Holds) {
        return "";
    }
    // Near the tolerance, a whole per cent could not tell kept from broken.
    const double percent = reading.margin * 100;
    const std::string text = prose::rounded(percent, std::abs(percent) < 3 ? 1 : 0);
    return (text != "0" && percent > 0 ? "+" : "") + text + " %";
}

std::string describe(const Promise& promise, const PromiseCell& cell) {
    if (cell.worst.status == PromiseStatus::NotTested) {
        return promise.isFloor() ? "The group never has jobs waiting for long enough to test this promise."
                                 : "Nothing in this situation tests this promise.";
    }
    std::string text = findingOf(promise, cell.worst);
    const std::string least = valueText(promise, cell.least);
    const std::string most = valueText(promise, cell.most);
    text += text.empty() ? "" : least == most ? "." : ". The seeds give " + least + " to " + most + ".";
    return text + (text.empty() || cell.cause.empty() ? "" : " ") + cell.cause;
}

std::string summaryOf(const Matrix& matrix) {
    const std::size_t untested = matrix.count(PromiseStatus::NotTested);
    return std::to_string(matrix.count(PromiseStatus::Kept)) + " of " +
           counted(std::ssize(matrix.promises), "promise", "promises") + " kept" +
           (untested > 0 ? ", and " + std::to_string(untested) + " not tested" : "");
}

std::string matrixNote(const Matrix& matrix) {
    return "A margin is how much better than promised a situation does. A promise is kept down to -" +
           prose::percent(promiseTolerance) + "." +
           (matrix.seeds > 1 ? " Each cell is the worst of " + std::to_string(matrix.seeds) + " seeds." : "");
}

std::string sizesText(const PoolSizes& sizes, std::size_t promise) {
    const std::optional<std::vector<SizeRange>>& ranges = sizes.kept[promise];
    if (!ranges || ranges->empty()) {
        return ranges ? "none" : "not tested";
    }
    std::string text;
    for (const auto [least, most] : *ranges) {
        text += (text.empty() ? "" : ", ") + prose::figure(least) + (most > least ? " to " + prose::figure(most) : "");
    }
    return text + " cores";
}

std::string sizesNote(const PoolSizes& sizes) {
    return "Pool sizes from " + prose::figure(sizes.tried.least) + " to " + prose::figure(sizes.tried.most) +
           " cores were tried with every group busy, most of them on one seed.";
}

} // namespace quotalab
