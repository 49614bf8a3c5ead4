#pragma once

#include <QAction>
#include <QMenu>
#include <QTimer>
#include <QToolBar>

class QLabel;
class QSlider;

namespace quotalab {

class Workspace;

/// TransportBar moves the cycle cursor that all views share: by a slider, a step at a time, or by playing the run.
class TransportBar : public QToolBar {
    Q_OBJECT

public:
    /// Its actions are put in `menu` too.
    TransportBar(Workspace& workspace, QMenu& menu);

private:
    void step(int cycles);
    void play(bool isOn);
    void advance();
    void refresh();

    Workspace& m_workspace;
    QAction* m_play;
    QAction* m_showAll;
    QSlider* m_slider;
    QLabel* m_place;
    QTimer m_clock;
};

} // namespace quotalab
