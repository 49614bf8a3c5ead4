#include "core/backtest/priorities.h"

#include "core/scenario/submitter_names.h"

#include <algorithm>
#include <cmath>

namespace quotalab {
namespace {

struct PastUsage {
    double then = 0;
    double sinceThen = 0; ///< It is the part of the priority that the usage since makes up.
};

} // namespace

std::vector<SubmitterStart> prioritiesAt(std::int64_t time, const History& history, const Settings& settings) {
    constexpr double bestPriority = 0.5;
    constexpr double leastTelling = 0.05;
    const std::int64_t now = std::max(history.takenAt.sinceEpoch, time);
    const auto keptSince = [&](std::int64_t since) {
        const auto age = static_cast<double>(now - std::clamp(since, time, now));
        return std::pow(0.5, age / settings.negotiator.priorityHalfLife);
    };
    std::map<std::string, PastUsage> usages;
    std::vector<PastUsage*> usageByBatch;
    usageByBatch.reserve(history.jobs.size());
    for (const Batch& batch : history.jobs) {
        usageByBatch.push_back(&usages[submitterOf(batch, settings.schedd.accountingDomain)]);
    }
    for (const PastJobs& fate : history.fates) {
        const auto weight = static_cast<double>(settings.negotiator.useSlotWeights ? coresOf(fate, history) : 1);
        for (const Spell& spell : spellsOf(fate)) {
            PastUsage& usage = *usageByBatch[fate.batch];
            usage.then += spell.from <= time && time < spell.to ? weight : 0;
            usage.sinceThen += weight * (keptSince(spell.to) - keptSince(spell.from));
        }
    }
    std::vector<SubmitterStart> submitters = history.submitters;
    const double kept = keptSince(time);
    for (SubmitterStart& submitter : submitters) {
        const auto found = usages.extract(submitter.name);
        const PastUsage usage = found ? found.mapped() : PastUsage();
        const bool follows = submitter.priority && kept >= leastTelling;
        submitter.priority =
            std::clamp(follows ? (*submitter.priority - usage.sinceThen) / kept : usage.then, bestPriority, 1e30);
    }
    for (const auto& [name, usage] : usages) {
        if (usage.then > 0) {
            submitters.push_back({.name = name, .priority = usage.then});
        }
    }
    return submitters;
}

} // namespace quotalab
