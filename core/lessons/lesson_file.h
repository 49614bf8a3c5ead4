#pragma once

#include "core/base/input_file.h"
#include "core/lessons/lesson.h"

#include <string_view>

namespace quotalab {

/// A lesson that comes back has the right form. Its configs and its claims are left to checkLesson(). `path` is the
/// name that problems give, and the next lesson is sought beside it.
Outcome<Lesson> parseLesson(std::string_view json, const std::string& path);
Outcome<Lesson> loadLesson(const InputFile& file);

/// Whether the file is meant as a lesson, valid or not. Its name or its "format" decides.
bool isLessonFile(const InputFile& file);

/// Returns a problem of a step under its full key. Keys count steps from 0 and people from 1, so the message names the
/// step too.
Problem inStep(std::size_t step, Problem problem);

} // namespace quotalab
