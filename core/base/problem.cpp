#include "core/base/problem.h"

#include <algorithm>

namespace quotalab {

bool hasErrors(const Problems& problems) {
    return std::ranges::any_of(problems, [](const Problem& problem) { return problem.severity == Severity::Error; });
}

void append(Problems& problems, const Problems& more) {
    problems.insert(problems.end(), more.begin(), more.end());
}

std::string describe(const Problem& problem) {
    std::string text = problem.where.file;
    if (problem.where.line > 0) {
        text += (text.empty() ? "line " : ":") + std::to_string(problem.where.line);
    }
    if (!problem.where.key.empty()) {
        text += (text.empty() ? "" : ": ") + problem.where.key;
    }
    if (!text.empty()) {
        text += ": ";
    }
    return text + (problem.severity == Severity::Error ? "error: " : "warning: ") + problem.message;
}

} // namespace quotalab
