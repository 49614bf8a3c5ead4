#include "core/config/roles.h"

#include "core/base/files.h"
#include "core/base/folder.h"
#include "core/config/deployed.h"
#include "core/config/overriding.h"
#include "core/config/parsed_config.h"
#include "core/config/tidy_text.h"

#include <algorithm>

namespace quotalab {
namespace {

std::string headerFor(config::Machine machine, bool comesLast, bool drains) {
    const std::string where = machine == config::Machine::CentralManager ? "the central manager"
                              : machine == config::Machine::Execute      ? "every execute machine"
                                                                         : "every submit machine";
    std::string text =
        "# Settings for " + where +
        ", exported by Quotalab.\n"
        "# Put this file in config.d there (condor_config_val LOCAL_CONFIG_DIR), under a name that sorts last,\n"
        "# and run condor_reconfig there. A knob that is set to nothing is back at its default.\n";
    if (comesLast) {
        text += "# Deploy the other machines' files first, so that jobs have their retirement time before any is "
                "preempted.\n";
    }
    if (drains) {
        text += "# Draining needs condor_defrag. Unless it runs already, add DEFRAG to DAEMON_LIST and restart the "
                "master.\n";
    }
    return text;
}

std::vector<KnobValue> assignmentsIn(const std::string& text) {
    std::vector<KnobValue> knobs;
    const Config file{text};
    for (const config::Entry& entry : config::parseConfig(file).entries) {
        knobs.push_back({std::string(entry.assigned), entry.statement.value});
    }
    return knobs;
}

} // namespace

std::string_view roleOf(config::Machine machine) {
    return machine == config::Machine::CentralManager ? "central-manager"
           : machine == config::Machine::Execute      ? "execute"
                                                      : "submit";
}

std::vector<RoleFile> roleFilesOf(const Config& config) {
    const Settings settings = readSettings(config).settings;
    Config imported = config;
    imported.text = config.importedText;
    const config::SetKnobs before = config::knobsSetIn(imported);
    const config::SetKnobs design = withDroppedKnobs(config::knobsSetIn(config), before);
    config::SetKnobs all = config::overriding(design, before, settings.negotiator.groups);
    config::dropDeployed(all, config);
    // Its default is a knob of the central manager, which a submit machine does not have.
    if (!settings.schedd.claimPartitionableLeftovers || !settings.negotiator.useSlotWeights) {
        const config::Knob* leftovers = config::findKnob("CLAIM_PARTITIONABLE_LEFTOVERS");
        all["claim_partitionable_leftovers"] = {leftovers, "", std::string(leftovers->name), "",
                                                settings.schedd.claimPartitionableLeftovers ? "true" : "false"};
    }
    std::vector<RoleFile> files;
    for (const config::Machine machine :
         {config::Machine::Execute, config::Machine::Submit, config::Machine::CentralManager}) {
        config::SetKnobs own = all;
        std::erase_if(own, [&](const auto& knob) { return knob.second.knob->machine != machine; });
        const std::string body = config::tidyText(own, settings.negotiator.groups, machine) +
                                 config::linesForOtherDaemons(config, design, machine);
        if (body.empty()) {
            continue;
        }
        const bool isManager = machine == config::Machine::CentralManager;
        std::string name = config::lastName(config.earlierFiles);
        name.insert(name.rfind('.'), "-" + std::string(roleOf(machine)));
        files.push_back({machine, std::move(name),
                         headerFor(machine, isManager && !files.empty(), isManager && settings.defrag.isOn()) + body,
                         assignmentsIn(body)});
    }
    return files;
}

Problems writeRoleFiles(const std::vector<RoleFile>& files, const std::string& folder) {
    Problems problems = makeFolder(folder);
    for (auto file = files.begin(); file != files.end() && problems.empty(); ++file) {
        problems = writeFile(folder + "/" + file->fileName, file->text);
    }
    return problems;
}

} // namespace quotalab
