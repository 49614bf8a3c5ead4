#include "core/solver/nearest.h"

#include "core/quota/quotas.h"
#include "core/scenario/limits.h"

namespace quotalab {

std::optional<Promise> nearestKept(const Promise& promise, std::size_t index, std::span<const TrialReadings> trials) {
    const std::optional<std::size_t> worst = worstTrialOf(index, trials);
    if (!worst || trials[*worst][index].status == PromiseStatus::Kept) {
        return promise;
    }
    if (promise.kind == PromiseKind::LeftoversOnly || promise.kind == PromiseKind::Holds) {
        return {};
    }
    const double value = trials[*worst][index].value;
    const double steps = promise.isFraction()                       ? (value < 0.1 ? 1000 : 100)
                         : promise.kind == PromiseKind::StartWithin ? 1.0 / 60
                                                                    : 1;
    const bool isLowerBound = promise.isFloor() || promise.kind == PromiseKind::Utilization;
    Promise nearest = promise;
    nearest.amount = (isLowerBound ? wholePart(value * steps) : std::ceil(value * steps)) / steps;
    nearest.amount = promise.isFraction() ? std::min(nearest.amount, 1.0) : std::round(nearest.amount);
    const bool isTooLong = promise.kind == PromiseKind::StartWithin && nearest.amount > limits::promisedSeconds;
    return nearest.amount > 0 && !isTooLong ? std::optional(nearest) : std::nullopt;
}

} // namespace quotalab
