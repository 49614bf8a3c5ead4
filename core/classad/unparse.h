#pragma once

#include "core/classad/value.h"

namespace quotalab::classad {

enum class Spelling {
    Exact,    ///< Parses back to the same thing.
    Long,     ///< As Exact, but with Escapes::QuoteOnly.
    Function, ///< As string() gives it: reals with 16 digits and an exponent, lists unevaluated.
};

std::string unparse(const Node& node, Spelling spelling);
std::string unparse(const Value& value, Spelling spelling);

} // namespace quotalab::classad
