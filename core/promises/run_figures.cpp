#include "core/promises/run_figures.h"

#include "core/analysis/series.h"
#include "core/classad/evaluate.h"

#include <algorithm>
#include <functional>

namespace quotalab {
namespace {

using classad::Ad;

Ad byGroup(const Result& result, const std::function<double(std::size_t, Extent)>& figure) {
    Ad ad;
    setFigure(ad, "ungrouped", figure(0, Extent::Own));
    for (std::size_t row = 1; row < result.groups.size(); ++row) {
        setFigure(ad, result.groups[row].name, figure(row, Extent::Subtree));
    }
    return ad;
}

Ad byUser(const Result& result, Series SubmitterResult::* figure, std::size_t cycle) {
    Ad ad;
    for (const SubmitterResult& submitter : result.submitters) {
        setFigure(ad, std::string_view(submitter.name).substr(0, submitter.name.find('@')), (submitter.*figure)[cycle]);
    }
    return ad;
}

Ad figuresOfCycle(const Result& result, std::size_t cycle) {
    Ad ad;
    for (const auto& [name, figure] : {std::pair{"usage", &GroupResult::usage},
                                       {"allocation", &GroupResult::allocated},
                                       {"demand", &GroupResult::demand},
                                       {"fairShare", &GroupResult::fairShare},
                                       {"idleJobs", &GroupResult::idleJobs}}) {
        setFigure(ad, name, byGroup(result, [&, figure = figure](std::size_t row, Extent extent) {
                      return seriesOf(result, row, figure, extent)[cycle];
                  }));
    }
    setFigure(ad, "quota",
              byGroup(result, [&](std::size_t row, Extent /*extent*/) { return result.groups[row].quota[cycle]; }));
    setFigure(ad, "priority", byUser(result, &SubmitterResult::priority, cycle));
    setFigure(ad, "userUsage", byUser(result, &SubmitterResult::usage, cycle));
    setFigure(ad, "minutes", result.time[cycle] / 60);
    setFigure(ad, "poolSize", result.poolSize[cycle]);
    setFigure(ad, "idle", result.idle[cycle]);
    setFigure(ad, "syncs", result.accountant.syncs[cycle]);
    setFigure(ad, "recordsWritten", result.accountant.matchRecordsWritten[cycle]);
    setFigure(ad, "recordsLost", result.accountant.matchRecordsLost[cycle]);
    return ad;
}

double minutesShort(const Result& result, std::size_t row, Extent extent) {
    const Series gain = gainOf(result, row, extent);
    double seconds = 0;
    for (std::size_t cycle = 0; cycle + 1 < gain.size(); ++cycle) {
        seconds += gain[cycle] <= -1 ? result.time[cycle + 1] - result.time[cycle] : 0;
    }
    return seconds / 60;
}

/// A group that never runs has waited until the run's end.
double minutesToStart(const Result& result, std::size_t row, Extent extent) {
    const auto firstTimeOf = [&](GroupFigure figure) {
        const Series series = seriesOf(result, row, figure, extent);
        const auto first = std::ranges::find_if(series, [](double amount) { return amount > 0; });
        return first == series.end() ? result.time.back()
                                     : result.time[static_cast<std::size_t>(first - series.begin())];
    };
    return (firstTimeOf(&GroupResult::usage) - firstTimeOf(&GroupResult::demand)) / 60;
}

double jobsOver(const Result& result, Series SubmitterResult::* figure, CycleSpan cycles) {
    double jobs = 0;
    for (const SubmitterResult& submitter : result.submitters) {
        jobs += sumOver(submitter.*figure, cycles);
    }
    return jobs;
}

} // namespace

void setFigure(Ad& ad, std::string_view name, double figure) {
    ad.set(name, classad::Expression(classad::Value::real(figure)));
}

void setFigure(Ad& ad, std::string_view name, Ad nested) {
    auto record = std::make_shared<classad::Record>();
    record->ad = std::make_shared<const Ad>(std::move(nested));
    ad.set(name, classad::Expression(classad::Value::record(std::move(record))));
}

Ad runFiguresOf(const Result& result, std::size_t cycle) {
    const CycleSpan all{0, result.time.size() - 1};
    Ad ad = figuresOfCycle(result, cycle);
    setFigure(ad, "previous", figuresOfCycle(result, std::max<std::size_t>(cycle, 1) - 1));
    setFigure(ad, "meanUsage", byGroup(result, [&](std::size_t row, Extent extent) {
                  return meanOver(seriesOf(result, row, &GroupResult::usage, extent), all);
              }));
    setFigure(ad, "minutesShort",
              byGroup(result, [&](std::size_t row, Extent extent) { return minutesShort(result, row, extent); }));
    setFigure(ad, "minutesToStart",
              byGroup(result, [&](std::size_t row, Extent extent) { return minutesToStart(result, row, extent); }));
    setFigure(ad, "hoursLost", byGroup(result, [&](std::size_t row, Extent extent) {
                  return sumOver(seriesOf(result, row, &GroupResult::lostWork, extent), all) / 3600;
              }));
    setFigure(ad, "totalFinished", jobsOver(result, &SubmitterResult::finished, all));
    setFigure(ad, "totalEvicted", jobsOver(result, &SubmitterResult::evicted, all));
    setFigure(ad, "meanDraining", meanOver(result.draining, all));
    setFigure(ad, "meanIdle", meanOver(result.idle, all));
    setFigure(ad, "cycles", static_cast<double>(all.size()));
    setFigure(ad, "totalSyncs", sumOver(result.accountant.syncs, all));
    setFigure(ad, "totalMatches", static_cast<double>(result.profile->matches));
    setFigure(ad, "evaluations", static_cast<double>(result.profile->evaluations));
    return ad;
}

classad::Value valueIn(const Ad& figures, const classad::Expression& expression) {
    classad::Environment environment;
    return classad::evaluate(expression, &figures, nullptr, environment);
}

} // namespace quotalab
