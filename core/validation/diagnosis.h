#pragma once

#include "core/base/problem.h"
#include "core/config/config.h"

#include <functional>

namespace quotalab {

/// An edit that mends a problem. It applies to the config that was diagnosed.
struct Remedy {
    std::string label; ///< What it does, such as "Write 0.4".
    std::function<Config(Config)> apply;
};

struct Diagnosis {
    Problem problem;
    std::vector<std::string> groups{}; ///< Those that it is about.
    std::optional<Remedy> remedy{};
};

using Diagnoses = std::vector<Diagnosis>;

} // namespace quotalab
