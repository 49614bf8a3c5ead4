#include "core/config/export.h"

#include "app/cli/commands.h"
#include "app/cli/daemon_options.h"
#include "app/cli/output.h"
#include "app/cli/scenario_input.h"
#include "core/base/files.h"
#include "core/config/roles.h"
#include "core/json/figures_json.h"
#include "core/scenario/experiments.h"
#include "core/scenario/scenario_check.h"
#include "core/scenario/scenario_file.h"
#include "core/simulation/userprio_commands.h"
#include "core/validation/validate.h"

#include <QJsonDocument>

namespace quotalab::cli {
namespace {

QJsonDocument exportJson(const Export& exported, const std::vector<RoleFile>& files,
                         const std::vector<std::string>& commands) {
    QJsonObject roles;
    for (const RoleFile& file : files) {
        QJsonObject knobs;
        for (const KnobValue& knob : file.knobs) {
            knobs[QString::fromStdString(knob.name)] = QString::fromStdString(knob.value);
        }
        roles[QString::fromUtf8(roleOf(file.machine))] = knobs;
    }
    return QJsonDocument(
        QJsonObject{{"roles", roles}, {"commands", toJson(commands)}, {"notes", toJson(exported.notes)}});
}

void printNotes(const Export& exported, const std::vector<RoleFile>& files, const Call& call) {
    if (const auto folder = call.text("roles")) {
        printMessage(files.empty() ? "No machine needs a file."
                                   : "Deploy these in this order. Each says where it goes.");
        for (const RoleFile& file : files) {
            printMessage("    " + *folder + "/" + file.fileName);
        }
        return;
    }
    if (call.has("output") && !call.has("diff") && exported.kind != ExportKind::NewFile) {
        printMessage(exported.diff.empty() ? "Nothing differs from what was imported." : exported.diff);
    }
    for (const std::string& note : exported.notes) {
        printMessage(note);
    }
}

ExitStatus runExport(const Call& call) {
    const std::string& path = call.arguments.front();
    refuseToOverwrite({path}, call, "The config");
    if (call.format == Format::Json && call.has("diff")) {
        throw WrongCall("A diff is text. Give either --diff or --format json.");
    }
    Outcome<Scenario> scenario = loadScenario(path);
    report(scenario.problems);
    if (!scenario.value) {
        return ExitStatus::BadInput;
    }
    scenario.value->config = withDaemonOptions(scenario.value->config, call);
    const Outcome<Export> exported = exportConfig(scenario.value->config);
    report(locatedIn(path, exported.value ? problemsOf(validate(*scenario.value)) : exported.problems));
    report(locatedIn(path, warnOfExperiments(scenario.value->experiments.rules())));
    if (!exported.value) {
        return ExitStatus::BadInput;
    }
    const std::vector<RoleFile> files = roleFilesOf(scenario.value->config);
    const std::vector<std::string> commands = userprioCommandsFor(*scenario.value);
    const std::string text = call.format == Format::Json
                                 ? exportJson(*exported.value, files, commands).toJson().toStdString()
                                 : exported.value->text;
    const auto output = call.text("output");
    const auto folder = call.text("roles");
    if (call.has("diff")) {
        print(exported.value->diff);
    } else if (!output && (!folder || call.format == Format::Json)) {
        print(text);
    }
    if ((output && report(writeFile(*output, text)) != ExitStatus::Success) ||
        (folder && report(writeRoleFiles(files, *folder)) != ExitStatus::Success)) {
        return ExitStatus::BadInput;
    }
    if (call.format != Format::Json) {
        printNotes(*exported.value, files, call);
        for (const std::string& command : commands) {
            printMessage((&command == &commands.front() ? std::string(userprioNote) + "\n    " : "    ") + command);
        }
    }
    return ExitStatus::Success;
}

} // namespace

Command exportCommand() {
    return {.name = "export",
            .summary = "Writes a scenario's HTCondor config, unless it has errors.",
            .arguments = "SCENARIO",
            .leastArguments = 1,
            .mostArguments = 1,
            .options = {{"output", "FILE", "Writes to FILE instead of standard output.", 'o'},
                        {"diff", "", "Prints what differs from the imported config, in place of the config."},
                        {"roles", "DIR", "Writes a file there for each kind of machine that needs one."},
                        versionOption("the scenario's")},
            .formats = {Format::Table, Format::Json},
            .example = "quotalab-cli export pool.json -o 50-groups.conf",
            .run = runExport};
}

} // namespace quotalab::cli
