#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/random.h"
#include "core/classad/ad_reader.h"
#include "core/classad/evaluate.h"
#include "core/classad/json.h"
#include "core/scenario/scenario.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <iostream>
#include <limits>

namespace quotalab::cli {
namespace {

/// The one ad in the file that the option names. Empty without that option.
std::optional<classad::Ad> adFromOption(const Call& call, const std::string& option, Problems& problems) {
    std::optional<classad::Ad> first;
    const auto path = call.text(option);
    if (!path) {
        return first;
    }
    int secondLine = 0;
    append(problems, classad::readAds(call.input(*path), [&](classad::Ad&& ad, int line) {
               if (!first) {
                   first = std::move(ad);
               } else if (secondLine == 0) {
                   secondLine = line;
               }
           }));
    if (secondLine != 0) {
        problems.push_back({Severity::Error,
                            "several-ads",
                            {*path, secondLine},
                            "A second ad starts here, and --" + option + " takes a file with one."});
    }
    if (!first && !hasErrors(problems)) {
        problems.push_back({Severity::Warning, "empty-file", {*path}, "It holds no ad, so it defines no attribute."});
    }
    return first.value_or(classad::Ad());
}

/// Prints the answers to expressions, which share the ads, the clock and one stream of random numbers.
struct Answerer {
    const classad::Ad* my;
    const classad::Ad* target;
    classad::Environment environment;
    Format format;
    ExitStatus status = ExitStatus::Success;

    void answer(const std::string& text) {
        const classad::Parsed parsed = classad::parse(text);
        const classad::Value value =
            parsed.expression ? evaluate(*parsed.expression, my, target, environment) : classad::Value();
        if (std::exchange(environment.ranAway, false)) {
            printMessage("error: The expression " + std::string(classad::runawayCause));
            status = ExitStatus::BadInput;
        }
        if (format == Format::Json) {
            QJsonObject object = parsed.expression ? toJson(value) : QJsonObject{{"type", "syntax-error"}};
            object["expression"] = QString::fromStdString(text);
            print(QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString() + "\n");
        } else if (parsed.expression) {
            print(value.text() + "\n");
        } else {
            printMessage("error: \"" + text + "\" is not an expression: " + parsed.error + ".");
            status = ExitStatus::BadInput;
        }
    }

    void answerStandardInput() {
        for (std::string line; std::getline(std::cin, line);) {
            const std::string text = QString::fromStdString(line).remove(QChar::ByteOrderMark).toStdString();
            if (!trimmed(text).empty()) {
                answer(text.substr(0, text.find_last_not_of('\r') + 1));
            }
        }
    }
};

ExitStatus runEval(const Call& call) {
    constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
    const std::int64_t now = call.integer("time", 0, largest).value_or(StartTime().sinceEpoch);
    Random random(static_cast<std::uint64_t>(call.integer("seed", 0, largest).value_or(1)));
    if (call.arguments.empty() && (call.text("my") == "-" || call.text("target") == "-")) {
        throw WrongCall("Standard input holds an ad, so give the expressions as arguments.");
    }
    Problems problems;
    const auto my = adFromOption(call, "my", problems);
    const auto target = adFromOption(call, "target", problems);
    if (report(problems) != ExitStatus::Success) {
        return ExitStatus::BadInput;
    }
    Answerer answerer{my ? &*my : nullptr, target ? &*target : nullptr, {.now = now, .random = &random}, call.format};
    for (const std::string& text : call.arguments) {
        answerer.answer(text);
    }
    if (call.arguments.empty()) {
        answerer.answerStandardInput();
    }
    return answerer.status;
}

} // namespace

Command evalCommand() {
    return {
        .name = "eval",
        .summary = "Evaluates ClassAd expressions, or each line of standard input.",
        .arguments = "[EXPRESSION...]",
        .mostArguments = anyNumber,
        .argumentsMayStartWithMinus = true,
        .options = {{"my", "AD", "A file with the MY ad, as -long prints it."},
                    {"target", "AD", "A file with the TARGET ad."},
                    {"time", "SECONDS", "The clock, in seconds since 1970 (default: 2026-01-05 00:00 UTC)."},
                    {"seed", "N", "The seed for random() (default: 1)."}},
        .formats = {Format::Table, Format::Json},
        .example = "quotalab-cli eval --my slot.ad --target job.ad 'Requirements' 'Memory / Cpus'",
        .run = runEval,
    };
}

} // namespace quotalab::cli
