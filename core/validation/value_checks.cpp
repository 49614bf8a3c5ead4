// Values that HTCondor reads, but not as their author would.

#include "core/base/text.h"
#include "core/config/expander.h"
#include "core/config/statement.h"
#include "core/config/values.h"
#include "core/validation/attributes.h"
#include "core/validation/subject.h"

#include <QRegularExpression>

#include <cmath>
#include <span>

namespace quotalab::validation {
namespace {

using config::KnobType;
using config::SetKnob;

std::string nameOf(const SetKnob& knob) {
    return knob.knob->isPerGroup() ? std::string(knob.knob->stem()) + knob.variablePart : std::string(knob.knob->name);
}

std::vector<std::string> groupsOf(const SetKnob& knob) {
    return knob.knob->isPerGroup() ? std::vector{knob.variablePart} : std::vector<std::string>();
}

/// "1/3" as "1.0/3", and "$(A)/3" as "$(A) * 1.0/3".
std::string withRealDivision(const std::string& text) {
    static const QRegularExpression afterInteger(R"((?<![\w.])(\d+)(\s*/))");
    static const QRegularExpression afterBracket(R"(\)(\s*/))");
    return QString::fromStdString(text)
        .replace(afterInteger, "\\1.0\\2")
        .replace(afterBracket, ") * 1.0\\1")
        .toStdString();
}

void checkDivision(const SetKnob& knob, Diagnoses& found) {
    if (knob.knob->type != KnobType::Real || knob.knob->stem().empty() || knob.value.find('/') == std::string::npos) {
        return;
    }
    const std::string& source = knob.written.find('/') == std::string::npos ? knob.value : knob.written;
    const auto read = config::toNumber(knob.value);
    const auto exact = config::toNumber(withRealDivision(knob.value));
    // Half of 5 cores may well be meant as 2.
    if (!read || !exact || std::abs(*read - *exact) < (*read < 1 || knob.knob->most == 1 ? 1e-9 : 1)) {
        return;
    }
    Diagnosis diagnosis =
        warning("integer-division", knob.where,
                knob.spelling + " is " + config::excerpt(knob.value) + ", which is " + numberText(*read) + " and not " +
                    roundedText(*exact) + ", because a division of whole numbers drops the fraction.");
    diagnosis.groups = groupsOf(knob);
    diagnosis.remedy = settingKnob("Write " + withRealDivision(source), nameOf(knob), withRealDivision(source));
    found.push_back(std::move(diagnosis));
}

void checkFactor(const SetKnob& knob, Diagnoses& found) {
    if (knob.knob->name.find("_PRIO_FACTOR") == std::string_view::npos) {
        return;
    }
    const double factor = knob.knob->type == KnobType::LeadingReal ? config::leadingNumber(knob.value).value
                                                                   : config::toNumber(knob.value).value_or(1);
    if (factor >= 1) {
        return;
    }
    const bool countsAsUnset = factor == 0 && knob.knob->isPerGroup();
    Diagnosis diagnosis = warning("factor-below-one", knob.where,
                                  knob.spelling + " is " + numberText(factor) + ", which HTCondor " +
                                      (countsAsUnset ? "takes for not set" : "raises to 1") +
                                      ". A factor multiplies priority, lower is better, and 1 is the best there is.");
    diagnosis.groups = groupsOf(knob);
    diagnosis.remedy = settingKnob("Write 1", nameOf(knob), "1");
    found.push_back(std::move(diagnosis));
}

std::optional<Remedy> respelling(const SetKnob& knob, const std::vector<UnknownAttribute>& unknown) {
    QString text = QString::fromStdString(knob.written);
    std::vector<std::string> names;
    for (const auto& [name, meant] : unknown) {
        const QRegularExpression word("\\b" + QRegularExpression::escape(QString::fromStdString(name)) + "\\b");
        if (meant && text.contains(word)) {
            text.replace(word, QString::fromStdString(*meant));
            names.push_back(*meant);
        }
    }
    return names.empty() ? std::nullopt
                         : std::optional(settingKnob("Write " + listed(names), nameOf(knob), text.toStdString()));
}

AttributeNames withAttributes(AttributeNames names, std::span<const std::string_view> more) {
    for (const std::string_view name : more) {
        names.emplace(lowerCase(name), name);
    }
    return names;
}

constexpr auto groupAttributes = std::to_array<std::string_view>(
    {"AccountingGroup", "GroupQuota", "GroupResourcesAllocated", "GroupResourcesInUse", "CurrentTime"});
constexpr auto submitterAttributes =
    std::to_array<std::string_view>({"Name", "MyType", "ScheddName", "Machine", "IdleJobs", "RunningJobs",
                                     "WeightedIdleJobs", "WeightedRunningJobs", "CurrentTime"});

Diagnosis unknownAttributeWarning(const SetKnob& knob, const std::vector<UnknownAttribute>& unknown, bool hasPool) {
    const std::string reads = knob.spelling + " reads " + inWords(unknown) + ", which ";
    if (knob.knob->name == "GROUP_SORT_EXPR") {
        return warning("unknown-sort-attribute", knob.where,
                       reads + "groups do not have. They have only AccountingGroup, GroupQuota, "
                               "GroupResourcesAllocated and GroupResourcesInUse. Groups with no number for a key all "
                               "go last, in no useful order.");
    }
    if (knob.knob->name == "NEGOTIATOR_SUBMITTER_CONSTRAINT") {
        return warning("unknown-attribute", knob.where,
                       reads + "the simulation's submitter ads lack. They have Name, ScheddName, Machine, and the "
                               "counts and weights of idle and running jobs. What depends on it counts as false.");
    }
    return warning("unknown-attribute", knob.where,
                   reads + "no slot or job " + (hasPool ? "in this scenario has" : "has by default") +
                       ". What depends on it is undefined, which counts as " +
                       (knob.knob->type == KnobType::Seconds ? "0, or for CLAIM_WORKLIFE as for ever."
                                                             : "false, or as the lowest rank."));
}

void checkAttributes(const SetKnob& knob, const Subject& subject, Diagnoses& found) {
    const bool isExpression = knob.knob->type == KnobType::Expression || knob.knob->type == KnobType::Seconds;
    if (!isExpression || (knob.knob->isOfDefrag() && !subject.settings.defrag.isOn())) {
        return;
    }
    const PoolFacts* pool = subject.pool;
    const bool sortsGroups = knob.knob->name == "GROUP_SORT_EXPR";
    AttributeNames known = sortsGroups ? withAttributes({}, groupAttributes)
                           : knob.knob->name == "NEGOTIATOR_SUBMITTER_CONSTRAINT"
                               ? withAttributes({}, submitterAttributes)
                           : pool ? pool->attributes
                                  : builtInAttributes();
    if (knob.knob->isOfDefrag() && knob.knob->name != "DEFRAG_DRAINING_START_EXPR") {
        known = withAttributes(std::move(known), config::defragFigures);
    }
    auto unknown = unknownAttributesIn(classad::parse(knob.value).expression.value_or(classad::Expression()), known);
    if (!sortsGroups && !pool) {
        // The site's ads may have any attribute, so only a slip in a long, well-known one is worth a word.
        constexpr std::size_t shortestTelling = 10;
        std::erase_if(unknown, [](const UnknownAttribute& attribute) {
            return !attribute.meant || attribute.name.size() < shortestTelling;
        });
    }
    if (!unknown.empty()) {
        found.push_back(unknownAttributeWarning(knob, unknown, pool != nullptr));
        found.back().remedy = respelling(knob, unknown);
    }
}

/// The simulation takes each machine's kind of slot from the pool, and never from the config.
void checkConsumptionPolicy(const Subject& subject, Diagnoses& found) {
    if (!subject.pool || !subject.pool->firstClassOfKind.contains(SlotKind::Partitionable)) {
        return;
    }
    const config::ParsedConfig parsed = config::parseConfig(subject.config, config::Machine::Execute);
    // A policy for one type of slot is meant for part of the pool.
    const bool anyConsumes = subject.pool->firstClassOfKind.contains(SlotKind::Consumption);
    for (const config::Entry& entry : parsed.entries) {
        const std::string name = lowerCase(parsed.macros.withoutPrefix(entry.assigned));
        const bool setsPolicy = name == "consumption_policy" || (!anyConsumes && name.starts_with("slot_type_") &&
                                                                 name.ends_with("_consumption_policy"));
        const config::Definition* line = setsPolicy ? parsed.macros.find(name) : nullptr;
        if (line && config::toBoolean(trimmed(config::Expander(parsed.macros).expand(line->value).value.value_or("")))
                        .value_or(false)) {
            found.push_back(warning("consumption-policy-unused", parsed.locate(*line),
                                    line->name + " is true, but the machines \"" +
                                        subject.pool->firstClassOfKind.at(SlotKind::Partitionable) +
                                        "\" are simulated as plain partitionable slots. To simulate the policy, make "
                                        "their kind of slot \"consumption\"."));
            return;
        }
    }
}

} // namespace

void checkValues(const Subject& subject, Diagnoses& found) {
    for (const auto& [name, knob] : subject.knobs) {
        if (!knob.isDefault && !knob.value.empty()) {
            checkDivision(knob, found);
            checkFactor(knob, found);
            checkAttributes(knob, subject, found);
        }
    }
    checkConsumptionPolicy(subject, found);
}

} // namespace quotalab::validation
