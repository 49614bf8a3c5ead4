#pragma once

#include "core/classad/expression.h"
#include "core/config/expander.h"
#include "core/config/parsed_config.h"
#include "core/config/settings.h"

namespace quotalab::config {

/// KnobReader reads knobs as the daemons do, by their rows in the table of knobs, and adds what is wrong to the
/// problems. A knob that cannot be read has its default.
class KnobReader {
public:
    KnobReader(const ParsedConfig& parsed, Problems& problems)
        : m_parsed(parsed), m_problems(problems), m_expander(parsed.macros) {}

    /// `name` is the knob's own, or has the part that varies filled in. A boolean is 0 or 1. Nothing if it is not set
    /// and has no default.
    std::optional<double> number(const Knob& knob, std::string_view name);

    // These take the name of a row that has no part that varies.
    double number(std::string_view name);
    bool boolean(std::string_view name) { return number(name) != 0; }
    std::string text(std::string_view name);
    /// Nothing if it is set to nothing.
    std::optional<classad::Expression> expression(std::string_view name);

    SlotSeconds seconds(std::string_view name);

    /// Warns of that machine's knobs that are not simulated and not at their defaults.
    void checkUnsimulated(Machine machine);

    /// Adds a problem at the line that sets the knob.
    void report(std::string_view name, Severity severity, std::string code, std::string message);

    /// Some knobs stop the negotiator only if there are groups.
    void setHasGroups(bool hasGroups) { m_hasGroups = hasGroups; }

private:
    void checkUnsimulated(const Knob& knob);
    std::optional<std::string> configured(const Knob& knob, std::string_view name);
    std::string defaultText(const Knob& knob);
    std::optional<double> checkedNumber(const Knob& knob, std::string_view name, const std::string& text);
    void refuse(const Knob& knob, std::string_view name, std::string code, const std::string& message);

    const ParsedConfig& m_parsed;
    Problems& m_problems;
    Expander m_expander;
    bool m_hasGroups = true;
    bool m_hasReachedLimit = false;
};

} // namespace quotalab::config
