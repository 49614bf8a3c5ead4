#pragma once

#include "core/classad/expression.h"
#include "core/validation/pool_facts.h"

// Which attributes exist, and which an expression reads in vain.

namespace quotalab::validation {

/// Those that the simulation gives to slots and jobs of any pool.
AttributeNames builtInAttributes();

struct UnknownAttribute {
    std::string name;
    std::optional<std::string> meant{}; ///< A known one that is spelled much the same.
};

/// Each once. One that the expression tests for being undefined is left out, since its author knew.
std::vector<UnknownAttribute> unknownAttributesIn(const classad::Expression& expression, const AttributeNames& known);

/// Such as "Memroy (is Memory meant?) and HasGpu".
std::string inWords(const std::vector<UnknownAttribute>& attributes);

} // namespace quotalab::validation
