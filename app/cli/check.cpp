#include "app/cli/commands.h"
#include "app/cli/daemon_options.h"
#include "app/cli/output.h"
#include "app/cli/text_table.h"
#include "core/base/json_text.h"
#include "core/base/text.h"
#include "core/config/config_loader.h"
#include "core/lessons/lesson_check.h"
#include "core/lessons/lesson_file.h"
#include "core/scenario/plain.h"
#include "core/scenario/promise_check.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"
#include "core/validation/validate.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace quotalab::cli {
namespace {

struct CheckResult {
    std::vector<GroupSettings> groups;
    Diagnoses diagnoses;
    std::optional<std::int64_t> steps; ///< Only a lesson has them, and it has no one set of groups.

    void add(const Problems& problems) {
        for (const Problem& problem : problems) {
            diagnoses.push_back({problem});
        }
    }

    void examine(const Config& config, const PoolFacts* pool) {
        const SettingsReading reading = readSettings(config);
        groups = reading.settings.negotiator.groups;
        std::ranges::move(validate(config, reading, pool), std::back_inserter(diagnoses));
    }
};

CheckResult checkedScenario(const InputFile& file, const Call& call) {
    CheckResult checked;
    auto [scenario, problems] = loadScenario(file);
    checked.add(problems);
    if (scenario) {
        scenario->config = withDaemonOptions(scenario->config, call);
        checked.add(warnOfEmptyConfig(scenario->config));
        const PoolFacts pool = factsOf(*scenario);
        checked.examine(scenario->config, &pool);
        const Settings settings = readSettings(scenario->config).settings;
        checked.add(checkMadeUp(*scenario, settings));
        checked.add(checkPromisedNames(*scenario, settings));
    }
    return checked;
}

CheckResult checkedLesson(const InputFile& file) {
    CheckResult checked;
    const auto [lesson, problems] = loadLesson(file);
    checked.add(problems);
    checked.steps = lesson ? std::ssize(lesson->steps) : 0;
    if (lesson) {
        checked.add(checkLesson(*lesson));
    }
    return checked;
}

CheckResult checkedConfig(const InputFiles& files, const Call& call) {
    CheckResult checked;
    const auto [config, problems] = ConfigLoader(files).load(withDaemonOptions({}, call));
    checked.add(problems);
    if (config) {
        checked.examine(*config, nullptr);
    }
    return checked;
}

const char* kindOf(const GroupSettings& group) {
    return group.quotaKind == QuotaKind::Static ? "static" : "dynamic";
}

QJsonObject jsonOf(const Diagnosis& diagnosis) {
    const auto text = QString::fromStdString;
    const Problem& problem = diagnosis.problem;
    QJsonObject object{{"severity", problem.severity == Severity::Error ? "error" : "warning"},
                       {"code", text(problem.code)},
                       {"file", text(problem.where.file)},
                       {"line", problem.where.line},
                       {"message", text(problem.message)}};
    if (!problem.where.key.empty()) {
        object["key"] = text(problem.where.key);
    }
    QJsonArray groups;
    for (const std::string& group : diagnosis.groups) {
        groups.append(text(group));
    }
    object["groups"] = groups;
    if (diagnosis.remedy) {
        object["fix"] = text(diagnosis.remedy->label);
    }
    return object;
}

void printCheckResultAsJson(const CheckResult& checked) {
    QJsonArray groups;
    for (const GroupSettings& group : checked.groups) {
        groups.append(QJsonObject{{"name", QString::fromStdString(group.name)},
                                  {"quota_kind", kindOf(group)},
                                  {"quota", group.quota},
                                  {"accept_surplus", group.acceptSurplus},
                                  {"autoregroup", group.autoregroup}});
    }
    QJsonArray problems;
    for (const Diagnosis& diagnosis : checked.diagnoses) {
        problems.append(jsonOf(diagnosis));
    }
    QJsonObject all{{"groups", groups}, {"problems", problems}};
    if (checked.steps) {
        all["steps"] = static_cast<qint64>(*checked.steps);
    }
    printJson(QJsonDocument(all));
}

void printCheckResult(const CheckResult& checked, Format format) {
    TextTable table{{{"group"}, {"kind"}, {"quota", 6}, {"surplus"}, {"autoregroup"}}};
    for (const GroupSettings& group : checked.groups) {
        table.rows.push_back({group.name, kindOf(group), group.quota, group.acceptSurplus ? "yes" : "no",
                              group.autoregroup ? "yes" : "no"});
    }
    if (format == Format::Csv) {
        printTable(table, format);
        report(problemsOf(checked.diagnoses));
        return;
    }
    if (!table.rows.empty()) {
        printTable(table, format);
        print("\n");
    }
    std::int64_t errors = 0;
    for (const auto& [problem, groups, remedy] : checked.diagnoses) {
        errors += problem.severity == Severity::Error ? 1 : 0;
        print(describe(problem) + " [" + problem.code + "]\n" + (remedy ? "    fix: " + remedy->label + "\n" : ""));
    }
    const std::string subject = checked.steps ? counted(*checked.steps, "step", "steps")
                                              : counted(std::ssize(checked.groups), "group", "groups");
    print(subject + ", " + counted(errors, "error", "errors") + ", " +
          counted(std::ssize(checked.diagnoses) - errors, "warning", "warnings") + ".\n");
}

/// No config starts like JSON, so the scenario's reader has the better word for such a file.
bool isMeantAsScenario(const InputFile& file) {
    return isScenarioFile(file) || startsLikeJsonObject(file.head().value.value_or(""));
}

CheckResult checkedArguments(const Call& call) {
    const InputFiles files = call.inputs(call.arguments);
    if (const auto lesson = std::ranges::find_if(files, isLessonFile); lesson != files.end()) {
        if (call.arguments.size() > 1) {
            throw WrongCall("\"" + lesson->path() + "\" is a lesson, which holds its own config. Check it by itself.");
        }
        for (const Option& option : {localNameOption(), negotiatorsOption(), versionOption({})}) {
            if (call.has(option.name)) {
                throw WrongCall("A lesson is checked as it is written, so it takes no --" + option.name + ".");
            }
        }
        return checkedLesson(*lesson);
    }
    const auto scenario = std::ranges::find_if(files, isMeantAsScenario);
    if (scenario != files.end() && call.arguments.size() > 1) {
        throw WrongCall("\"" + scenario->path() + "\" is a scenario, which holds its own config. Check it by itself.");
    }
    return scenario == files.end() ? checkedConfig(files, call) : checkedScenario(*scenario, call);
}

ExitStatus runCheck(const Call& call) {
    CheckResult checked = checkedArguments(call);
    const std::vector<std::string> ignored = call.words("ignore");
    std::erase_if(checked.diagnoses, [&](const Diagnosis& diagnosis) {
        const auto isMeant = [&](const std::string& code) { return equalIgnoringCase(code, diagnosis.problem.code); };
        return diagnosis.problem.severity == Severity::Warning && std::ranges::any_of(ignored, isMeant);
    });
    for (Diagnosis& diagnosis : checked.diagnoses) {
        // Scripts read the line, so that of a scenario's config stays a number.
        if (Location& where = diagnosis.problem.where; where.file.empty() && call.format == Format::Json) {
            where = {call.arguments.front(), where.line, where.key.empty() ? "config" : where.key};
        }
        diagnosis.problem = locatedIn(call.arguments.front(), {diagnosis.problem}).front();
    }
    if (call.format == Format::Json) {
        printCheckResultAsJson(checked);
    } else {
        printCheckResult(checked, call.format);
    }
    const bool fails = call.has("strict") ? !checked.diagnoses.empty() : hasErrors(problemsOf(checked.diagnoses));
    return fails ? ExitStatus::BadInput : ExitStatus::Success;
}

} // namespace

Command checkCommand() {
    return {.name = "check",
            .summary = "Validates config files, a config.d folder, a scenario or a lesson.",
            .arguments = "FILE...",
            .leastArguments = 1,
            .mostArguments = anyNumber,
            .options = {localNameOption(),
                        negotiatorsOption(),
                        versionOption("the scenario's, else " + HTCondorVersion().text()),
                        {"strict", "", "Makes warnings fail the check too."},
                        {"ignore", "CODE", "Leaves out the warnings of this code. It may be repeated."}},
            .formats = {Format::Table, Format::Json, Format::Csv},
            .example = "quotalab-cli check /etc/condor/config.d",
            .run = runCheck};
}

} // namespace quotalab::cli
