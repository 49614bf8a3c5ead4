#pragma once

#include "core/scenario/scenario.h"
#include "ui/document/view_id.h"

#include <QString>

namespace quotalab {

/// Its texts hold ClassAd expressions in braces, which stand for figures of a run: see figures.h.
struct LessonStep {
    QString text;
    QString question{}; ///< To predict, before the change is made. May be empty.
    QString answer{};
    QString changeLabel{}; ///< Empty if the step changes nothing.
    Scenario before{};
    Scenario after{};
    /// What the text and the answer say, as promises that the run after the change keeps.
    std::vector<Promise> claims{};

    ViewId view = ViewId::Timeline;
    std::size_t cycle = 0;
    std::string group{};   ///< To select. May be empty.
    bool isVeiled = false; ///< Its view gives the answer away.
};

struct Lesson {
    QString title;
    std::vector<LessonStep> steps; ///< At least one.
};

/// docs/lessons.md has the format.
Outcome<Lesson> loadLesson(const QString& path);

inline bool isLessonFile(const QString& path) {
    return path.endsWith(".lesson.json", Qt::CaseInsensitive);
}

} // namespace quotalab
