#pragma once

#include "core/base/problem.h"

namespace quotalab::test {

/// For the message of a QVERIFY2, which is worked out even when there is no problem.
inline std::string firstOf(const Problems& problems) {
    return problems.empty() ? "no problem" : describe(problems.front());
}

} // namespace quotalab::test
