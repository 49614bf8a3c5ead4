#pragma once

#include "core/classad/ad.h"

namespace quotalab::classad {

/// One of the conditions that must all be true for an attribute to be true.
struct Clause {
    std::string attribute; ///< In whose definition it stands.
    Expression expression;
};

/// Tells the names whose definitions in an ad do not count, because something else gives their values.
using IsOverridden = bool (*)(const Name&);

/// Splits an attribute at its outermost `&&`s, and follows a part that only names another attribute of the ad, as
/// `Requirements = START && WithinResourceLimits` does.
std::vector<Clause> clausesOf(const Name& attribute, const Ad& ad, IsOverridden isOverridden = nullptr);

/// Splits an expression that stands in no ad at its outermost `&&`s.
std::vector<Clause> clausesOf(const Expression& expression);

} // namespace quotalab::classad
