#pragma once

class QWidget;

namespace quotalab {

class FileActions;

/// Returns the page that lists the lessons and the examples.
QWidget* createLessonsPage(FileActions& files);

} // namespace quotalab
