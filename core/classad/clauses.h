#pragma once

#include "core/classad/ad.h"

namespace quotalab::classad {

/// One of the conditions that must all be true for an attribute to be true.
struct Clause {
    std::string attribute; ///< In whose definition it stands.
    Expression expression;
};

/// Splits an attribute at its outermost `&&`s, and follows a part that only names another attribute of the ad, as
/// `Requirements = START && WithinResourceLimits` does.
std::vector<Clause> clausesOf(const Name& attribute, const Ad& ad);

} // namespace quotalab::classad
