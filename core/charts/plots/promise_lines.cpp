#include "core/charts/plots/promise_lines.h"

#include "core/analysis/weighed_resource.h"
#include "core/base/text.h"
#include "core/promises/promise_words.h"
#include "core/scenario/situations.h"

#include <algorithm>
#include <set>

namespace quotalab {
namespace {

std::optional<double> heightOf(const Promise& promise, double poolTotal) {
    return promise.kind == PromiseKind::Utilization ? promise.amount * poolTotal : levelOf(promise, poolTotal);
}

std::vector<Promise> drawnPromises(const PlotSubject& subject, const std::string& group) {
    std::vector<Promise> promises = subject.scenario.promises;
    std::erase_if(promises, [&](const Promise& promise) {
        return !equalIgnoringCase(promise.group, group) || !heightOf(promise, 1);
    });
    if (!promises.empty()) {
        // The run may be of an earlier config than the settings.
        const Scenario& scenario = subject.scenario;
        const auto resource = weighedResource(scenario, readSettings(scenario.config).settings);
        std::erase_if(promises, [&](const Promise& promise) {
            return !resource || !equalIgnoringCase(promise.resource, *resource);
        });
    }
    return promises;
}

/// The run's own pool size leaves out what a negotiator's constraints hide, and a promise's share does not.
Series poolTotalsOf(const PlotSubject& subject, const std::string& resource) {
    const Scenario& scenario = subject.scenario;
    std::set<Seconds> changes{0};
    for (const PoolEvent& event : scenario.events) {
        changes.insert(event.at);
    }
    Series totals;
    for (const Seconds time : subject.result.time) {
        const auto due = changes.upper_bound(time);
        totals.push_back(due == changes.begin() ? totals.back() : poolTotalOf(scenario, resource, time));
        changes.erase(changes.begin(), due);
    }
    return totals;
}

Trace lineOf(const Promise& promise, Series heights) {
    return {"Promise: " + sentenceOf(promise), std::move(heights), Trace::Style::Level};
}

void addLineOf(Panel& panel, const Promise& promise, Series poolTotals) {
    for (double& value : poolTotals) {
        value = heightOf(promise, value).value();
    }
    panel.traces.push_back(lineOf(promise, std::move(poolTotals)));
}

} // namespace

void addPromiseLines(Panel& panel, const PlotSubject& subject, const std::string& group) {
    for (const Promise& promise : drawnPromises(subject, group)) {
        addLineOf(panel, promise, poolTotalsOf(subject, promise.resource));
    }
}

void addPromiseLines(Panel& panel, const PlotSubject& subject, const std::string& group, const Series& poolSizes) {
    for (const Promise& promise : drawnPromises(subject, group)) {
        // The axis must be of the whole pool, and not of the part that one negotiator sees.
        const double divided = subject.shownPoolSize.value_or(subject.result.poolSize.front());
        if (divided == poolTotalOf(subject.scenario, promise.resource, 0)) {
            addLineOf(panel, promise, poolSizes);
        }
    }
}

void addStartLines(Panel& panel, const PlotSubject& subject, Seconds unit) {
    for (const Promise& promise : subject.scenario.promises) {
        if (promise.kind == PromiseKind::StartWithin && equalIgnoringCase(promise.group, subject.focus)) {
            panel.traces.push_back(lineOf(promise, Series(subject.result.time.size(), promise.amount / unit)));
        }
    }
}

} // namespace quotalab
