#include "tests/fuzz/targets.h"

#include "core/base/random.h"
#include "core/classad/ad_reader.h"
#include "core/classad/evaluate.h"
#include "core/classad/references.h"
#include "core/config/export.h"
#include "core/import/accountant_log.h"
#include "core/import/import.h"
#include "core/scenario/scenario_file.h"
#include "core/simulation/simulate.h"

#include <QTemporaryFile>

#include <algorithm>
#include <stdexcept>

namespace quotalab::test {
namespace {

void promise(bool holds, const std::string& what) {
    if (!holds) {
        throw std::logic_error("It does not hold that " + what);
    }
}

class FuzzedFile {
public:
    explicit FuzzedFile(std::string_view bytes) {
        promise(m_file.open() && m_file.write(bytes.data(), std::ssize(bytes)) >= 0 && m_file.flush(),
                "the input is written");
    }
    std::string path() const { return m_file.fileName().toStdString(); }

private:
    QTemporaryFile m_file;
};

/// Large pools are within the limits, but would leave the fuzzer no time.
void simulateIfSmall(Scenario scenario) {
    const auto isLarge = [](const auto& entry) { return entry.count > 100; };
    if (std::ranges::any_of(scenario.machines, isLarge) || std::ranges::any_of(scenario.events, isLarge)) {
        return;
    }
    scenario.cycles = std::min<std::int64_t>(scenario.cycles, 3);
    int questions = 0;
    const Outcome<Result> result = simulate(scenario, {.progress = [&](auto, auto) { return ++questions < 4; }});
    promise(result.value || hasErrors(result.problems), "a run has a result or an error");
}

void importAndSimulate(const std::string& path) {
    Scenario onto{.cycles = 1};
    onto.machines = {{.name = "node", .count = 2}};
    onto.jobs = {{.user = "ann", .count = 2, .runtimes = {60}}};
    const Outcome<Import> import = importFiles({path}, onto);
    promise(import.value || hasErrors(import.problems), "an import has a scenario or an error");
    if (import.value) {
        const Outcome<Scenario> reopened = parseScenario(scenarioJson(import.value->scenario), "");
        promise(reopened.value.has_value(),
                "an imported scenario opens: " + (reopened.value ? "" : describe(reopened.problems.at(0))));
        simulateIfSmall(*reopened.value);
    }
}

void fuzzExpression(std::string_view bytes) {
    classad::parse(bytes, classad::Escapes::QuoteOnly);
    const classad::Parsed parsed = classad::parse(bytes);
    promise(parsed.expression || !parsed.error.empty(), "a refusal gives its cause");
    if (!parsed.expression) {
        return;
    }
    const std::string text = parsed.expression->text();
    promise(classad::parse(text).expression.has_value(), "this parses again: " + text);
    classad::referencesOf(*parsed.expression);

    classad::Ad my;
    my.set("a", *parsed.expression);
    my.set("b", *classad::parse(R"({1, 2.5, "x,y", [c = a]})").expression);
    classad::Ad target;
    target.set("d", *classad::parse("TARGET.b").expression);
    Random random(1);
    classad::Environment environment{.now = 1'767'571'200, .random = &random};
    classad::evaluate(*parsed.expression, &my, &target, environment).text();
}

void fuzzAds(std::string_view bytes) {
    const FuzzedFile file(bytes);
    int ads = 0;
    const Problems problems = classad::readAds(
        file.path(), [&](const classad::Ad& ad, int /*line*/) { ads += classad::longText(ad).empty() ? 0 : 1; });
    // An import of anything else may take it for a config, and read the files that it names.
    if (ads > 0 && problems.empty()) {
        importAndSimulate(file.path());
    }
}

void fuzzAccountantLog(std::string_view bytes) {
    const FuzzedFile file(bytes);
    if (const auto records = readAccountantLog(file.path()).value; records && !records->empty()) {
        importAndSimulate(file.path());
    }
}

void fuzzConfig(std::string_view bytes) {
    Scenario scenario{.config = {std::string(bytes)}, .cycles = 2};
    scenario.config.includedFiles = {{"part", "GROUP_QUOTA_a = 2\n"}, {"self", scenario.config.text}};
    const Outcome<Export> exported = exportConfig(scenario.config);
    promise(exported.value || hasErrors(exported.problems), "an export has a text or an error");
    scenario.machines = {{.name = "node", .count = 3}};
    scenario.jobs = {{.user = "ann", .group = "a", .count = 9, .runtimes = {30}},
                     {.user = "bob", .group = "b", .count = 9, .runtimes = {90}}};
    simulateIfSmall(scenario);
}

void fuzzScenario(std::string_view bytes) {
    const Outcome<Scenario> scenario = parseScenario(bytes, "");
    promise(scenario.value || hasErrors(scenario.problems), "a refusal gives its cause");
    if (scenario.value) {
        promise(parseScenario(scenarioJson(*scenario.value), "").value.has_value(), "a saved scenario opens");
        simulateIfSmall(*scenario.value);
    }
}

} // namespace

const std::map<std::string, FuzzTarget>& fuzzTargets() {
    static const std::map<std::string, FuzzTarget> targets{{"expression", fuzzExpression},
                                                           {"ads", fuzzAds},
                                                           {"accountant_log", fuzzAccountantLog},
                                                           {"config", fuzzConfig},
                                                           {"scenario", fuzzScenario}};
    return targets;
}

} // namespace quotalab::test
