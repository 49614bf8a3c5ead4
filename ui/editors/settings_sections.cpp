#include "ui/editors/settings_sections.h"

#include "ui/editors/daemon_fields.h"

#include <QObject>

#include <map>

namespace quotalab {
namespace {

/// The topics are in the order of the form.
enum class Topic {
    Sharing,
    Priorities,
    Matching,
    Preemption,
    Draining,
    ConcurrencyLimits,
    Timing,
    ExecuteMachines,
    SubmitMachines,
    Negotiators,
    Version,
    Unsimulated,
};

Topic topicOf(const config::Knob& knob) {
    if (!knob.isSimulated) {
        return Topic::Unsimulated;
    }
    // The first of these that is part of the knob's name decides.
    for (const auto& [part, topic] : {std::pair{"DEFRAG_", Topic::Draining},
                                      {"PREEMPTION", Topic::Preemption},
                                      {"RETIREMENT", Topic::Preemption},
                                      {"VACATE", Topic::Preemption},
                                      {"_PRIO_", Topic::Priorities},
                                      {"PRIORITY_", Topic::Priorities},
                                      {"ACCOUNTANT_", Topic::Priorities},
                                      {"_JOB_RANK", Topic::Matching},
                                      {"_CONSTRAINT", Topic::Matching},
                                      {"CONCURRENCY_", Topic::ConcurrencyLimits},
                                      {"_INTERVAL", Topic::Timing},
                                      {"_DELAY", Topic::Timing}}) {
        if (knob.name.find(part) != std::string_view::npos) {
            return topic;
        }
    }
    return knob.machine == config::Machine::Execute  ? Topic::ExecuteMachines
           : knob.machine == config::Machine::Submit ? Topic::SubmitMachines
                                                     : Topic::Sharing;
}

} // namespace

std::vector<SettingsSection> settingsSections() {
    std::map<Topic, SettingsSection> byTopic{
        {Topic::Sharing, {QObject::tr("Sharing between groups")}},
        {Topic::Priorities, {QObject::tr("User priorities")}},
        {Topic::Matching, {QObject::tr("Matching")}},
        {Topic::Preemption, {QObject::tr("Preemption and retirement")}},
        {Topic::Draining, {QObject::tr("Draining, by condor_defrag")}},
        {Topic::ConcurrencyLimits, {QObject::tr("Concurrency limits")}},
        {Topic::Timing, {QObject::tr("Timing"), timingFields()}},
        {Topic::ExecuteMachines, {QObject::tr("Execute machines")}},
        {Topic::SubmitMachines, {QObject::tr("Submit machines")}},
        {Topic::Negotiators, {QObject::tr("Several negotiators"), negotiatorFields()}},
        {Topic::Version, {QObject::tr("Version"), versionFields()}},
        {Topic::Unsimulated, {QObject::tr("Exported, but not simulated")}}};
    for (const config::Knob& knob : config::knobs()) {
        if (knob.stem() == knob.name && knob.name != "GROUP_NAMES") {
            byTopic.at(topicOf(knob)).knobs.push_back(&knob);
        }
    }
    std::vector<SettingsSection> sections;
    sections.reserve(byTopic.size());
    for (auto& [topic, section] : byTopic) {
        sections.push_back(std::move(section));
    }
    return sections;
}

} // namespace quotalab
