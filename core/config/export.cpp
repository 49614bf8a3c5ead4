#include "core/config/export.h"

#include "core/config/parsed_config.h"
#include "core/config/settings.h"

#include <tuple>

namespace quotalab {
namespace {

/// Appends a file, with the files that it includes in place of the lines that name them.
void appendFlattened(std::string& out, const config::ParsedConfig& parsed, std::size_t index) {
    const config::Source& source = parsed.sources[index];
    if (source.text.empty()) {
        return;
    }
    out += source.name.empty() ? "# Edited in Quotalab\n"
                               : "# From " + config::excerpt(source.name.substr(source.name.rfind('/') + 1)) + "\n";
    std::size_t copied = 0;
    for (const config::Entry& entry : parsed.entries) {
        if (entry.source == index && entry.included) {
            out += source.text.substr(copied, entry.statement.lines.begin - copied);
            appendFlattened(out, parsed, *entry.included);
            copied = entry.statement.lines.end;
        }
    }
    out += source.text.substr(copied);
    // The blank line also ends a continuation that the file left open.
    out += out.ends_with('\n') ? "\n" : "\n\n";
}

auto meaningOf(const Settings& s) {
    const auto text = [](const std::optional<classad::Expression>& expression) {
        return expression ? expression->text() : "";
    };
    return std::tuple(s.groups, s.interval, s.acceptSurplus, s.autoregroup, s.useSlotWeights, s.useWeightedDemand,
                      s.allowOversubscription, s.strictEnforceQuota, s.considerPreemption, s.maxAllocationRounds,
                      s.roundRobinRate, s.groupSort.text(), s.priorityHalfLife, s.defaultPriorityFactor,
                      s.niceUserPriorityFactor, s.remotePriorityFactor, s.accountantLocalDomain, s.slotWeight.text(),
                      text(s.preJobRank), text(s.postJobRank), text(s.preemptionRequirements), text(s.preemptionRank),
                      text(s.slotConstraint), text(s.poolSizeConstraint), s.concurrencyLimits.byName,
                      s.concurrencyLimits.byPrefix, s.concurrencyLimits.otherwise, s.uidDomain, s.claimWorklife,
                      s.claimPartitionableLeftovers);
}

} // namespace

Outcome<std::string> exportConfig(const Config& config) {
    SettingsReading reading = readSettings(config);
    if (hasErrors(reading.problems)) {
        return {{}, reading.problems};
    }
    if (config.earlierFiles.empty()) {
        return {config.text, reading.problems};
    }
    const config::ParsedConfig parsed = config::parseConfig(config);
    Config flat;
    for (std::size_t index = 0; index < parsed.sources.size(); ++index) {
        if (parsed.sources[index].role != config::Source::Role::Included) {
            appendFlattened(flat.text, parsed, index);
        }
    }
    flat.text.resize(flat.text.size() - (flat.text.empty() ? 0 : 1));
    const SettingsReading again = readSettings(flat);
    if (hasErrors(again.problems) || meaningOf(again.settings) != meaningOf(reading.settings)) {
        reading.problems.push_back({Severity::Error,
                                    "export-differs",
                                    {config.earlierFiles.front().name},
                                    "These files do not mean the same when joined into one, as happens when a file is "
                                    "included only for some daemons. Move that include out of its \"if\"."});
        return {{}, reading.problems};
    }
    return {std::move(flat.text), reading.problems};
}

} // namespace quotalab
