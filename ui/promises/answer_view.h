#pragma once

class QWidget;

namespace quotalab {

class Solver;

/// Returns a widget that shows the solver's answer as it is now, with the buttons that apply it. There must be one.
QWidget* createAnswerView(Solver& solver);

} // namespace quotalab
