#pragma once

#include "ui/lessons/text_sheet.h"

#include <string>

// These give a slide something to say where no lesson does.
namespace quotalab {

class Workspace;
struct RunSnapshot;

struct SlideFigure {
    QString label{};
    QString before{}; ///< It is empty if there is nothing to compare with.
    QString now{};
    std::string group{}; ///< It is empty if the figure is of the whole pool.

    Paragraphs paragraphs() const;
};

/// Returns the selected group's usage at the cursor or, if none is selected, how much of the pool is in use there.
SlideFigure slideFigureOf(Workspace& workspace, const RunSnapshot& before);

/// Returns a sentence or two on where the pool's capacity went in the whole run.
Paragraphs summaryOfRun(Workspace& workspace);

} // namespace quotalab
