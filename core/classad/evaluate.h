#pragma once

#include "core/classad/ad.h"

#include <cstdint>

namespace quotalab {
class Random;
}

namespace quotalab::classad {

/// All that an evaluation can read besides the two ads.
struct Environment {
    std::int64_t now = 0;     ///< Seconds since 1970, for time() and CurrentTime.
    int utcOffset = 0;        ///< Seconds east of UTC, for functions that give a local time.
    Random* random = nullptr; ///< For random(), which is an error without it.

    // An evaluation sets these and never clears them, so that a caller knows how long a result holds.
    bool readClock = false;
    bool readRandom = false;
    bool ranAway = false;  ///< It was given up as too much work. A circular expression does not count.
    std::size_t steps = 0; ///< Each evaluation adds its own.
};

/// Why an evaluation that ran away is refused, to follow what was evaluated.
inline constexpr std::string_view runawayCause =
    "runs away: it has a regular expression that backtracks without end, or takes more than a million steps.";

/// Evaluates as if the expression were an attribute of `my`. Either ad may be null. It always returns: a circular
/// or runaway expression is undefined or an error.
Value evaluate(const Expression& expression, const Attributes* my, const Attributes* target, Environment& environment);

/// The value of `MY.name`.
Value evaluateAttribute(const Name& name, const Attributes& my, const Attributes* target, Environment& environment);

} // namespace quotalab::classad
