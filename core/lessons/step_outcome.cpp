#include "core/lessons/step_outcome.h"

#include "core/promises/promise_words.h"
#include "core/promises/run_figures.h"
#include "core/promises/watched_run.h"
#include "core/prose/prose.h"

#include <QRegularExpression>

#include <algorithm>

namespace quotalab {
namespace {

using classad::Ad;

std::vector<std::string> capturesIn(const std::string& text, const QRegularExpression& pattern) {
    std::vector<std::string> captures;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(QString::fromStdString(text))) {
        if (std::string capture = match.captured(1).toStdString(); std::ranges::count(captures, capture) == 0) {
            captures.push_back(std::move(capture));
        }
    }
    return captures;
}

std::optional<double> numberIn(const Ad& figures, const std::string& source) {
    const classad::Parsed parsed = classad::parse(source);
    return parsed.expression ? valueIn(figures, *parsed.expression).number() : std::nullopt;
}

/// Two views show more than one run gives, and their steps get those figures too.
void addFiguresOfView(const Scenario& scenario, LessonView view, Ad& figures, const Progress& progress) {
    if (view == LessonView::Speed) {
        const RunOptions options{.progress = progress, .strategy = MatchStrategy::EveryPair, .profile = true};
        if (const auto paired = simulate(scenario, options).value) {
            setFigure(figures, "pairEvaluations", static_cast<double>(paired->profile->evaluations));
            setFigure(figures, "pairSteps", static_cast<double>(paired->profile->steps));
        }
    } else if (view == LessonView::Promises) {
        if (const auto matrix = verify(scenario, progress).value) {
            setFigure(figures, "promises", static_cast<double>(matrix->promises.size()));
            setFigure(figures, "promisesKept", static_cast<double>(matrix->count(PromiseStatus::Kept)));
            setFigure(figures, "situations", static_cast<double>(matrix->situations.size()));
        }
    }
}

/// Its figures are those of the step's cycle, or of the last if an edit has made the run shorter.
Outcome<WatchedRun> runOfStep(const Scenario& scenario, const LessonStep& step, const Progress& progress) {
    // Only the plot of losses needs the ledger, for its scale.
    const RunOptions options{.progress = progress, .profile = true, .withLedger = step.view == LessonView::LostWork};
    Outcome<WatchedRun> run = watchRun(scenario, step.claims, options);
    if (run.value) {
        const Result& result = run.value->result;
        run.value->figures = runFiguresOf(result, std::min(step.cycle, result.time.size() - 1));
        addFiguresOfView(scenario, step.view, run.value->figures, progress);
    }
    return run;
}

/// Fills one run's figures into texts, and notes those that it lacks.
struct FigureFiller {
    const Ad& figures;
    Problems& missing;

    std::optional<double> number(const std::string& key, const std::string& source) const {
        const std::optional<double> value = numberIn(figures, source);
        const Problem problem{Severity::Error,
                              "no-figure",
                              {{}, 0, key},
                              '"' + source + "\" has no value. Look for a misspelt figure, group or user."};
        if (!value && std::ranges::count(missing, problem) == 0) {
            missing.push_back(problem);
        }
        return value;
    }

    std::string text(const std::string& key, const std::string& written) const {
        QString filled = QString::fromStdString(written);
        for (const std::string& source : figuresIn(written)) {
            const std::optional<double> value = number(key, source);
            filled.replace(QString::fromStdString('{' + source + '}'),
                           QString::fromStdString(value ? prose::rounded(*value, 2) : "?"));
        }
        return filled.replace(" %", "\u00A0%").toStdString();
    }

