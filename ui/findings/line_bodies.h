#pragma once

#include "ui/document/open_cell.h"

class QWidget;

// These are what the lines of the findings unfold into.
namespace quotalab {

class FindingWords;
class Workspace;

/// Returns the evidence and the fixes of one of the advisor's findings.
QWidget* createFindingBody(Workspace& workspace, std::size_t index, const FindingWords& words);

/// Returns how and why a promise is broken in its worst situation, with the way to a config that keeps it.
QWidget* createPromiseBody(Workspace& workspace, const OpenCell& worst);

} // namespace quotalab
