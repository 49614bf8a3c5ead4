#pragma once

#include <optional>
#include <string>
#include <vector>

namespace quotalab {

enum class Severity {
    Error,   ///< The input cannot be used, or the real negotiator would stop on it.
    Warning, ///< It is accepted, but the result may not be what its author meant.
};

struct Location {
    std::string file;
    int line = 0;      ///< From 1; 0 where there is none.
    std::string key{}; ///< In a scenario, a path such as "jobs[2].runtime".

    bool operator==(const Location&) const = default;
};

struct Problem {
    Severity severity = Severity::Error;
    std::string code; ///< Stable, for scripts: lower case with hyphens.
    Location where;
    std::string message; ///< The cause in plain sentences, without the location.

    bool operator==(const Problem&) const = default;
};

using Problems = std::vector<Problem>;

bool hasErrors(const Problems& problems);
void append(Problems& problems, const Problems& more);

/// "file:line: error: message", with the key where there is one.
std::string describe(const Problem& problem);

/// What came of work that can fail. With a value there may still be problems; without one there is an error,
/// unless the work was cancelled.
template <typename T>
struct Outcome {
    std::optional<T> value;
    Problems problems{};
};

} // namespace quotalab
