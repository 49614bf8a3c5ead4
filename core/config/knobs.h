#pragma once

#include <array>
#include <limits>
#include <span>
#include <string_view>

namespace quotalab::config {

enum class KnobType {
    Boolean,
    Integer,
    Real,
    LeadingReal, ///< HTCondor takes the number that the text starts with, and does no arithmetic.
    Expression,
    Seconds, ///< A whole number, or an expression that a startd evaluates in the slot's ad.
    Text,
};

enum class Machine { CentralManager, Execute, Submit };

/// What HTCondor does with a value that it cannot read.
enum class OnBadValue {
    Stops,           ///< The daemon that reads it exits.
    StopsWithGroups, ///< It is read only if there are groups.
    StopsOnUse,      ///< It is read only when a job calls for it.
    StopsDefrag,     ///< condor_defrag exits, and the negotiator runs on.
    CarriesOn,
};

struct Knob {
    /// "<group>" or "<name>" stands for the part that varies.
    std::string_view name;
    KnobType type;
    /// As config text. Empty where there is none.
    std::string_view defaultValue;
    std::string_view help;
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
    OnBadValue onBadValue = OnBadValue::Stops;
    Machine machine = Machine::CentralManager;
    bool isSimulated = true;

    bool isPerGroup() const { return name.ends_with("<group>"); }
    bool isOfDefrag() const { return onBadValue == OnBadValue::StopsDefrag; }
    bool isOfNegotiator() const { return machine == Machine::CentralManager && !isOfDefrag(); }
    /// The name up to the part that varies.
    std::string_view stem() const { return name.substr(0, name.find('<')); }
};

/// The simulation adds these to a machine's ad for condor_defrag's knobs alone.
inline constexpr std::array<std::string_view, 5> defragFigures{
    "NumDynamicSlots", "ExpectedMachineGracefulDrainingBadput", "ExpectedMachineQuickDrainingBadput",
    "ExpectedMachineGracefulDrainingCompletion", "ExpectedMachineQuickDrainingCompletion"};

/// Every knob that bears on negotiation, in the order of the reference.
std::span<const Knob> knobs();

/// By its name in the table, ignoring case. Null if there is none.
const Knob* findKnob(std::string_view name);

/// A name as a config has it, split into its row in the table and the part that varies.
struct KnobUse {
    const Knob* knob = nullptr; ///< Null if it is none of ours.
    std::string_view variablePart;
};

/// The name must have no prefix such as "NEGOTIATOR.".
KnobUse knobUsedBy(std::string_view name);

} // namespace quotalab::config
