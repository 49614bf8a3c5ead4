#pragma once

#include "ui/common/lazy_refresh.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QScrollArea;

namespace quotalab {

class Workspace;

/// SolvePanel starts and stops the search for a config, and shows how far it has come or what it found.
class SolvePanel : public QWidget {
    Q_OBJECT
public:
    explicit SolvePanel(Workspace& workspace);

signals:
    /// What it shows has become so many pixels too tall for it, and not because the user drags a splitter.
    void overflowed(int pixels);

private:
    void startOrStop();
    void refresh();
    QWidget* createBody() const;

    Workspace& m_workspace;
    QPushButton* m_solve;
    QCheckBox* m_mayPreempt;
    QCheckBox* m_mayDrain;
    QLineEdit* m_keep;
    QProgressBar* m_progress;
    QScrollArea* m_area;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
