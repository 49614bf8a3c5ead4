#include "ui/lessons/figures.h"

#include "core/promises/judge.h"
#include "core/promises/promise_words.h"
#include "core/promises/run_figures.h"
#include "core/promises/watched_run.h"
#include "ui/common/wording.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>

namespace quotalab {
namespace {

using classad::Ad;

/// Its figures are those of the step's cycle.
std::optional<WatchedRun> runOfStep(const Scenario& scenario, const LessonStep& step, const Progress& progress) {
    std::optional<WatchedRun> run = watchRun(scenario, step.claims, {.progress = progress, .profile = true}).value;
    if (!run || run->result.time.size() <= step.cycle) {
        return {};
    }
    run->figures = runFiguresOf(run->result, step.cycle);
    if (step.view == ViewId::Speed) {
        const auto paired =
            simulate(scenario, {.progress = progress, .strategy = MatchStrategy::EveryPair, .profile = true}).value;
        setFigure(run->figures, "pairEvaluations", paired ? static_cast<double>(paired->profile->evaluations) : 0);
        setFigure(run->figures, "pairSteps", paired ? static_cast<double>(paired->profile->steps) : 0);
    }
    return run;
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
    const std::optional<WatchedRun> before = runOfStep(step.before, step, progress);
    std::optional<WatchedRun> after = changed == step.before ? before : runOfStep(changed, step, progress);
    if (!before || !after) {
        return {};
    }
    setFigure(after->figures, "before", before->figures);
    StepOutcome outcome;
    outcome.text = filledIn(step.text, before->figures, outcome.failures);
    outcome.question = filledIn(step.question, before->figures, outcome.failures);
    outcome.answer = filledIn(step.answer, after->figures, outcome.failures);
    const std::vector<Reading> readings = judge(step.claims, *after);
    for (std::size_t claim = 0; claim < readings.size(); ++claim) {
        if (readings[claim].status != PromiseStatus::Kept) {
            outcome.failures.append(toQString(sentenceOf(step.claims[claim])));
        }
    }
    return outcome;
}

} // namespace quotalab
