#pragma once

#include "core/scenario/scenario.h"

#include <QStringList>

// These are the parts of the sentence in which a promise is edited.
namespace quotalab::sentence {

/// A verb stands for one kind of promise, or for two that differ only in their unit.
enum class Verb { Gets, HoldsAtMost, StartsWithin, GetsLeftovers, IsInUse, LosesAtMost, Meets };

/// They are in the order of the enumeration.
QStringList verbLabels();
Verb verbOf(const Promise& promise);
/// Keeps what the new verb has a use for, and fills in the rest. `group` is for a promise that had none.
Promise withVerb(const Promise& promise, Verb verb, const std::string& group);

struct Unit {
    bool isFraction = false;
    std::string resource{};

    bool operator==(const Unit&) const = default;
};

Unit unitOf(const Promise& promise);
/// Returns those that the promise can take on this pool, with its own among them, or none if it has no choice.
std::vector<Unit> unitsFor(const Promise& promise, const Scenario& scenario);
QString labelOf(const Unit& unit);
/// It leaves the amount as it is.
Promise withUnit(Promise promise, const Unit& unit);

bool hasAmount(const Promise& promise);
/// Returns the amount as it is typed, which for a fraction is the number of per cents.
QString amountText(const Promise& promise);
/// Returns why the text is no amount, or nothing.
QString readAmount(Promise& promise, const QString& text);

/// Returns the words that end the sentence.
QString endingOf(const Promise& promise);

} // namespace quotalab::sentence
