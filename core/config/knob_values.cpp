#include "core/config/knob_values.h"

#include "core/base/text.h"
#include "core/classad/expression.h"
#include "core/config/expander.h"
#include "core/config/parsed_config.h"
#include "core/config/values.h"

#include <algorithm>

namespace quotalab::config {
namespace {

constexpr std::array knobOfEachDaemon{"GROUP_NAMES", "DEFRAG_INTERVAL", "SLOT_WEIGHT", "UID_DOMAIN"};

bool meansDefault(const Knob& knob, const std::string& value, const std::string& defaultValue) {
    if (equalIgnoringCase(value, defaultValue)) {
        return true;
    }
    if (knob.type == KnobType::Expression || (knob.type == KnobType::Seconds && !value.empty() && !toNumber(value))) {
        const auto set = classad::parse(value).expression;
        const auto usual = classad::parse(defaultValue).expression;
        return set && usual && equalIgnoringCase(set->text(), usual->text());
    }
    if (value.empty() || defaultValue.empty() || knob.type == KnobType::Text) {
        return value.empty();
    }
    return knob.type == KnobType::LeadingReal ? leadingNumber(value).value == leadingNumber(defaultValue).value
                                              : toNumber(value) == toNumber(defaultValue);
}

/// HTCondor has these of its own, and they only look like concurrency limits.
bool isBuiltInLimit(std::string_view lowerName) {
    return lowerName == "arc_gahp_command_limit" || lowerName == "detected_cpus_limit";
}

/// Takes the knobs that the same daemon reads as `like`.
void collect(const ParsedConfig& parsed, const Knob& like, SetKnobs& found) {
    Expander expander(parsed.macros);
    for (const auto& [lowerName, definition] : parsed.macros.definitions()) {
        const std::string_view name = parsed.macros.withoutPrefix(definition.name);
        const KnobUse use = knobUsedBy(name);
        if (!use.knob || use.knob->machine != like.machine || use.knob->isOfDefrag() != like.isOfDefrag() ||
            parsed.macros.find(name) != &definition || isBuiltInLimit(lowerName)) {
            continue;
        }
        const Outcome<std::string> expanded = expander.expand(definition.value);
        const std::string value(
            trimmed(expanded.value && expanded.problems.empty() ? *expanded.value : definition.value));
        const bool isDefault =
            trimmed(definition.value) == use.knob->defaultValue ||
            meansDefault(*use.knob, value, expander.expand(use.knob->defaultValue).value.value_or(""));
        found[lowerCase(name)] = {
            use.knob,  std::string(use.variablePart), definition.name, std::string(trimmed(definition.value)), value,
            isDefault, parsed.locate(definition)};
    }
}

} // namespace

std::string SetKnob::name() const {
    const std::size_t close = knob->name.find('>');
    return close == std::string_view::npos
               ? std::string(knob->name)
               : std::string(knob->stem()) + variablePart + std::string(knob->name.substr(close + 1));
}

SetKnobs knobsReadBy(const Config& config, const Daemon& daemon) {
    SetKnobs found;
    for (const char* name : knobOfEachDaemon) {
        if (const Knob& like = *findKnob(name); daemonThatReads(like, config).subsystem == daemon.subsystem) {
            collect(parseConfig(config, daemon), like, found);
        }
    }
    return found;
}

std::string linesOf(const SetKnobs& knobs, const std::string& prefix, const SetKnobs& common) {
    std::string lines;
    for (const auto& [key, knob] : knobs) {
        if (const auto same = common.find(key); same == common.end() || same->second.value != knob.value) {
            std::string line = prefix + knob.name() + " = " + knob.value;
            std::ranges::replace(line, '\n', ' ');
            lines += line + "\n";
        }
    }
    return lines;
}

SetKnobs withDroppedKnobs(SetKnobs design, const SetKnobs& earlier) {
    for (auto [name, knob] : earlier) {
        knob.value = knob.knob->defaultValue;
        knob.isDefault = true;
        design.try_emplace(name, std::move(knob));
    }
    return design;
}

SetKnobs knobsSetIn(const Config& config) {
    SetKnobs found;
    const ParsedConfig parsed = parseConfig(config);
    for (const char* name : knobOfEachDaemon) {
        const Knob& like = *findKnob(name);
        if (parsed.isSameForAllDaemons || like.isOfNegotiator()) {
            collect(parsed, like, found);
        } else {
            collect(parseConfig(config, daemonThatReads(like, config)), like, found);
        }
    }
    return found;
}

} // namespace quotalab::config
