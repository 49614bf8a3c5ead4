#pragma once

#include "ui/common/lazy_refresh.h"

class QCheckBox;
class QLabel;
class QPushButton;

namespace quotalab {

class FigureTable;
class Workspace;

/// AccountantView shows the accountant's books at the cursor, what keeping them costs, and where they are kept.
class AccountantView : public QWidget {
    Q_OBJECT

public:
    explicit AccountantView(Workspace& workspace, QWidget* parent = nullptr);

private:
    QPushButton* createFolderButton();
    void resetFolder();
    /// The scenario's crashes, without any that comes just before the cursor's cycle.
    std::vector<double> otherCrashes() const;
    void toggleCrash();
    void refresh();
    QString summary() const;

    Workspace& m_workspace;
    QCheckBox* m_syncAll;
    QCheckBox* m_crash;
    QLabel* m_summary;
    FigureTable* m_table;
    LazyRefresh m_refresh{*this, [this] { refresh(); }};
};

} // namespace quotalab
