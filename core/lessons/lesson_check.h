#pragma once

#include "core/base/problem.h"
#include "core/lessons/lesson.h"

namespace quotalab {

/// Plays every step, and returns what is wrong with its configs, its figures and its claims. Lessons show bad configs
/// on purpose, so only a config's errors count, and knobs that are misspelt. Problems have a key and no file.
Problems checkLesson(const Lesson& lesson);

} // namespace quotalab
