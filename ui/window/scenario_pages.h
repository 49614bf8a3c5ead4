#pragma once

#include "ui/window/panes.h"

#include <QWidget>

class QStackedWidget;

namespace quotalab {

class SidePanels;
class VerdictStrip;

/// ScenarioPages shows one mode's page at a time, and around it what that page has use for: the tree of groups, the
/// cursor's controls, the verdict and the side panels.
class ScenarioPages : public QWidget {
    Q_OBJECT
public:
    ScenarioPages(const PaneParts& parts, ModeBar& modes);

private:
    void turnTo(Mode mode);

    ModeBar& m_modes;
    QStackedWidget* m_pages;
    QWidget* m_groups = nullptr;
    QWidget* m_transport = nullptr;
    SidePanels* m_side = nullptr;
    VerdictStrip* m_verdict = nullptr;
    QWidget* m_verdictSheet = nullptr;
};

} // namespace quotalab
