#pragma once

#include "core/base/problem.h"
#include "core/config/config.h"

#include <functional>

namespace quotalab {

/// A remedy is an edit that mends a problem. It applies to the config that was diagnosed.
struct Remedy {
    std::string label; ///< What it does, such as "Write 0.4".
    std::function<Config(Config)> apply;
};

/// A diagnosis is a problem of a config, found without running it.
struct Diagnosis {
    Problem problem;
    std::vector<std::string> groups{}; ///< Those that it is about.
    std::optional<Remedy> remedy{};
};

using Diagnoses = std::vector<Diagnosis>;

} // namespace quotalab
