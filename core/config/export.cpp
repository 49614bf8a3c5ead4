#include "core/config/export.h"

#include "core/base/diff.h"
#include "core/base/input_file.h"
#include "core/base/text.h"
#include "core/config/deployed.h"
#include "core/config/overriding.h"
#include "core/config/parsed_config.h"
#include "core/config/tidy_text.h"

#include <algorithm>

namespace quotalab {
namespace {

using config::baseName;
using config::departure;
using config::Machine;
using config::overriding;
using config::SetKnobs;

Export overrideOf(const Config& config, const SetKnobs& design, const Settings& settings) {
    Config originals = config;
    originals.text.clear();
    const SetKnobs before = config::knobsSetIn(originals);
    const std::vector<GroupSettings> groupsBefore = readSettings(originals).settings.negotiator.groups;
    SetKnobs wanted = overriding(design, before, settings.negotiator.groups);
    SetKnobs had = overriding(before, before, groupsBefore);
    dropDeployed(wanted, config);
    dropDeployed(had, originals);
    const std::string body = config::tidyText(wanted, settings.negotiator.groups) +
                             config::linesForOtherDaemons(config, design, std::nullopt);
    return {
        ExportKind::Override,
        "# Group quotas and negotiation settings, exported by Quotalab. It overrides the site's other files, so it\n"
        "# must be read after them. A knob that is set to nothing is back at its default.\n" +
            body,
        config::lastName(config.earlierFiles),
        unifiedDiff(config::tidyText(had, groupsBefore), body),
        {"Put it in the central manager's config.d, under a name that sorts last, and leave the other files there."}};
}

/// Whether writing the settings afresh would lose nothing: no comment, macro, condition or unrelated line.
bool holdsOnlyPlainKnobs(const Config& config, const SetKnobs& design) {
    const config::ParsedConfig parsed = config::parseConfig(config);
    return config.text.find_first_of("#$") == std::string::npos && parsed.entries.size() == design.size();
}

/// Marks the lines that the edits made for other machines.
std::string withMachineMarks(const Config& config, const SetKnobs& design, const SetKnobs& imported) {
    const config::ParsedConfig parsed = config::parseConfig(config);
    std::string text = config.text;
    for (auto entry = parsed.entries.rbegin(); entry != parsed.entries.rend(); ++entry) {
        const auto knob = design.find(lowerCase(entry->assigned));
        if (!parsed.isEditable(*entry) || knob == design.end() ||
            knob->second.knob->machine == Machine::CentralManager ||
            departure(design, knob->first) == departure(imported, knob->first)) {
            continue;
        }
        const std::string mark =
            std::string(trimmed(config::machineMark(knob->second.knob->machine))) + config::lineEndOf(text);
        if (!std::string_view(text).substr(0, entry->statement.lines.begin).ends_with(mark)) {
            text.insert(entry->statement.lines.begin, mark);
        }
    }
    return text;
}

Export ownFileOf(const Config& config, const SetKnobs& design, const Settings& settings) {
    Config imported = config;
    imported.text = config.importedText;
    const std::string original = plainPathOf(config.name);
    Export result{ExportKind::EditedFile, withMachineMarks(config, design, config::knobsSetIn(imported)),
                  original.empty() ? "50-groups.conf" : baseName(original)};
    if (config.name.empty()) {
        result.kind = ExportKind::NewFile;
        if (holdsOnlyPlainKnobs(config, design)) {
            result.text = "# Group quotas and negotiation settings, exported by Quotalab.\n" +
                          config::tidyText(design, settings.negotiator.groups);
        }
    }
    result.diff = unifiedDiff(config.importedText, result.text);
    result.notes = {original.empty() ? "Put it in the central manager's config.d."
                                     : "It takes the place of " + original + "."};
    return result;
}

void addMachineNotes(SetKnobs design, const Config& config, std::vector<std::string>& notes) {
    dropDeployed(design, config);
    for (const auto& [name, knob] : design) {
        if (knob.knob->machine != Machine::CentralManager && !knob.isDefault && name != "uid_domain") {
            notes.push_back(std::string(knob.knob->name) + " belongs on the " +
                            (knob.knob->machine == Machine::Execute ? "execute" : "submit") +
                            " machines. Set it there too.");
        }
    }
}

} // namespace

Outcome<Export> exportConfig(const Config& config) {
    SettingsReading reading = readSettings(config);
    if (hasErrors(reading.problems)) {
        return {{}, reading.problems};
    }
    const SetKnobs design = config::knobsSetIn(config);
    Export result = config.earlierFiles.empty() ? ownFileOf(config, design, reading.settings)
                                                : overrideOf(config, design, reading.settings);
    addMachineNotes(design, config, result.notes);
    if (reading.settings.defrag.isOn()) {
        result.notes.emplace_back("Draining needs condor_defrag. Unless it runs already, add DEFRAG to the central "
                                  "manager's DAEMON_LIST and restart its master.");
    }
    result.notes.emplace_back(
        "Then run condor_reconfig. Users that the accountant already knows keep their priority factors.");

    Config deployed = config;
    deployed.text = result.text;
    SettingsReading again = readSettings(deployed);
    // To HTCondor, spelling out the default changes nothing.
    again.settings.setsMaxJobsRunning = reading.settings.setsMaxJobsRunning;
    if (hasErrors(again.problems) || again.settings != reading.settings) {
        reading.problems.push_back(
            {Severity::Error,
             "export-differs",
             {config.name},
             "Read again, the export would not mean what the design does. That happens where a value "
             "depends on the machine and on a macro that was added here. Write such values out."});
        return {{}, reading.problems};
    }
    return {std::move(result), reading.problems};
}

} // namespace quotalab
