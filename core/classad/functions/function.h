#pragma once

#include "core/classad/evaluator.h"

#include <clocale>
#include <span>

namespace quotalab::classad {

/// A call in progress. Arguments are evaluated when they are asked for, each time they are.
class Call {
public:
    Call(Evaluator& evaluator, const Node& node, Place place) : m_evaluator(evaluator), m_node(node), m_place(place) {}

    std::size_t size() const { return m_node.children.size(); }
    Value operator[](std::size_t index) const;
    std::vector<Value> all() const;

    const Node& node() const { return m_node; }
    Evaluator& evaluator() const { return m_evaluator; }
    Place place() const { return m_place; }

private:
    Evaluator& m_evaluator;
    const Node& m_node;
    Place m_place;
};

struct Function {
    /// What the parser and referencesOf() must know about it.
    enum class Trait {
        Plain,
        Random,
        ReadsAnyAttribute,
        EvaluatesInOtherAds,
        TakesPattern, ///< Its first argument is a regular expression, and its last possible one the options.
    };
    static constexpr std::size_t unlimited = SIZE_MAX;

    std::string_view name;
    std::size_t fewestArguments;
    std::size_t mostArguments;
    Value (*run)(const Call&);
    Trait trait = Trait::Plain;
};

Callee resolveCall(const Name& name, const std::vector<Node>& arguments);

std::span<const Function> controlFunctions();
std::span<const Function> listFunctions();
std::span<const Function> numberFunctions();
std::span<const Function> patternFunctions();
std::span<const Function> stringFunctions();
std::span<const Function> stringListFunctions();
std::span<const Function> timeFunctions();

/// The result for an argument of the wrong type, where undefined is passed on.
inline Value undefinedOrError(const Value& argument) {
    return argument.isUndefined() ? Value() : Value::error();
}

/// The result where some argument is of the wrong type: undefined if one is, and none is an error.
Value refusalOf(std::span<const Value> arguments);

bool anyUndefined(std::span<const Value> values);
bool allStrings(std::span<const Value> values);

/// As string() converts: a string, undefined or an error.
Value stringOf(const Value& value);

/// As real() converts. Empty where that gives undefined or an error.
std::optional<double> realOf(const Value& value);

/// The C locale. Qt adopts the user's, whose decimal point and month names are not HTCondor's.
locale_t plainLocale();

/// Towards zero. What does not fit is the lowest integer, as in HTCondor on x86-64.
std::int64_t truncated(double number);

/// The items of a string list, trimmed, without empty ones.
std::vector<std::string_view> stringListItems(std::string_view list, std::string_view delimiters);
inline constexpr std::string_view defaultDelimiters = ", ";

} // namespace quotalab::classad
