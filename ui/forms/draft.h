#pragma once

#include "core/base/problem.h"
#include "core/scenario/scenario.h"

#include <QString>

namespace quotalab {

/// Draft is a copy of the scenario that is being edited, and which entry of one of its lists is in hand.
struct Draft {
    Scenario scenario;
    std::size_t entry = 0;
};

/// The first error in what was made of `before`, as a sentence. Empty if the document may take it.
QString faultOf(const Draft& draft, const Scenario& before);

} // namespace quotalab
