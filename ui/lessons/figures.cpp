#include "ui/lessons/figures.h"

#include "core/analysis/series.h"
#include "core/classad/evaluate.h"
#include "core/simulation/simulate.h"
#include "ui/common/wording.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>

namespace quotalab {
namespace {

using classad::Ad;

void setFigure(Ad& ad, std::string_view name, double figure) {
    ad.set(name, classad::Expression(classad::Value::real(figure)));
}

void setFigure(Ad& ad, std::string_view name, Ad nested) {
    auto record = std::make_shared<classad::Record>();
    record->ad = std::make_shared<const Ad>(std::move(nested));
    ad.set(name, classad::Expression(classad::Value::record(std::move(record))));
}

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

double jobsOver(const Result& result, Series SubmitterResult::* figure, CycleSpan cycles) {
    double jobs = 0;
    for (const SubmitterResult& submitter : result.submitters) {
        jobs += sumOver(submitter.*figure, cycles);
    }
    return jobs;
}

std::optional<Ad> figuresOf(const Scenario& scenario, const LessonStep& step, const Progress& progress) {
    const auto result = simulate(scenario, {.progress = progress, .profile = true}).value;
    if (!result || result->time.size() <= step.cycle) {
        return {};
    }
    const CycleSpan all{0, result->time.size() - 1};
    Ad ad = figuresOfCycle(*result, step.cycle);
    setFigure(ad, "previous", figuresOfCycle(*result, std::max<std::size_t>(step.cycle, 1) - 1));
    setFigure(ad, "meanUsage", byGroup(*result, [&](std::size_t row, Extent extent) {
                  return meanOver(seriesOf(*result, row, &GroupResult::usage, extent), all);
              }));
    setFigure(ad, "minutesShort",
              byGroup(*result, [&](std::size_t row, Extent extent) { return minutesShort(*result, row, extent); }));
    setFigure(ad, "hoursLost", byGroup(*result, [&](std::size_t row, Extent extent) {
                  return sumOver(seriesOf(*result, row, &GroupResult::lostWork, extent), all) / 3600;
              }));
    setFigure(ad, "totalFinished", jobsOver(*result, &SubmitterResult::finished, all));
    setFigure(ad, "totalEvicted", jobsOver(*result, &SubmitterResult::evicted, all));
    setFigure(ad, "meanDraining", meanOver(result->draining, all));
    setFigure(ad, "meanIdle", meanOver(result->idle, all));
    setFigure(ad, "cycles", static_cast<double>(all.size()));
    setFigure(ad, "totalSyncs", sumOver(result->accountant.syncs, all));
    setFigure(ad, "totalMatches", static_cast<double>(result->profile->matches));
    setFigure(ad, "evaluations", static_cast<double>(result->profile->evaluations));
    if (step.view == ViewId::Speed) {
        const auto paired =
            simulate(scenario, {.progress = progress, .strategy = MatchStrategy::EveryPair, .profile = true}).value;
        setFigure(ad, "pairEvaluations", paired ? static_cast<double>(paired->profile->evaluations) : 0);
        setFigure(ad, "pairSteps", paired ? static_cast<double>(paired->profile->steps) : 0);
    }
    return ad;
}

classad::Value valueIn(const Ad& figures, const classad::Expression& expression) {
    classad::Environment environment;
    return classad::evaluate(expression, &figures, nullptr, environment);
}

QString filledIn(QString text, const Ad& figures, QStringList& failures) {
    for (const QString& source : figuresIn(text)) {
        const auto number = valueIn(figures, classad::parse(source.toStdString()).expression.value()).number();
        if (!number) {
            failures.append(source);
        }
        text.replace('{' + source + '}', number ? amountText(*number) : "?");
    }
    return text.replace(" %", "\u00A0%");
}

} // namespace

QStringList figuresIn(const QString& text) {
    static const QRegularExpression braces(R"(\{([^{}]+)\})");
    QStringList sources;
    for (const QRegularExpressionMatch& match : braces.globalMatch(text)) {
        sources.append(match.captured(1));
    }
    return sources;
}

std::optional<StepOutcome> playStep(const LessonStep& step, const Scenario& changed, const Progress& progress) {
    const std::optional<Ad> before = figuresOf(step.before, step, progress);
    std::optional<Ad> after = changed == step.before ? before : figuresOf(changed, step, progress);
    if (!before || !after) {
        return {};
    }
    setFigure(*after, "before", *before);
    StepOutcome outcome;
    outcome.text = filledIn(step.text, *before, outcome.failures);
    outcome.question = filledIn(step.question, *before, outcome.failures);
    outcome.answer = filledIn(step.answer, *after, outcome.failures);
    for (const classad::Expression& claim : step.claims) {
        if (!valueIn(*after, claim).isTrue()) {
            outcome.failures.append(toQString(claim.text()));
        }
    }
    return outcome;
}

} // namespace quotalab
