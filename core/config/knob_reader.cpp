#include "core/config/knob_reader.h"

#include "core/base/text.h"
#include "core/config/values.h"

#include <cmath>

namespace quotalab::config {
namespace {

/// How to mend the slips that people often make, or nothing.
std::string adviceOn(const Knob& knob, const std::string& text) {
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    if (has("#")) {
        return " A \"#\" starts a comment only at the start of a line: move the comment to its own line.";
    }
    if (has("\u00A0")) {
        return " It holds a no-break space, as text pasted from a web page does. Type a plain space.";
    }
    if (has("$(")) {
        return " HTCondor leaves a macro unexpanded if its name or default holds a character such as \"-\" or \"*\".";
    }
    if (knob.type == KnobType::Boolean) {
        return " Write True or False.";
    }
    if (knob.type == KnobType::Expression || knob.type == KnobType::Seconds) {
        return "";
    }
    if (text.ends_with('%')) {
        return " Write a fraction, such as " + numberText(leadingNumber(text).value / 100) + ".";
    }
    if (has(",") && !has("(")) {
        return " Write a decimal point, and nothing between thousands.";
    }
    return " Write a number, or arithmetic in which macros are written as $(NAME).";
}

std::string rangeAdvice(const Knob& knob, double number) {
    if (number < knob.least) {
        return "It must be at least " + numberText(knob.least) + ".";
    }
    const bool looksLikePercent = knob.most == 1 && number <= 100;
    return "It must be at most " + numberText(knob.most) + "." +
           (looksLikePercent ? " For " + numberText(number) + " %, write " + numberText(number / 100) + "." : "");
}

std::optional<double> typedNumber(KnobType type, std::string_view text) {
    if (type == KnobType::Boolean) {
        const auto truth = toBoolean(text);
        return truth ? std::optional(*truth ? 1.0 : 0.0) : std::nullopt;
    }
    const auto number = type == KnobType::LeadingReal ? leadingNumber(text).value : toNumber(text);
    return number && type == KnobType::Integer ? std::trunc(*number) : number;
}

} // namespace

void KnobReader::report(std::string_view name, Severity severity, std::string code, std::string message) {
    const Definition* definition = m_parsed.macros.find(name);
    Location where = definition ? m_parsed.locate(*definition) : Location{m_parsed.sources.back().name};
    m_problems.push_back({severity, std::move(code), std::move(where), std::move(message)});
}

void KnobReader::refuse(const Knob& knob, std::string_view name, std::string code, const std::string& message) {
    std::string_view consequence;
    if (knob.machine != Machine::CentralManager) {
        consequence = " The negotiator runs on, but the machines that read this knob cannot use it.";
    } else if (knob.onBadValue == OnBadValue::StopsWithGroups && !m_hasGroups) {
        consequence = " It will stop the negotiator once there are groups.";
    } else if (knob.onBadValue == OnBadValue::StopsOnUse) {
        consequence = " It will stop the negotiator once a job asks for such a limit.";
    } else if (knob.onBadValue == OnBadValue::StopsDefrag) {
        consequence = " The negotiator runs on, but condor_defrag cannot use it.";
    } else if (knob.onBadValue == OnBadValue::CarriesOn) {
        consequence = " The negotiator ignores it.";
    }
    report(name, consequence.empty() ? Severity::Error : Severity::Warning, std::move(code),
           message + std::string(consequence));
}

std::optional<std::string> KnobReader::configured(const Knob& knob, std::string_view name) {
    const Definition* definition = m_parsed.macros.find(name);
    if (!definition || m_hasReachedLimit) {
        return {};
    }
    const Outcome<std::string> expanded = m_expander.expand(definition->value);
    m_hasReachedLimit = m_expander.isExhausted();
    for (const Problem& problem : expanded.problems) {
        const std::string message = "In " + std::string(name) + ": " + problem.message;
        if (problem.severity == Severity::Error && problem.code != "limit") {
            refuse(knob, name, problem.code, message);
        } else {
            report(name, problem.severity, problem.code, message);
        }
    }
    return expanded.value ? std::optional<std::string>(trimmed(*expanded.value)) : std::nullopt;
}

std::string KnobReader::defaultText(const Knob& knob) {
    return m_expander.expand(knob.defaultValue).value.value_or("");
}

std::optional<double> KnobReader::checkedNumber(const Knob& knob, std::string_view name, const std::string& text) {
    const auto number = typedNumber(knob.type, text);
    const auto subject = [&] { return std::string(name) + " is " + excerpt(text); };
    if (!number) {
        const bool isBoolean = knob.type == KnobType::Boolean;
        refuse(knob, name, isBoolean ? "not-a-boolean" : "not-a-number",
               subject() + (isBoolean ? ", which is not a boolean." : ", which is not a number.") +
                   adviceOn(knob, text));
        return {};
    }
    if (*number < knob.least || *number > knob.most) {
        refuse(knob, name, "out-of-range", subject() + ". " + rangeAdvice(knob, *number));
        return {};
    }
    if (knob.type == KnobType::LeadingReal && !leadingNumber(text).isWholeText) {
        report(name, Severity::Warning, "ignored-text",
               subject() + ", which HTCondor reads as " + numberText(*number) +
                   ": it takes only the number that this knob starts with. Write a plain number, or use $REAL().");
    }
    return number;
}

std::optional<double> KnobReader::number(const Knob& knob, std::string_view name) {
    if (const auto text = configured(knob, name); text && !text->empty()) {
        if (const auto number = checkedNumber(knob, name, *text)) {
            return number;
        }
    }
    if (knob.defaultValue.empty()) {
        return {};
    }
    // The one default that is a macro names a boolean that is true by default.
    return typedNumber(knob.type, defaultText(knob)).value_or(1);
}

double KnobReader::number(std::string_view name) {
    return number(*findKnob(name), name).value_or(0);
}

std::string KnobReader::text(std::string_view name) {
    const Knob& knob = *findKnob(name);
    const auto text = configured(knob, name);
    return text && !text->empty() ? *text : defaultText(knob);
}

std::optional<classad::Expression> KnobReader::expression(std::string_view name) {
    const Knob& knob = *findKnob(name);
    if (const auto text = configured(knob, name)) {
        if (text->empty()) {
            return {};
        }
        classad::Parsed parsed = classad::parse(*text);
        if (parsed.expression) {
            return parsed.expression;
        }
        refuse(knob, name, "bad-expression",
               std::string(name) + " is " + excerpt(*text) + ", which is not an expression: " + parsed.error +
                   (parsed.error.ends_with('.') ? "" : ".") + adviceOn(knob, *text));
    }
    return knob.defaultValue.empty() ? std::nullopt : classad::parse(defaultText(knob)).expression;
}

SlotSeconds KnobReader::seconds(std::string_view name) {
    std::optional<classad::Expression> given = expression(name);
    given = given ? given : classad::parse(defaultText(*findKnob(name))).expression;
    return SlotSeconds::of(given.value_or(classad::Expression()));
}

void KnobReader::checkUnsimulated(Machine machine) {
    for (const Knob& knob : knobs()) {
        if (!knob.isSimulated && knob.machine == machine) {
            checkUnsimulated(knob);
        }
    }
}

void KnobReader::checkUnsimulated(const Knob& knob) {
    if (!m_parsed.macros.find(knob.name)) {
        return;
    }
    const bool isDefault = knob.type == KnobType::Text
                               ? text(knob.name) == knob.defaultValue
                               : number(knob, knob.name) == typedNumber(knob.type, knob.defaultValue);
    if (!isDefault) {
        report(knob.name, Severity::Warning, "not-simulated",
               std::string(knob.name) + " can change negotiation but is not simulated. The results are those of " +
                   (knob.defaultValue.empty() ? "leaving it unset."
                                              : "its default, " + std::string(knob.defaultValue) + "."));
    }
}

} // namespace quotalab::config
