#pragma once

#include "core/classad/expression.h"
#include "core/classad/name.h"

#include <vector>

namespace quotalab::classad {

enum class Scope {
    My,
    Target,
    Either, ///< A bare name: the expression's own ad, else the other one.
};

struct Reference {
    Scope scope;
    Name name;
};

/// What evaluating an expression might read directly. It may list too much, but never too little.
struct References {
    std::vector<Reference> attributes;
    /// Their names, but for those of which it only asks whether they are undefined, with =?= or =!=.
    std::vector<Name> valuesRead;
    bool anyAttribute = false; ///< It works out names as it runs, as eval() does, or takes a whole ad.
    /// Those of `attributes` whose expressions it may evaluate inside the other ad, as countMatches() does.
    /// Whatever they refer to must be taken as Scope::Either.
    std::vector<Reference> borrowed;
    bool random = false;
};

References referencesOf(const Expression& expression);

} // namespace quotalab::classad