    std::optional<MarkedCycles> mark(const TimeMark& written, const Series& time) const {
        const std::optional<double> from = number("mark.from", written.from);
        const std::optional<double> to = number("mark.to", written.to);
        if (!from || !to) {
            return {};
        }
        const auto cyclesBefore = [&](double minutes) {
            return static_cast<std::size_t>(std::ranges::lower_bound(time, minutes * 60) - time.begin());
        };
        const std::size_t first = std::min(cyclesBefore(*from), time.size() - 1);
        return {{text("mark.label", written.label), {first, std::max(cyclesBefore(*to), first + 1) - 1}}};
    }
};

/// Returns the value of each figure that a condition reads.
std::string evidenceOf(const std::string& condition, const Ad& figures) {
    static const QRegularExpression name(R"(\b([A-Za-z_]\w*+(?:\.(?:'[^']*'|\w+))*+)(?!\s*\())");
    std::vector<std::string> values;
    for (const std::string& source : capturesIn(condition, name)) {
        const std::optional<double> value = numberIn(figures, source);
        values.push_back(source + (value ? " is " + prose::rounded(*value, 4) : " has no value"));
    }
    return prose::listed(values);
}

std::vector<ClaimOutcome> judgeClaims(const std::vector<Promise>& claims, const WatchedRun& run) {
    const std::vector<Reading> readings = judge(claims, run);
    std::vector<ClaimOutcome> outcomes;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const Promise& claim = claims[index];
        const Reading& reading = readings[index];
        const bool isCondition = claim.kind == PromiseKind::Holds;
        outcomes.push_back({.sentence = sentenceOf(claim),
                            .evidence = isCondition ? evidenceOf(claim.condition, run.figures)
                                        : reading.status == PromiseStatus::NotTested
                                            ? "this run does not test it"
                                            : "it is " + valueText(claim, reading.value),
                            .isKept = reading.status == PromiseStatus::Kept,
                            .isCondition = isCondition});
    }
    return outcomes;
}

} // namespace

std::vector<std::string> figuresIn(const std::string& text) {
    static const QRegularExpression braces(R"(\{([^{}]+)\})");
    return capturesIn(text, braces);
}

bool StepOutcome::isKept() const {
    return std::ranges::all_of(claims, &ClaimOutcome::isKept);
}

Outcome<StepOutcome> playStep(const LessonStep& step, const Scenario& changed, const Progress& progress) {
    Outcome<WatchedRun> first = runOfStep(step.before, step, progress);
    Outcome<WatchedRun> second = !first.value || changed == step.before ? first : runOfStep(changed, step, progress);
    if (!second.value) {
        return {{}, std::move(second.problems)};
    }
    WatchedRun& before = *first.value;
    WatchedRun& after = *second.value;
    StepOutcome outcome;
    const FigureFiller ofBefore{before.figures, outcome.missingFigures};
    outcome.text = ofBefore.text("text", step.text);
    outcome.question = ofBefore.text("question", step.question);
    outcome.goal = ofBefore.text("goal", step.goal);
    outcome.hint = ofBefore.text("hint", step.hint);

    setFigure(after.figures, "before", before.figures);
    setFigure(before.figures, "before", before.figures);
    outcome.isKeptBefore = std::ranges::all_of(judgeClaims(step.claims, before), &ClaimOutcome::isKept);
    const FigureFiller ofAfter{after.figures, outcome.missingFigures};
    outcome.answer = ofAfter.text("answer", step.answer);
    if (step.figure) {
        outcome.figureBefore = ofBefore.text("figure.value", step.figure->value);
        outcome.figureAfter = ofAfter.text("figure.value", step.figure->value);
    }
    if (step.mark) {
        outcome.mark = ofAfter.mark(*step.mark, after.result.time);
    }
    outcome.claims = judgeClaims(step.claims, after);
    outcome.resultBefore = std::make_shared<const Result>(std::move(before.result));
    outcome.resultAfter = std::make_shared<const Result>(std::move(after.result));
    return {std::move(outcome)};
}

Problem ofClaims(Problem problem) {
    constexpr std::string_view promises = "promises";
    const std::string& key = problem.where.key;
    problem.where = {{}, 0, "claims" + (key.starts_with(promises) ? key.substr(promises.size()) : "")};
    return problem;
}

} // namespace quotalab
